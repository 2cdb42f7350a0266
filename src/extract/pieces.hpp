#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rcg/model/statement.hpp"

namespace rcg::extract {

class Lexicon;

// The passage's sentences, or its lines of code, or all of a table's row. Views into its text, none of them blank.
std::vector<std::string_view> pieces_of(const Passage& passage, const Lexicon& lexicon);

// Moves through the pieces of a passage in order, counting lines and columns of its file.
class PieceCursor {
 public:
  explicit PieceCursor(const Passage& passage);

  // With its text, kind and place, and no claim yet.
  Statement statement_of(std::string_view piece);

 private:
  void move_to(const char* position);
  int line() const { return passage_.line + static_cast<int>(row_); }
  int column() const { return (row_ < passage_.starts.size() ? passage_.starts[row_] : 1) + across_; }

  const Passage& passage_;
  StatementKind kind_;
  std::string section_;
  const char* position_;
  std::size_t row_ = 0;
  int across_ = 0;
};

}  // namespace rcg::extract
