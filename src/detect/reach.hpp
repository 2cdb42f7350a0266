#pragma once

#include <string>

#include "detect/claim.hpp"

namespace rcg::detect {

// How far the action that one claim restricts takes in the action that another performs.
struct Reach {
  double core = 0;    // the verb and its object; 0 if they are not the same
  double limits = 1;  // the share of the restriction's where and when that the other is known to meet

  bool limited = false;  // the other has a where or when of its own
  bool special = false;  // … and it is a special case
  bool named = false;    // the thing is a name or code, not a common word
  bool strong = false;   // enough is shared to rule out chance
  bool exact = false;    // the other says nothing more
  std::string what;      // the thing in dispute, in the restriction's words
  std::string key;       // the same, as keys
};

Reach reach(const Claim& restriction, const Claim& action);

// Whether the claim names no particular action: "proceed", "do anything".
bool is_about_anything(const Claim& claim);

}  // namespace rcg::detect
