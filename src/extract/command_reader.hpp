#pragma once

#include <string_view>
#include <vector>

#include "rcg/model/claim.hpp"
#include "rcg/vocabulary/tables.hpp"
#include "rcg/vocabulary/word_map.hpp"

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
  void add_command(std::vector<std::string_view>& words, std::vector<Command>& commands) const;
  std::string_view action(const Command& command) const;
  void respell(std::vector<std::string_view>& words) const;

  const vocabulary::Table& table_;
  vocabulary::WordMap<Program> programs_{250};
  vocabulary::WordSet prefixes_;
};

}  // namespace rcg::extract
