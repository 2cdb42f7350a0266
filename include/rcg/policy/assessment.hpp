#pragma once

#include <map>
#include <string>
#include <vector>

#include "rcg/config/policy.hpp"
#include "rcg/model/backing.hpp"
#include "rcg/model/snapshot.hpp"
#include "rcg/policy/score.hpp"

namespace rcg::policy {

// Where a finding is accepted: an entry of the list of accepted findings, or a comment in a rule file.
struct AcceptanceSource {
  Place place;
  std::string reason;
  bool is_comment = false;
};

struct AcceptedFinding {
  Finding finding;                        // as it was judged; it neither blocks nor weighs
  std::vector<AcceptanceSource> sources;  // never empty; entries before comments
};

// One state of the corpus, analysed and held against what its team has decided.
struct Assessment {
  std::string label;   // as the user would name it: "main", "work tree"
  std::string commit;  // empty unless it is one
  Snapshot snapshot;   // its findings are the open ones
  config::Policy policy;
  Score score;
  std::vector<AcceptedFinding> accepted;
  std::map<std::string, Backing> backings;  // by finding id; only `check` and `diff` look for them

  std::vector<Finding> accepted_findings() const;
  // The open ones, then the accepted.
  std::vector<Finding> all_findings() const;
};

// How much better the rules of `head` are. Accepting a finding improves nothing, so `base` is scored without those of
// its findings that are `closed_by_acceptance`.
double score_delta(const Assessment& base, const Assessment& head,
                   const std::vector<std::size_t>& closed_by_acceptance);

}  // namespace rcg::policy
