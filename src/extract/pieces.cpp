#include "extract/pieces.hpp"

#include <utility>

#include "extract/sentences.hpp"
#include "rcg/support/text.hpp"
#include "rcg/support/utf8.hpp"

namespace rcg::extract {
namespace {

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

PieceCursor::PieceCursor(const Passage& passage)
    : passage_(passage),
      kind_(statement_kind(passage)),
      section_(join(passage.headings, " > ")),
      position_(passage.text.data()) {}

void PieceCursor::move_to(const char* position) {
  std::string_view passed(std::exchange(position_, position), position);
  for (auto end = passed.find('\n'); end != std::string_view::npos; end = passed.find('\n')) {
    passed.remove_prefix(end + 1);
    ++row_;
    across_ = 0;
  }
  across_ += count_code_points(passed);
}

Statement PieceCursor::statement_of(std::string_view piece) {
  const std::string_view text = trim(piece);
  Statement statement{.text = std::string(text),
                      .kind = kind_,
                      .is_step = passage_.step > 0,
                      .section = section_,
                      .declared = passage_.declared};
  move_to(text.data());
  statement.place.line = line();
  statement.column = column();
  move_to(text.data() + text.size());
  statement.place.end_line = line();
  statement.end_column = std::max(1, column() - 1);
  // An entry's text is not its source, so its lines cannot be counted.
  if (passage_.kind == PassageKind::entry) statement.place = {"", passage_.line, passage_.end_line};
  return statement;
}

}  // namespace rcg::extract
