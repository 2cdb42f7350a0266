#pragma once

#include <string>
#include <vector>

#include "rcg/model/control.hpp"

namespace rcg::formats {

// One test of the request that a policy decides on. A rule holds if all of its tests do.
struct PolicyTest {
  std::string attribute;            // "input.action", "context.branch"
  std::string comparison = "==";    // or "!=", "<", "<=", ">", ">="
  std::vector<std::string> values;  // "==" holds for any and "!=" for none; `*` is any text
  bool quoted = true;               // they are strings, not numbers, `true` or `false`

  PolicyTest negated() &&;
};

// Tells the action, the resource and the conditions apart, by the customary names of attributes.
std::vector<Control> controls_of_tests(Control::Effect effect, const std::vector<PolicyTest>& tests);

}  // namespace rcg::formats
