#pragma once

#include <string>
#include <vector>

#include "detect/claim.hpp"

namespace rcg::detect {

// A thing that a rule in prose acts on, spelt as the patterns of controls are.
struct Mention {
  Control::Target target = Control::Target::command;
  std::string pattern;
  std::string written;
  bool is_guess = false;  // any word may look like a host or a tool, so a control must name it
};

std::vector<Mention> mentions_in(const Claim& prose);

}  // namespace rcg::detect
