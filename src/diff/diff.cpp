#include "rcg/diff/diff.hpp"

#include "diff/changes.hpp"
#include "diff/findings.hpp"
#include "diff/matching.hpp"

namespace rcg::diff {
namespace {

std::vector<std::size_t> unlinked_in(const Version& version) {
  std::vector<std::size_t> rules;
  for (std::size_t i = 0; i < version.linked.size(); ++i) {
    if (!version.linked[i]) rules.push_back(i);
  }
  return rules;
}

}  // namespace

Diff compare(const Snapshot& base, const Snapshot& head, const Accepted& accepted) {
  Matching matching = match_identical(base.corpus, head.corpus);
  match_reworded(matching);
  const std::vector<Edit> edits = describe_links(base.corpus, head.corpus, matching.links);

  Diff diff;
  diff.removed = unlinked_in(matching.versions[0]);
  diff.added = unlinked_in(matching.versions[1]);
  diff.comparisons = matching.comparisons;

  std::vector<std::vector<Trace>> to_head(base.corpus.rules.size());
  std::vector<std::vector<Trace>> to_base(head.corpus.rules.size());
  for (const Edit& edit : edits) {
    to_head[edit.base].push_back({edit.head, &edit});
    to_base[edit.head].push_back({edit.base, &edit});
    if (!edit.changes.empty()) {
      diff.changed.push_back(edit);
    } else if (edit.moved) {
      diff.moved.push_back(edit);
    }
  }
  diff.introduced = findings_beyond(head.findings, base.findings, to_base, to_head.size());
  for (const FindingChange& change : findings_beyond(accepted.head, accepted.base, to_base, to_head.size())) {
    diff.accepted.push_back(change.finding);
  }
  std::vector<Finding> remaining = head.findings;
  remaining.insert(remaining.end(), accepted.head.begin(), accepted.head.end());
  diff.resolved = findings_beyond(base.findings, remaining, to_head, to_base.size());
  for (FindingChange& change : diff.resolved) {
    if (change.milder >= head.findings.size()) change.milder.reset();
  }
  return diff;
}

}  // namespace rcg::diff
