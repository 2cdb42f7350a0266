// One language or tool has two versions: "Use Python 3.12" and "We target Python 3.9".

#include "checks/quantities.hpp"

namespace rcg::checks {

Candidates two_versions(const Input& input) {
  return differing_quantities(input, [](const Quantity& quantity) { return quantity.is_version; });
}

}  // namespace rcg::checks
