#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "rcg/model/snapshot.hpp"

namespace rcg::policy {

struct Score {
  struct Part {
    std::size_t findings = 0;
    double weight = 0;
  };

  double value = 1;            // max(0, 1 - weight / rule_count)
  std::size_t rule_count = 0;  // copies count once
  double weight = 0;
  std::map<FindingType, Part> by_type;
  // By rule id, for the rules in a weighted finding. The shares add up to 1, and a rule's own score is 1 - share.
  std::map<std::string, double> share_by_rule;
};

Score score(const std::vector<Statement>& statements, const std::vector<Finding>& findings);

}  // namespace rcg::policy
