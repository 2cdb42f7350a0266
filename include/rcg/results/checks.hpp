#pragma once

#include <string_view>

#include "rcg/policy/pages.hpp"

namespace rcg::results {

// A check or diagnostic, as the settings in force have it.
struct CheckStanding {
  // `outright`: only those of its findings whose rules cannot both be followed.
  enum class Fails { no, outright, yes };

  const policy::Page* page = nullptr;
  std::string_view level;  // blocking, reported or lead; error, warning or note; or off
  Fails fails = Fails::no;
  bool is_adjustable = true;  // it can be lowered or turned off
  bool is_changed = false;    // by the settings
};

}  // namespace rcg::results
