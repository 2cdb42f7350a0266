#include "extract/statements.hpp"

#include "extract/rule_summary.hpp"
#include "extract/sentences.hpp"
#include "rcg/support/hash.hpp"
#include "rcg/support/text.hpp"
#include "rcg/support/utf8.hpp"

namespace rcg::extract {
namespace {

// Turns rising offsets in a passage's text into lines and columns of its file.
class PassageCursor {
 public:
  explicit PassageCursor(const Passage& passage) : passage_(passage) {}

  void move_to(std::size_t offset) {
    for (; offset_ < offset; ++offset_) {
      const bool breaks = passage_.text[offset_] == '\n';
      row_ += breaks ? 1 : 0;
      across_ = breaks ? 0 : across_ + count_code_points({&passage_.text[offset_], 1});
    }
  }
  std::size_t offset() const { return offset_; }
  int line() const { return passage_.line + static_cast<int>(row_); }
  int column() const { return (row_ < passage_.starts.size() ? passage_.starts[row_] : 1) + across_; }

 private:
  const Passage& passage_;
  std::size_t offset_ = 0;
  std::size_t row_ = 0;
  int across_ = 0;
};

StatementKind statement_kind(const Passage& passage) {
  switch (passage.kind) {
    case PassageKind::heading:
      return StatementKind::heading;
    case PassageKind::table_row:
      return StatementKind::table_row;
    case PassageKind::code_block:
      return passage.language == "mermaid" ? StatementKind::diagram_entry : StatementKind::code_line;
    case PassageKind::entry:
      return StatementKind::entry;
    case PassageKind::description:
      return StatementKind::description;
    default:
      return StatementKind::sentence;
  }
}

std::vector<std::string_view> pieces_of(const Passage& passage, const Lexicon& lexicon) {
  if (passage.kind == PassageKind::code_block) return split(passage.text, '\n');
  if (passage.kind == PassageKind::table_row || !passage.declared.controls.empty()) return {passage.text};
  return split_sentences(passage.text, lexicon);
}

}  // namespace

void add_statements(const Passage& passage, std::span<Statement> rules, const Lexicon& lexicon,
                    std::vector<Statement>& statements) {
  const std::string_view text = passage.text;
  PassageCursor cursor(passage);
  const auto add = [&](Statement statement, std::size_t offset) {
    statement.kind = statement_kind(passage);
    statement.is_rule = !statement.clauses.empty();
    cursor.move_to(offset);
    const int line = cursor.line();
    statement.column = cursor.column();
    cursor.move_to(std::min(text.size(), offset + statement.text.size()));
    statement.end_column = std::max(1, cursor.column() - 1);
    if (!statement.is_rule) statement.place = {"", line, cursor.line()};
    statements.push_back(std::move(statement));
  };
  for (std::string_view piece : pieces_of(passage, lexicon)) {
    piece = trim(piece);
    const auto offset = static_cast<std::size_t>(piece.data() - text.data());
    if (piece.empty() || offset < cursor.offset()) continue;
    const std::size_t within =
        rules.empty() ? piece.size() : text.substr(offset, piece.size() + rules[0].text.size()).find(rules[0].text);
    if (within < piece.size()) {
      add(std::move(rules.front()), offset + within);
      rules = rules.subspan(1);
    } else {
      add({.id = content_hash("+" + normalised_text(piece)),
           .text = std::string(piece),
           .section = join(passage.headings, " > "),
           .declared = passage.declared},
          offset);
    }
  }
  for (Statement& rule : rules) add(std::move(rule), cursor.offset());
}

}  // namespace rcg::extract
