#include "diff/findings.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "diff/changes.hpp"
#include "rcg/support/text.hpp"

namespace rcg::diff {
namespace {

// A finding's index, and whether this is its side b.
using Seat = std::pair<std::size_t, bool>;

int gravity_of(const Finding& finding) {
  if (finding.blocking) return 3;
  if (finding.severity >= Severity::error) return 2;
  return finding.severity == Severity::warning ? 1 : 0;
}

class Counterparts {
 public:
  Counterparts(const std::vector<Finding>& other, const std::vector<std::vector<Trace>>& traces,
               std::size_t other_rule_count)
      : other_(other), traces_(traces), seats_(other_rule_count) {
    for (std::size_t i = 0; i < other.size(); ++i) {
      for (const std::size_t rule : other[i].a.members()) seats_[rule].emplace_back(i, false);
      for (const std::size_t rule : other[i].b.members()) seats_[rule].emplace_back(i, true);
    }
  }

  // The findings of the other snapshot that set a member of each side against a member of the other.
  std::vector<std::size_t> all_of(const Finding& finding) const {
    const std::set<Seat> seats_of_b = seats_of(finding.b);
    std::vector<std::size_t> found;
    for (const auto& [index, is_b] : seats_of(finding.a)) {
      if (seats_of_b.contains({index, !is_b})) found.push_back(index);
    }
    return found;
  }

  std::optional<std::size_t> gravest_of(const Finding& finding) const {
    const std::vector<std::size_t> found = all_of(finding);
    if (found.empty()) return std::nullopt;
    return std::ranges::max(found, {}, [&](std::size_t index) { return gravity_of(other_[index]); });
  }

  // Fixing a typo or moving a rule can make the analyser surer of a conflict. The conflict is no newer for that.
  bool is_only_clearer(const Finding& finding, const Finding& milder) const {
    if (finding.type != milder.type) return false;
    bool touched = false;
    for (const std::size_t rule : {finding.a.statement, finding.b.statement}) {
      if (traces_[rule].empty()) return false;
      for (const Trace& trace : traces_[rule]) {
        const bool took_part = contains(milder.a.members(), trace.rule) || contains(milder.b.members(), trace.rule);
        if (!keeps_meaning(*trace.edit) || (!took_part && traces_[rule].size() == 1)) return false;
        touched = touched || trace.edit->moved || !trace.edit->changes.empty();
      }
    }
    return touched;
  }

 private:
  std::set<Seat> seats_of(const Side& side) const {
    std::set<Seat> seats;
    for (const std::size_t rule : side.members()) {
      for (const Trace& trace : traces_[rule]) seats.insert(seats_[trace.rule].begin(), seats_[trace.rule].end());
    }
    return seats;
  }

  const std::vector<Finding>& other_;
  const std::vector<std::vector<Trace>>& traces_;
  std::vector<std::vector<Seat>> seats_;  // by rule of the other snapshot
};

}  // namespace

std::vector<FindingChange> findings_beyond(const std::vector<Finding>& own, const std::vector<Finding>& other,
                                           const std::vector<std::vector<Trace>>& traces,
                                           std::size_t other_rule_count) {
  const Counterparts counterparts(other, traces, other_rule_count);
  std::vector<FindingChange> changes;
  for (std::size_t i = 0; i < own.size(); ++i) {
    const Finding& finding = own[i];
    const std::optional<std::size_t> counterpart = counterparts.gravest_of(finding);
    if (counterpart) {
      const Finding& known = other[*counterpart];
      if (gravity_of(known) >= gravity_of(finding) || counterparts.is_only_clearer(finding, known)) continue;
    }
    changes.push_back({i, counterpart});
  }
  return changes;
}

std::vector<std::vector<std::size_t>> continued_findings(const std::vector<Finding>& own,
                                                         const std::vector<Finding>& other,
                                                         const std::vector<std::vector<Trace>>& traces,
                                                         std::size_t other_rule_count) {
  const Counterparts counterparts(other, traces, other_rule_count);
  std::vector<std::vector<std::size_t>> continued;
  for (const Finding& finding : own) {
    std::vector<std::size_t>& earlier = continued.emplace_back(counterparts.all_of(finding));
    const auto is_milder = [&](std::size_t index) { return gravity_of(other[index]) < gravity_of(finding); };
    if (!std::ranges::all_of(earlier, is_milder)) std::erase_if(earlier, is_milder);
  }
  return continued;
}

}  // namespace rcg::diff
