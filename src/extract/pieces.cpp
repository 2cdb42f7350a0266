#include "extract/pieces.hpp"

#include "extract/sentences.hpp"
#include "rcg/support/text.hpp"
#include "rcg/support/utf8.hpp"

namespace rcg::extract {
namespace {

// Turns rising offsets in a passage's text into lines and columns of its file.
class PassageCursor {
 public:
  explicit PassageCursor(const Passage& passage) : passage_(passage) {}

  void move_to(const char* position) {
    for (; passage_.text.data() + offset_ < position; ++offset_) {
      const bool breaks = passage_.text[offset_] == '\n';
      row_ += breaks ? 1 : 0;
      across_ = breaks ? 0 : across_ + count_code_points({&passage_.text[offset_], 1});
    }
  }
  int line() const { return passage_.line + static_cast<int>(row_); }
  int column() const { return (row_ < passage_.starts.size() ? passage_.starts[row_] : 1) + across_; }

 private:
  const Passage& passage_;
  std::size_t offset_ = 0;
  std::size_t row_ = 0;
  int across_ = 0;
};

bool is_diagram(const Passage& passage) {
  return passage.language == "mermaid" || has_text(passage.text, "├") || has_text(passage.text, "└");
}

StatementKind statement_kind(const Passage& passage) {
  switch (passage.kind) {
    case PassageKind::heading:
      return StatementKind::heading;
    case PassageKind::table_row:
      return StatementKind::table_row;
    case PassageKind::code_block:
      return is_diagram(passage) ? StatementKind::diagram_entry : StatementKind::code_line;
    case PassageKind::entry:
      return StatementKind::entry;
    case PassageKind::description:
      return StatementKind::description;
    default:
      return StatementKind::sentence;
  }
}

}  // namespace

std::vector<std::string_view> pieces_of(const Passage& passage, const Lexicon& lexicon) {
  if (passage.kind == PassageKind::table_row || !passage.declared.controls.empty()) return {passage.text};
  if (passage.kind != PassageKind::code_block) return split_sentences(passage.text, lexicon);
  std::vector<std::string_view> lines = split(passage.text, '\n');
  std::erase_if(lines, [](std::string_view line) { return trim(line).empty(); });
  return lines;
}

std::vector<Statement> statements_of(const Passage& passage, const std::vector<std::string_view>& pieces) {
  std::vector<Statement> statements;
  const Statement blank{.kind = statement_kind(passage),
                        .is_step = passage.step > 0,
                        .section = join(passage.headings, " > "),
                        .declared = passage.declared};
  PassageCursor cursor(passage);
  for (const std::string_view piece : pieces) {
    const std::string_view text = trim(piece);
    Statement& statement = statements.emplace_back(blank);
    statement.text = text;
    cursor.move_to(text.data());
    statement.place.line = cursor.line();
    statement.column = cursor.column();
    cursor.move_to(text.data() + text.size());
    statement.place.end_line = cursor.line();
    statement.end_column = std::max(1, cursor.column() - 1);
    // An entry's text is not its source, so its lines cannot be counted.
    if (passage.kind == PassageKind::entry) statement.place = {"", passage.line, passage.end_line};
  }
  return statements;
}

}  // namespace rcg::extract
