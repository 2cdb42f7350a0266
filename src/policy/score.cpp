#include "rcg/policy/score.hpp"

#include <algorithm>
#include <unordered_set>

namespace rcg::policy {

Score score(const std::vector<Statement>& statements, const std::vector<Finding>& findings) {
  Score result;
  std::unordered_set<std::string_view> ids;
  for (const auto& statement : statements) {
    if (statement.is_rule) ids.insert(statement.id);
  }
  result.rule_count = ids.size();
  for (const auto& finding : findings) {
    auto& part = result.by_type[finding.type];
    ++part.findings;
    part.weight += finding.weight;
    result.weight += finding.weight;
    if (finding.weight == 0) continue;
    for (const auto* side : {&finding.a, &finding.b})
      result.share_by_rule[statements[side->statement].id] += finding.weight / 2;
  }
  for (auto& [id, share] : result.share_by_rule) share /= result.weight;
  if (!ids.empty()) result.value = std::max(0.0, 1 - result.weight / static_cast<double>(ids.size()));
  return result;
}

}  // namespace rcg::policy
