#include "rcg/diff/diff.hpp"

#include <algorithm>
#include <set>

#include "diff/changes.hpp"
#include "diff/findings.hpp"
#include "diff/matching.hpp"

namespace rcg::diff {
namespace {

// Those without a continuation, and those in `replaced`.
void list_unlinked(const Version& version, const std::set<std::size_t>& replaced, std::vector<std::size_t>& rules,
                   std::vector<std::size_t>& non_rules) {
  for (std::size_t i = 0; i < version.linked.size(); ++i) {
    if (!version.linked[i] || replaced.contains(i))
      (version.corpus.statements[i].is_rule ? rules : non_rules).push_back(i);
  }
}

// A remark that became an order is a new rule, however little its words changed.
bool is_rule_on_one_side(const Statement& from, const Statement& to) {
  return from.is_rule != to.is_rule && from.action_class.empty() != to.action_class.empty();
}

void list_statements(const Matching& matching, const std::vector<Edit>& edits, Diff& diff) {
  const auto& [base, head] = matching.versions;
  std::array<std::set<std::size_t>, 2> replaced;
  for (const Edit& edit : edits) {
    const Statement& from = base.corpus.statements[edit.base];
    const Statement& to = head.corpus.statements[edit.head];
    const bool is_rule = from.is_rule || to.is_rule;
    if (is_rule_on_one_side(from, to)) {
      replaced[0].insert(edit.base);
      replaced[1].insert(edit.head);
    } else if (!edit.changes.empty()) {
      (is_rule ? diff.changed : diff.non_rules.changed).push_back(edit);
    } else if (edit.moved && is_rule) {
      diff.moved.push_back(edit);
    }
  }
  list_unlinked(base, replaced[0], diff.removed, diff.non_rules.removed);
  list_unlinked(head, replaced[1], diff.added, diff.non_rules.added);
}

}  // namespace

Diff compare(const Snapshot& base, const Snapshot& head, const Accepted& accepted) {
  Matching matching = match_identical(base.corpus, head.corpus);
  match_reworded(matching);
  const std::vector<Edit> edits = describe_links(base.corpus, head.corpus, matching.links);

  Diff diff;
  list_statements(matching, edits, diff);
  diff.comparisons = matching.comparisons;

  std::vector<std::vector<Trace>> to_head(base.corpus.statements.size());
  std::vector<std::vector<Trace>> to_base(head.corpus.statements.size());
  for (const Edit& edit : edits) {
    to_head[edit.base].push_back({edit.head, &edit});
    to_base[edit.head].push_back({edit.base, &edit});
  }
  diff.introduced = findings_beyond(head.findings, base.findings, to_base, to_head.size());
  for (const FindingChange& change : findings_beyond(accepted.head, accepted.base, to_base, to_head.size())) {
    diff.accepted.push_back(change.finding);
  }
  std::vector<Finding> remaining = head.findings;
  remaining.insert(remaining.end(), accepted.head.begin(), accepted.head.end());
  std::vector<Finding> earlier = base.findings;
  earlier.insert(earlier.end(), accepted.base.begin(), accepted.base.end());
  diff.continued = continued_findings(remaining, earlier, to_base, to_head.size());
  diff.resolved = findings_beyond(base.findings, remaining, to_head, to_base.size());
  for (FindingChange& change : diff.resolved) {
    if (change.milder >= head.findings.size()) change.milder.reset();
  }
  for (const FindingChange& change : findings_beyond(base.findings, head.findings, to_head, to_base.size())) {
    if (std::ranges::count(diff.resolved, change.finding, &FindingChange::finding) == 0)
      diff.closed_by_acceptance.push_back(change.finding);
  }
  return diff;
}

}  // namespace rcg::diff
