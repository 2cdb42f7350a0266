#include "mentions/markup.hpp"

#include <algorithm>

#include "mentions/words.hpp"
#include "rcg/support/pattern.hpp"

namespace rcg::mentions {
namespace {

constexpr std::size_t kMostBackticks = 3;

std::size_t skip(std::string_view text, std::size_t at, std::string_view characters) {
  return std::min(text.find_first_not_of(characters, at), text.size());
}

// Where the next sentence starts, if the mark at `at` ends one; else 0.
std::size_t after_full_stop(std::string_view prose, std::size_t at) {
  const std::size_t gap = skip(prose, at + 1, "*)");
  const std::size_t next = skip(prose, gap, " \t\n\v\f\r");
  if (next == gap || next == prose.size()) return 0;
  if (!is_upper(prose[next]) && !contains(std::string_view("*`["), prose[next])) return 0;
  for (const std::string_view abbreviation : {"e.g", "i.e", "vs", "etc"}) {
    if (prose.substr(0, at).ends_with(abbreviation)) return 0;
  }
  return next;
}

constexpr bool is_path_part(char c) {
  return is_word_part(c) || c == '.' || c == '/' || c == '@' || c == '+' || c == '-';
}

}  // namespace

std::vector<Marked> code_spans(std::string_view text) {
  std::vector<Marked> spans;
  for (std::size_t open = text.find('`'); open != std::string_view::npos;) {
    const std::size_t start = skip(text, open, "`");
    const std::size_t end = text.find('`', start);
    if (end == std::string_view::npos) break;
    const std::size_t ticks = std::min({start - open, skip(text, end, "`") - end, kMostBackticks});
    spans.push_back({text.substr(start - ticks, end - start + (2 * ticks)), text.substr(start, end - start)});
    open = text.find('`', end + ticks);
  }
  return spans;
}

std::vector<Marked> link_targets(std::string_view text) {
  std::vector<Marked> targets;
  if (!has_text(text, "](") && !text.starts_with('[')) return targets;
  static const Pattern link(R"((?:\]\(<?|\A\[[^\]^]+\]: +)([^\s)>]+))");
  for (const Pattern::Match& match : link.find_all(text)) targets.push_back({match[0], match[1]});
  return targets;
}

std::string with_code_blanked(std::string_view text) {
  std::string prose(text);
  const auto blank = [&](std::string_view part) { std::fill_n(&prose[offset_in(text, part)], part.size(), kBlank); };
  for (const Marked& span : code_spans(text)) blank(span.inner);
  for (const Marked& link : link_targets(text)) blank(link.inner);
  return prose;
}

std::vector<std::size_t> sentence_ends(std::string_view prose) {
  constexpr std::string_view kWideStop = "。";
  std::vector<std::size_t> ends;
  for (std::size_t at = 0; at < prose.size(); ++at) {
    if (prose[at] == '.' || prose[at] == '!' || prose[at] == '?') {
      if (const std::size_t next = after_full_stop(prose, at)) ends.push_back(next);
    } else if (prose[at] == kWideStop[0] && prose.substr(at).starts_with(kWideStop)) {
      ends.push_back(at + kWideStop.size());
    }
  }
  ends.push_back(prose.size());
  return ends;
}

std::vector<std::string_view> bare_paths(std::string_view prose) {
  std::vector<std::string_view> paths;
  for (std::size_t end = 0; end < prose.size(); ++end) {
    if (prose[end] != '.' && prose[end] != '/') continue;
    std::size_t start = end;
    while (start > 0 && is_path_part(prose[start - 1])) --start;
    while (end < prose.size() && is_path_part(prose[end])) ++end;
    std::string_view word = prose.substr(start, end - start);
    while (word.ends_with('.')) word.remove_suffix(1);
    if (word.size() < 2 || (!contains(word, '.') && !contains(word, '/'))) continue;
    const std::size_t next = skip(prose, end, ".,;:!?)*|\"'");
    const bool stands_apart =
        (start == 0 || is_space(prose[start - 1]) || contains(std::string_view("(*|\"'"), prose[start - 1])) &&
        (next == prose.size() || is_space(prose[next]));
    if (stands_apart && word[0] != '+' && word[0] != '-' && (is_word_part(word.back()) || word.back() == '/'))
      paths.push_back(word);
  }
  return paths;
}

}  // namespace rcg::mentions
