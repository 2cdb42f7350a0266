#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "extract/frame.hpp"
#include "extract/keys.hpp"
#include "rcg/model/statement.hpp"

namespace rcg::extract {

// Reads the lines of one code block in order: a comment speaks for the lines below it.
class CodeReader {
 public:
  CodeReader(const Passage& block, const Frames& frames, WordPool& pool);

  // `line` has its indentation, and is part of the block.
  void read(std::string_view line, const Frames& frames, Statement& statement, Keys& keys);

 private:
  void read_command(const Token& code, const Frame& remark, const Frames& frames, Statement& statement) const;
  void read_configuration(std::string_view line, Statement& statement);

  WordPool& pool_;
  const Lexicon& lexicon_;
  bool is_shell_;
  bool is_configuration_;
  bool is_source_;
  bool is_framed_as_bad_;
  bool is_bad_;
  std::string_view comment_;                                    // the last on a line of its own
  std::vector<std::pair<std::size_t, std::string>> open_keys_;  // with their indentation
};

}  // namespace rcg::extract
