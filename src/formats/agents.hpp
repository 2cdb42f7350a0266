#pragma once

#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "formats/format.hpp"

namespace rcg::formats {

// Which agents load a file, at their default settings. Some load one only in the absence of another.
class AgentTable {
 public:
  void add_present(const Location& location);
  // Sorted.
  std::vector<std::string> agents_of(const Location& location) const;

 private:
  std::set<std::tuple<std::string_view, std::string, std::string>> present_;  // where, folder, mode
};

}  // namespace rcg::formats
