#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace rcg {

// Lines that differ, counted from 1. Where a side has none, its line is the one that follows the gap.
struct Hunk {
  int old_line = 0;
  int old_count = 0;
  int new_line = 0;
  int new_count = 0;
};

std::vector<Hunk> hunks_between(std::string_view old_text, std::string_view new_text);

// As `git diff` prints it, and `git apply` takes it.
std::string unified_diff(const std::string& path, std::string_view old_text, std::string_view new_text);

}  // namespace rcg
