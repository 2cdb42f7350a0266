#include "formats/trigger.hpp"
#include "fuzz/document.hpp"

void rcg::fuzz::try_input(std::string_view input) {
  const formats::Document document = checked_document("markdown", input);
  std::vector<Diagnostic> diagnostics;
  formats::FrontMatter front_matter(document.header, "a.md", diagnostics);
  require(!formats::scope_of(formats::by_trigger_key(front_matter), "web").globs.empty(), "a file has a scope");
}
