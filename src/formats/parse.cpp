#include <fmt/format.h>

#include "formats/columns.hpp"
#include "formats/controls/policy.hpp"
#include "formats/copy_budget.hpp"
#include "formats/format.hpp"
#include "formats/hidden_text.hpp"
#include "formats/lists/other_products.hpp"
#include "formats/stand_ins.hpp"
#include "rcg/config/limits.hpp"
#include "rcg/mentions/mentions.hpp"
#include "rcg/support/text.hpp"

namespace rcg::formats {
namespace {

// Many products have a rules.yaml, and the start of one that is too large may tell whose it is.
Header::Audience audience_of_list(std::string_view bytes) {
  constexpr std::size_t sample_size = 32'768;
  std::string_view sample = bytes.substr(0, sample_size);
  sample = sample.substr(0, sample.rfind('\n'));
  if (is_for_another_product(sample)) return Header::Audience::others;
  try {
    return read_rule_list(config::decode_text(sample)).passages.empty() ? Header::Audience::maybe_agents
                                                                        : Header::Audience::agents;
  } catch (const config::InputError&) {
    return Header::Audience::maybe_agents;
  }
}

Document unreadable(const Format& format, std::string_view bytes, int line, const char* code,
                    const std::string& cause) {
  Document document;
  document.header.content = Header::Content::unreadable;
  document.header.problem = {{"", line, line}, code, Level::error, cause + ". None of its rules were checked"};
  if (format.policy) document.header.audience = guess_audience(bytes.substr(0, config::largest_file));
  if (format.read == read_rule_list) document.header.audience = audience_of_list(bytes);
  return document;
}

// Extraction gives each sentence a copy of its passage's headings and settings, and reads each lead-in anew.
void require_affordable(const std::vector<Passage>& passages) {
  CopyBudget budget;
  for (const Passage& passage : passages) {
    const auto rules = passage.declared.controls.empty() ? rules_within(passage.text.size()) : 1;
    budget.spend(rules * weight_of(passage.headings, passage.declared), passage.line);
    if (passage.parent >= 0) budget.spend(passages[static_cast<std::size_t>(passage.parent)].text.size(), passage.line);
  }
}

}  // namespace

Document parse(std::string_view format, std::string_view bytes) {
  const auto* known = find_format(format);
  if (known == nullptr) throw Error(fmt::format("unknown format `{}`", format));
  const char* code = "not_utf8";
  try {
    config::require_modest_size(bytes.size());
    const auto text = config::decode_text(bytes);
    if (is_large_file_pointer(text)) {
      return unreadable(*known, bytes, 0, "lfs_pointer",
                        "this is only a pointer to a file in Git LFS or git-annex; keep rule files in git itself");
    }
    if (auto flattened = flattened_symlink(text))
      return {.header = {.bytes = bytes.size()}, .diagnostics = {std::move(*flattened)}};
    code = known->policy ? "invalid_policy" : "invalid_rule_list";
    Document document = known->read(text);
    require_affordable(document.passages);
    find_start_columns(text, document.passages);
    document.header.bytes = trim(text).empty() ? 0 : bytes.size();
    document.header.mentions = mentions::find_mentions(document.passages);
    report_hidden_text(text, document.diagnostics);
    report_conflict_markers(text, document);
    return document;
  } catch (const config::LimitError& error) {
    return unreadable(*known, bytes, error.line(), "too_large",
                      fmt::format("{}; split it, or list it under `exclude`", error.what()));
  } catch (const config::InputError& error) {
    return unreadable(*known, bytes, error.line(), code, error.what());
  }
}

}  // namespace rcg::formats
