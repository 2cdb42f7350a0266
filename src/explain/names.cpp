#include "rcg/explain/classify.hpp"
#include "rcg/explain/costs.hpp"
#include "rcg/explain/explain.hpp"
#include "rcg/judge/judge.hpp"

namespace rcg::explain {

std::string_view name_of(Label label) {
  constexpr std::array names{"disjoint_applicability", "compatible", "insufficient_evidence", "valid_override",
                             "unresolved_conflict"};
  return names.at(static_cast<std::size_t>(label));
}

std::string_view name_of(Step::Answer answer) {
  constexpr std::array names{"skipped", "yes", "no", "unknown"};
  return names.at(static_cast<std::size_t>(answer));
}

std::string_view name_of(Presence presence) {
  constexpr std::array names{"loaded", "on_demand", "not_loaded"};
  return names.at(static_cast<std::size_t>(presence));
}

std::string_view name_of(Standing standing) {
  constexpr std::array names{"in_force", "overridden", "disputed"};
  return names.at(static_cast<std::size_t>(standing));
}

std::string_view name_of(When when) {
  constexpr std::array names{"always", "by_path", "on_demand", "enforced"};
  return names.at(static_cast<std::size_t>(when));
}

}  // namespace rcg::explain
