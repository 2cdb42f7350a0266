// One thing has two limits or sizes: "Keep lines under 80 characters" and "Maximum line length: 120".

#include "checks/quantities.hpp"

namespace rcg::checks {

Candidates two_amounts(const Input& input) {
  return differing_quantities(input, [](const Quantity& quantity) { return !quantity.is_version; });
}

}  // namespace rcg::checks
