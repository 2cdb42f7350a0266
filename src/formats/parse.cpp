#include <fmt/format.h>

#include "formats/columns.hpp"
#include "formats/controls/policy.hpp"
#include "formats/copy_budget.hpp"
#include "formats/format.hpp"
#include "formats/hidden_text.hpp"
#include "formats/named_things.hpp"
#include "rcg/config/limits.hpp"
#include "rcg/support/text.hpp"

namespace rcg::formats {
namespace {

Document unreadable(const Format& format, std::string_view bytes, int line, const char* code,
                    const std::string& cause) {
  Document document;
  document.header.content = Header::Content::unreadable;
  document.header.problem = {{"", line, line}, code, Level::error, cause + ". None of its rules were checked"};
  if (format.policy) document.header.audience = guess_audience(bytes.substr(0, config::largest_file));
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
    code = known->policy ? "invalid_policy" : "invalid_rule_list";
    Document document = known->read(text);
    require_affordable(document.passages);
    find_start_columns(text, document.passages);
    document.header.bytes = trim(text).empty() ? 0 : bytes.size();
    document.header.named = find_named_things(document.passages);
    report_hidden_text(text, document.diagnostics);
    return document;
  } catch (const config::LimitError& error) {
    return unreadable(*known, bytes, error.line(), "too_large",
                      fmt::format("{}; split it, or list it under `exclude`", error.what()));
  } catch (const config::InputError& error) {
    return unreadable(*known, bytes, error.line(), code, error.what());
  }
}

}  // namespace rcg::formats
