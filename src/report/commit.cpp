#include "rcg/report/commit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "rcg/support/escape.hpp"
#include "report/phrases.hpp"

namespace rcg::report {

std::vector<std::string> findings_of_commit(const results::DiffResult& result) {
  const Snapshot& head = result.head.snapshot;
  std::set<std::size_t> touched(result.diff.added.begin(), result.diff.added.end());
  for (const auto* edits : {&result.diff.changed, &result.diff.moved}) {
    for (const diff::Edit& edit : *edits) touched.insert(edit.head);
  }
  const auto quote = [&](const Side& side) {
    const std::vector<std::size_t> members = side.members();
    const auto own = std::ranges::find_if(members, [&](std::size_t member) { return touched.contains(member); });
    const Statement& rule = head.corpus.statements[own == members.end() ? side.statement : *own];
    return fmt::format("{}: {}", printable(location_of(rule.place)), one_line(clipped(rule.text)));
  };
  std::vector<std::string> messages;
  for (const diff::FindingChange& change : result.diff.introduced) {
    const Finding& finding = head.findings[change.finding];
    const std::string deed =
        finding.type == FindingType::valid_override
            ? "overrides a ban"
            : fmt::format("{} a non-blocking {}", result.spread.contains(finding.id) ? "spreads" : "adds",
                          title_of(finding.type));
    messages.push_back(
        fmt::format("this commit {} [{}]\n{}\n{}", deed, finding.id, quote(finding.a), quote(finding.b)));
  }
  return messages;
}

}  // namespace rcg::report
