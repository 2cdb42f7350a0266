#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rcg/model/snapshot.hpp"

namespace rcg::diff {

enum class Aspect {
  modality,
  scope_wider,
  scope_narrower,
  scope,  // neither covers the other
  activation,
  priority,
  conditions,
  action,
  meaning,  // understood differently, in a way that no other aspect shows
  split,
  joined,
  wording,  // and nothing else
};

// The spelling in JSON, which is a contract.
std::string_view name_of(Aspect aspect);

struct Change {
  Aspect aspect = Aspect::wording;
  std::string from;
  std::string to;

  bool operator==(const Change&) const = default;
};

// A statement that both snapshots have, by its two indices. A split or joined sentence has one per part.
struct Edit {
  std::size_t base = 0;
  std::size_t head = 0;
  bool moved = false;  // to another file or section
  std::vector<Change> changes;
};

// A finding that only one snapshot has, or that is graver there.
struct FindingChange {
  std::size_t finding = 0;
  std::optional<std::size_t> milder;  // the same disagreement in the other snapshot
};

// What a change did to the statements that are no rules. One that was reworded into a rule is removed here, and added
// among the rules.
struct NonRuleChanges {
  std::vector<std::size_t> added;    // of the head
  std::vector<std::size_t> removed;  // of the base
  std::vector<Edit> changed;
};

// A statement that counts as a rule on one side only, for taking part in a finding there, is not added or removed by
// that.
struct Diff {
  std::vector<std::size_t> added;    // rules of the head
  std::vector<std::size_t> removed;  // rules of the base
  std::vector<Edit> changed;
  std::vector<Edit> moved;  // and otherwise the same
  NonRuleChanges non_rules;
  std::vector<FindingChange> introduced;  // findings of the head
  std::vector<FindingChange> resolved;    // findings of the base
  std::vector<std::size_t> accepted;      // accepted findings of the head that were open, or absent, in the base
  std::vector<std::size_t> closed_by_acceptance;  // findings of the base that the head has only as accepted ones
  // For each finding of the head, those of the base that it continues. On both sides the accepted follow the open.
  std::vector<std::vector<std::size_t>> continued;
  std::size_t comparisons = 0;  // pairs of statements whose texts were compared
};

// Findings that were taken out of the two snapshots. Accepting a finding does not resolve it, but one whose
// acceptance ends is introduced.
struct Accepted {
  std::vector<Finding> base;
  std::vector<Finding> head;
};

// With nothing accepted, swapping the arguments mirrors the result.
Diff compare(const Snapshot& base, const Snapshot& head, const Accepted& accepted = {});

}  // namespace rcg::diff
