#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace rcg {

enum class FindingType {
  direct_contradiction,
  constitution_conflict,
  implicit_contradiction,
  exception_conflict,
  precedence_ambiguity,
  scope_overlap,
  valid_override,
};

enum class Severity { info, warning, error, critical };
enum class Pass { syntactic, semantic, precedence, review };

// One side of a disagreement, as indices into the snapshot's statements.
struct Side {
  std::size_t statement = 0;
  std::vector<std::size_t> copies;  // other places that say the same

  // `statement`, and then its copies.
  std::vector<std::size_t> members() const {
    std::vector<std::size_t> all{statement};
    all.insert(all.end(), copies.begin(), copies.end());
    return all;
  }

  bool operator==(const Side&) const = default;
};

struct Finding {
  std::string id;  // hash of the two rule ids; unique in a snapshot
  FindingType type = FindingType::direct_contradiction;
  Pass pass = Pass::syntactic;
  Severity severity = Severity::info;
  bool blocking = false;
  double confidence = 0;
  double weight = 0;  // in the score
  bool drift = false;
  std::vector<std::string> agents;  // those that load both rules
  Side a;                           // in a valid override, the rule that wins
  Side b;
  std::string witness;  // a path that both rules apply to
  std::string reason;
  std::string check;         // the name of what found it
  std::string model;         // PROVIDER:MODEL, if one judged it
  bool is_outright = false;  // the two cannot both be followed, and nothing around them suggests otherwise
  bool is_due = false;       // a side has changed since a reader found it
  std::string doubt;         // why it is only a lead; empty for a finding proper

  bool operator==(const Finding&) const = default;
};

}  // namespace rcg
