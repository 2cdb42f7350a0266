#include "commands/quoting/stale_statement.hpp"

#include "rcg/support/text.hpp"

namespace rcg::commands {

std::optional<std::size_t> statement_of(const Diagnostic& stale, const Corpus& corpus) {
  const std::vector<std::string_view> pieces = split(stale.message, '`');
  std::string_view name = pieces.size() > 1 ? pieces[1] : std::string_view();
  if (!stale.corrections.empty()) name = stale.corrections.front().was;
  std::optional<std::size_t> found;
  for (std::size_t i = 0; i < corpus.statements.size(); ++i) {
    const Statement& each = corpus.statements[i];
    if (each.place.line > stale.place.line || stale.place.line > each.place.end_line ||
        each.place.file != stale.place.file)
      continue;
    if (has_text(each.text, name)) return i;
    found = found.value_or(i);
  }
  return found;
}

}  // namespace rcg::commands
