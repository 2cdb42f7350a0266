#include "rcg/policy/spread.hpp"

#include <algorithm>
#include <optional>

#include "rcg/diff/reach.hpp"
#include "rcg/policy/acceptance.hpp"
#include "rcg/policy/loosening.hpp"
#include "rcg/support/text.hpp"

namespace rcg::policy {
namespace {

// How far the acceptances of a change let its findings reach.
class Allowances {
 public:
  Allowances(const Assessment& base, const Assessment& head, bool policy_from_base)
      : base_(base),
        head_(head),
        deciding_(policy_from_base ? base.policy : head.policy),
        index_(deciding_.accepted, deciding_.glossary) {
    if (policy_from_base) return;
    for (const Loosening& loosening : loosenings(base.snapshot.corpus, head.snapshot.corpus, head.policy.config)) {
      if (loosening.kind == "acceptance") new_comments_.insert(loosening.place);
    }
  }

  // Nothing if there is no bound. An acceptance that records no reach allows the one that the finding has when the two
  // first meet.
  std::optional<Reach> of(const AcceptedFinding& accepted, bool is_new_finding) {
    const auto is_fresh_comment = [&](const AcceptanceSource& source) {
      return source.is_comment && (is_new_finding || new_comments_.contains(source.place));
    };
    if (std::ranges::any_of(accepted.sources, is_fresh_comment)) return std::nullopt;
    Reach allowed;
    for (const std::size_t index : index_.covering(head_.snapshot.corpus, accepted.finding)) {
      const config::Acceptance& entry = deciding_.accepted[index];
      if (entry.reach.empty() && (is_new(entry) || (is_new_finding && stands_where_listed(entry, accepted.finding))))
        return std::nullopt;
      allowed.insert(allowed.end(), entry.reach.begin(), entry.reach.end());
    }
    return allowed;
  }

 private:
  // A rule must not leave, and then come back elsewhere under its old entry.
  bool stands_where_listed(const config::Acceptance& entry, const Finding& finding) const {
    const auto is_listed = [&](std::size_t rule) {
      return contains(entry.files, head_.snapshot.corpus.statements[rule].place.file);
    };
    return entry.files.empty() ||
           (std::ranges::all_of(finding.a.members(), is_listed) && std::ranges::all_of(finding.b.members(), is_listed));
  }

  bool is_new(const config::Acceptance& entry) const {
    return std::ranges::none_of(base_.policy.accepted, [&](const config::Acceptance& old) {
      return old.a == entry.a && old.b == entry.b && old.reason == entry.reason;
    });
  }

  const Assessment& base_;
  const Assessment& head_;
  const config::Policy& deciding_;
  AcceptanceIndex index_;
  std::set<Place> new_comments_;
};

const Finding& open_or_accepted(const Assessment& assessment, std::size_t index) {
  const std::vector<Finding>& open = assessment.snapshot.findings;
  return index < open.size() ? open[index] : assessment.accepted[index - open.size()].finding;
}

}  // namespace

Spread spread_of(const Assessment& base, const Assessment& head, const diff::Diff& change,
                 const RenamedFolders& renamed, bool policy_from_base) {
  Spread spread;
  std::optional<Allowances> allowances;
  const std::size_t open_count = head.snapshot.findings.size();
  for (std::size_t i = 0; i < change.continued.size(); ++i) {
    const std::vector<std::size_t>& earlier = change.continued[i];
    if (earlier.empty() && i < open_count) continue;
    const Finding& finding = open_or_accepted(head, i);
    Reach beyond = diff::reach_of(head.snapshot.corpus, finding);
    for (const std::size_t index : earlier) {
      Reach known = diff::reach_of(base.snapshot.corpus, open_or_accepted(base, index));
      for (const auto& [from, to] : renamed) known = diff::with_folder_renamed(std::move(known), from, to);
      beyond = diff::reach_beyond(std::move(beyond), known);
    }
    if (!beyond.empty() && i >= open_count) {
      if (!allowances) allowances.emplace(base, head, policy_from_base);
      const std::optional<Reach> allowed = allowances->of(head.accepted[i - open_count], earlier.empty());
      beyond = allowed ? diff::reach_beyond(std::move(beyond), *allowed) : Reach();
    }
    if (!beyond.empty()) spread[finding.id] = std::move(beyond);
  }
  return spread;
}

}  // namespace rcg::policy
