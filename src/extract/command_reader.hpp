#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "rcg/model/claim.hpp"
#include "rcg/vocabulary/tables.hpp"

namespace rcg::extract {

// Reads shell command lines as program, words and flags.
class CommandReader {
 public:
  enum class Program { no, yes, in_code };

  CommandReader();

  Program program(std::string_view word) const;
  bool is_shell_fence(std::string_view language) const;
  // The commands of a line, in their usual spelling. Parts that start with no known program are left out.
  std::vector<Command> read(std::string_view line) const;

 private:
  std::string_view action(const Command& command) const;
  void respell(std::vector<std::string>& words) const;

  vocabulary::Table table_;
  std::map<std::string_view, Program> programs_;
};

}  // namespace rcg::extract
