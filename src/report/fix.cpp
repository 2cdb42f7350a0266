#include "rcg/report/fix.hpp"

#include <fmt/format.h>

#include "rcg/support/escape.hpp"
#include "rcg/support/text.hpp"
#include "report/json_parts.hpp"
#include "report/phrases.hpp"

namespace rcg::report {
namespace {

// Tabs and line ends stay, so that `git apply` takes it.
std::string printable_diff(std::string_view diff) {
  std::string shown;
  for (std::string_view line : split(diff.substr(0, diff.size() - 1), '\n')) {
    const bool has_return = line.ends_with('\r');
    line.remove_suffix(has_return ? 1 : 0);
    std::vector<std::string> cells;
    for (const std::string_view cell : split(line, '\t')) cells.push_back(printable(cell));
    shown += join(cells, "\t") + (has_return ? "\r\n" : "\n");
  }
  return shown;
}

}  // namespace

std::string render_fix(const results::FixResult& result, bool as_json) {
  if (as_json) {
    return json_document({{"dry_run", result.is_dry_run},
                          {"corrected", diagnostics_json(result.corrected)},
                          {"left", diagnostics_json(result.left)},
                          {"diff", result.diff}});
  }
  std::string text = result.diff.empty() ? "" : printable_diff(result.diff) + '\n';
  for (const Diagnostic& left : result.left)
    text += fmt::format("{}: left to you: {}\n", printable(location_of(left.place)), one_line(left.message));
  return text + fmt::format("{} {}, {} left\n", result.is_dry_run ? "would correct" : "corrected",
                            counted(result.corrected.size(), "stale statement"), result.left.size());
}

}  // namespace rcg::report
