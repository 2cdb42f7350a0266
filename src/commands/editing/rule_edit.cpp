#include "commands/editing/rule_edit.hpp"

#include <algorithm>

#include "rcg/formats/document.hpp"
#include "rcg/support/text.hpp"

namespace rcg::commands {
namespace {

constexpr auto kNowhere = std::string_view::npos;

struct ByteSpan {
  std::size_t begin = 0;
  std::size_t end = 0;
};

std::size_t line_begin(std::string_view bytes, std::size_t at) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (const std::size_t newline = bytes.substr(0, at).rfind('\n'); newline != kNowhere) return newline + 1;
  return bytes.starts_with(kByteOrderMark) ? std::min(at, kByteOrderMark.size()) : 0;
}

std::size_t next_line(std::string_view bytes, std::size_t at) {
  return std::min(bytes.find('\n', at), bytes.size() - 1) + 1;
}

std::size_t offset_of_line(std::string_view bytes, int line) {
  std::size_t at = 0;
  for (; line > 1 && at < bytes.size(); --line) at = next_line(bytes, at);
  return at;
}

// Between two words of a rule there may be line breaks, the marks of a block quote, and comments.
std::size_t find_after_gap(std::string_view bytes, std::size_t at, std::string_view word) {
  while (at < bytes.size() && !bytes.substr(at).starts_with(word)) {
    const std::string_view rest = bytes.substr(at);
    if (rest.starts_with("<!--") && has_text(rest, "-->")) {
      at += rest.find("-->") + 3;
    } else if (rest.starts_with("\u00a0")) {
      at += 2;
    } else if (is_space(rest[0]) || rest[0] == '>') {
      ++at;
    } else {
      return kNowhere;
    }
  }
  return at < bytes.size() ? at : kNowhere;
}

std::optional<ByteSpan> span_of(std::string_view bytes, const Statement& rule) {
  const auto words = split_words(rule.text);
  const std::size_t first = offset_of_line(bytes, rule.place.line);
  const std::size_t last = offset_of_line(bytes, rule.place.end_line + 1);
  for (std::size_t begin = bytes.find(words.at(0), first); begin < last; begin = bytes.find(words[0], begin + 1)) {
    std::size_t end = begin;
    for (const std::string_view word : words) {
      if (end = find_after_gap(bytes, end, word); end == kNowhere) break;
      end += word.size();
    }
    if (end != kNowhere) return ByteSpan{begin, end};
  }
  return std::nullopt;
}

bool is_blank_line(std::string_view bytes, std::size_t at) {
  return trim(bytes.substr(at, next_line(bytes, at) - at)).empty();
}

// A rule that fills its lines takes them with it, bullet and all.
ByteSpan removal_from_markdown(std::string_view bytes, ByteSpan span) {
  ByteSpan lines{line_begin(bytes, span.begin), next_line(bytes, span.end)};
  const std::string_view before = bytes.substr(lines.begin, span.begin - lines.begin);
  const bool ends_line = trim(bytes.substr(span.end, lines.end - span.end)).empty();
  const bool starts_line = before.find_first_not_of(" \t-*+>#|[]xX.)0123456789") == kNowhere;
  if (starts_line && ends_line) {
    const bool blank_above = before.data() == bytes.data() || is_blank_line(bytes, line_begin(bytes, lines.begin - 1));
    if (blank_above && lines.end < bytes.size() && is_blank_line(bytes, lines.end))
      lines.end = next_line(bytes, lines.end);
    return lines;
  }
  if (ends_line) return {bytes.find_last_not_of(' ', span.begin - 1) + 1, span.end};
  return {span.begin, bytes.find_first_not_of(' ', span.end)};
}

// The list item that holds the span, with all its keys.
std::optional<ByteSpan> yaml_item_around(std::string_view bytes, ByteSpan span) {
  const auto indent_at = [&](std::size_t line) {
    return std::min(bytes.find_first_not_of(' ', line), bytes.size()) - line;
  };
  std::size_t begin = line_begin(bytes, span.begin);
  const std::size_t own_indent = indent_at(begin);
  while (!bytes.substr(begin + indent_at(begin)).starts_with("- ") ||
         (next_line(bytes, begin) <= span.begin && indent_at(begin) >= own_indent)) {
    if (bytes.substr(0, begin).find('\n') == kNowhere) return std::nullopt;
    begin = line_begin(bytes, begin - 1);
  }
  std::size_t end = next_line(bytes, begin);
  while (end < bytes.size() && (end < span.end || indent_at(end) > indent_at(begin))) end = next_line(bytes, end);
  return ByteSpan{begin, end};
}

// `wording` as it must be written within the scalar that holds the span.
std::string for_scalar(std::string_view bytes, ByteSpan span, std::string_view wording) {
  const std::size_t begin = line_begin(bytes, span.begin);
  const std::string_view before = bytes.substr(begin, span.begin - begin);
  const bool in_double = std::ranges::count(before, '"') % 2 == 1;
  const bool in_single = !in_double && (has_text(before, "- '") || has_text(before, ": '"));
  const bool is_whole_plain =
      (before.ends_with("- ") || before.ends_with(": ")) && !in_double && !in_single && is_blank_line(bytes, span.end);
  const bool needs_quotes =
      is_whole_plain && (!is_alnum(wording[0]) || has_text(wording, ": ") || has_text(wording, " #"));
  std::string text;
  for (const char c : wording) {
    if ((in_double || needs_quotes) && (c == '"' || c == '\\')) text += '\\';
    text.append(in_single && c == '\'' ? 2 : 1, c);
  }
  return needs_quotes ? '"' + text + '"' : text;
}

std::vector<std::string> entries_of(const RuleFile& file, std::string_view bytes) {
  std::vector<std::string> entries;
  for (const Passage& passage : formats::parse(file.format, bytes).passages) entries.push_back(unwrapped(passage.text));
  return entries;
}

// A list has too many layouts to trust an edit, so each is kept only if the list then reads as intended.
std::optional<std::string> edit_list(const RuleFile& file, const std::string& bytes, ByteSpan span,
                                     const Statement& rule, std::string_view wording) {
  std::vector<std::pair<ByteSpan, std::string>> edits{{span, wording.empty() ? "" : for_scalar(bytes, span, wording)}};
  if (wording.empty()) {
    const ByteSpan lines{line_begin(bytes, span.begin), next_line(bytes, span.end)};
    if (!file.path.ends_with(".json") || trim(bytes.substr(span.end, lines.end - span.end)).ends_with(','))
      edits.insert(edits.begin(), {lines, ""});
    if (const auto item = yaml_item_around(bytes, span)) edits.insert(edits.begin(), {*item, ""});
  }
  std::vector<std::string> intended;
  bool replaced = false;
  for (const Passage& passage : formats::parse(file.format, bytes).passages) {
    std::string text = unwrapped(passage.text);
    const std::size_t at = replaced || passage.end_line < rule.place.line ? kNowhere : text.find(unwrapped(rule.text));
    if (at != kNowhere) text = unwrapped(text.replace(at, unwrapped(rule.text).size(), wording));
    replaced = replaced || at != kNowhere;
    if (!text.empty()) intended.push_back(text);
  }
  for (const auto& [where, text] : edits) {
    std::string edited = std::string(bytes).replace(where.begin, where.end - where.begin, text);
    if (entries_of(file, edited) == intended) return edited;
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> with_rule_replaced(const RuleFile& file, std::string bytes, const Statement& rule,
                                              std::string_view wording) {
  std::optional<ByteSpan> span = span_of(bytes, rule);
  if (!span) return std::nullopt;
  if (file.format == "rule-list") return edit_list(file, bytes, *span, rule, wording);
  if (wording.empty()) span = removal_from_markdown(bytes, *span);
  return bytes.replace(span->begin, span->end - span->begin, wording);
}

std::string unwrapped(std::string_view text) {
  const auto words = split_words(text);
  return join({words.begin(), words.end()}, " ");
}

}  // namespace rcg::commands
