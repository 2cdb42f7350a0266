#include "extract/sentences.hpp"

#include "extract/lexicon.hpp"
#include "extract/scanner.hpp"
#include "extract/unicode.hpp"
#include "rcg/support/text.hpp"
#include "rcg/support/utf8.hpp"

namespace rcg::extract {
namespace {

std::string last_word(std::string_view text) {
  return ascii_lower(text.substr(std::min(text.find_last_of(" \n(*_") + 1, text.size())));
}

bool is_wide_stop(std::string_view mark) { return mark == "。" || mark == "！" || mark == "？"; }

// Many files hold one rule to a line, with neither bullets nor full stops.
bool starts_own_line(std::string_view before, std::string_view after, const Lexicon& lexicon) {
  before = trim(before);
  after = trim(after);
  if (before.empty() || after.empty() || before.ends_with(',')) return false;
  const auto character = first_character(after);
  const auto* mark = lexicon.written.find(after.substr(0, character.size));
  if ((mark != nullptr && (mark->part == Part::good || mark->part == Part::bad)) || after.starts_with("-- "))
    return true;
  const auto* previous = lexicon.written.find(last_word(before));
  if (previous != nullptr && previous->part != Part::none && previous->part < Part::approval &&
      previous->part != Part::pronoun && previous->part != Part::filler && previous->part != Part::manner) {
    return false;
  }
  const auto line = after.substr(0, after.find('\n'));
  const auto start = std::min(line.find_first_not_of("*_"), line.size());
  const auto opening = line.substr(start, line.find_first_of(" :*,", start) - start);
  if (opening.empty() || !is_upper(opening.front())) return false;
  const auto colon = line.find(':');
  if (colon != std::string_view::npos && split_words(line.substr(0, colon)).size() <= 3 &&
      has_text(before.substr(before.rfind('\n') + 1), ":")) {
    return true;
  }
  const auto word = ascii_lower(opening);
  const auto* function = lexicon.written.find(word.starts_with("don") ? "do" : word);
  const auto* sense = lexicon.verb_like(word);
  return (function != nullptr && function->part != Part::none && function->part != Part::addressee) ||
         (sense != nullptr && sense->base == word && !sense->nounlike);
}

}  // namespace

std::vector<std::string_view> split_sentences(std::string_view text, const Lexicon& lexicon) {
  std::vector<std::string_view> sentences;
  std::size_t start = 0;
  int depth = 0;
  const auto cut = [&](std::size_t end) {
    if (const auto sentence = trim(text.substr(start, end - start)); !sentence.empty()) sentences.push_back(sentence);
    start = end;
    depth = 0;
  };
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (is_alpha(c) || c == ' ') continue;
    const auto rest = text.substr(i);
    if (c == '`') {
      i = code_span_end(text, i) - 1;
    } else if (c == '(' || c == ')') {
      depth = c == '(' ? depth + static_cast<int>(has_text(rest.substr(0, 400), ")")) : std::max(depth - 1, 0);
    } else if (depth > 0) {
      continue;
    } else if (!is_ascii(c) && is_wide_stop(rest.substr(0, 3))) {
      cut(i += first_character(rest).size);
      --i;
    } else if (c == '.' || c == '!' || c == '?') {
      const auto end = std::min(text.find_first_not_of(".!?*_\"'", i), text.size());
      const auto before = text.substr(start, i - start);
      const bool numbering = before.find_first_not_of("0123456789* \n") == std::string_view::npos;
      if (end < text.size() && is_space(text[end]) && !is_abbreviation(last_word(before)) && !numbering) cut(end);
      i = end - 1;
    } else if (c == '\n' && starts_own_line(text.substr(start, i - start), rest, lexicon)) {
      cut(i);
    }
  }
  cut(text.size());
  return sentences;
}

}  // namespace rcg::extract
