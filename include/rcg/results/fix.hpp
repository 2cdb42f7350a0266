#pragma once

#include <string>
#include <vector>

#include "rcg/model/diagnostic.hpp"

namespace rcg::results {

struct FixResult {
  bool is_dry_run = false;
  std::vector<Diagnostic> corrected;
  std::vector<Diagnostic> left;  // stale too, but for a person to mend
  std::string diff;              // with paths from the top of the repository
};

}  // namespace rcg::results
