#include "formats/copy_budget.hpp"
#include "formats/declared.hpp"
#include "formats/format.hpp"
#include "formats/markdown/blocks.hpp"
#include "formats/markdown/cost.hpp"
#include "formats/markdown/front_matter.hpp"
#include "formats/markdown/imports.hpp"
#include "formats/markdown/pointers.hpp"

namespace rcg::formats {

Document read_markdown(std::string_view text) {
  Document document;
  auto lines = to_lines(text);
  require_plain_structure(lines);
  FrontMatterBlock front_matter = take_front_matter(lines, document.diagnostics);
  document.header.settings = std::move(front_matter.settings);
  document.header.yaml_fault = front_matter.yaml_fault;
  const TidyText tidied = tidy(std::move(lines), document.diagnostics);
  document.passages = read_blocks(tidied, document.diagnostics);
  document.header.imports = find_imports(document.passages);
  document.header.pointers = find_pointers(document.passages);
  document.header.bare_name = find_bare_name(document.passages);
  if (front_matter.description) {
    for (auto& passage : document.passages) passage.parent += passage.parent < 0 ? 0 : 1;
    document.passages.insert(document.passages.begin(), *std::move(front_matter.description));
  }

  Declared declared;
  for (const auto& setting : document.header.settings) read_rank(setting, declared, document.diagnostics);
  CopyBudget().spend(weight_of(declared) * document.passages.size(), 0);
  for (auto& passage : document.passages) passage.declared = declared;
  attach_accept_comments(tidied.comments, document);
  return document;
}

}  // namespace rcg::formats
