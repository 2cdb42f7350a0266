#include "commands/editing/rule_edit.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "rcg/formats/document.hpp"
#include "rcg/formats/file_types.hpp"
#include "rcg/support/text.hpp"
#include "rcg/support/utf8.hpp"

namespace rcg::commands {
namespace {

constexpr auto kNowhere = std::string_view::npos;
constexpr std::string_view kEmphasisMarks = "*_~";

struct ByteSpan {
  std::size_t begin = 0;
  std::size_t end = 0;
};

std::size_t line_begin(std::string_view bytes, std::size_t at) {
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

// Runs of `*`, `_` and `~` in the span, outside code, that it does not close itself.
std::vector<ByteSpan> unclosed_marks(std::string_view bytes, ByteSpan span) {
  const auto run_of = [&](ByteSpan run) { return bytes.substr(run.begin, run.end - run.begin); };
  std::vector<ByteSpan> open;
  for (std::size_t at = span.begin; at < span.end;) {
    const ByteSpan run{at, std::min(bytes.find_first_not_of(bytes[at], at), span.end)};
    at = run.end;
    const char mark = bytes[run.begin];
    if (mark == '\\') ++at;
    if (const std::size_t close = mark == '`' ? bytes.find(run_of(run), at) : kNowhere; close < span.end)
      at = close + run_of(run).size();
    const char before = run.begin > 0 ? bytes[run.begin - 1] : ' ';
    const char after = run.end < bytes.size() ? bytes[run.end] : ' ';
    const bool is_literal =
        (is_space(before) && is_space(after)) || (mark == '_' && is_alnum(before) && is_alnum(after));
    if (!contains(kEmphasisMarks, mark) || is_literal) continue;
    if (!open.empty() && run_of(open.back()) == run_of(run)) {
      open.pop_back();
    } else {
      open.push_back(run);
    }
  }
  return open;
}

// The span less the emphasis that it shares with its neighbours, which are `around` it. Nothing if taking it away would
// break other markup or lose a comment.
std::optional<ByteSpan> without_shared_markup(std::string_view bytes, ByteSpan span, std::string_view around) {
  const std::string_view text = bytes.substr(span.begin, span.end - span.begin);
  const auto count = [&](std::string_view part) {
    std::size_t found = 0;
    for (std::size_t at = text.find(part); at != kNowhere; at = text.find(part, at + 1)) ++found;
    return found;
  };
  const bool shares_a_tag = count("<") != 2 * count("</") && (has_text(text, "</") || has_text(around, "</"));
  if (has_text(text, "<!--") || count("[") != count("]") || shares_a_tag) return std::nullopt;
  for (const ByteSpan run : unclosed_marks(bytes, span)) {
    if (!contains(around, bytes[run.begin])) continue;
    if (run.begin == span.begin) {
      span.begin = run.end;
    } else if (run.end == span.end) {
      span.end = run.begin;
    } else {
      return std::nullopt;
    }
  }
  return span;
}

// Emphasis with nothing left in it would show as marks.
ByteSpan with_own_emphasis(std::string_view bytes, ByteSpan span) {
  while (span.begin > 0 && span.end < bytes.size() && bytes[span.begin - 1] == bytes[span.end] &&
         contains(kEmphasisMarks, bytes[span.end])) {
    --span.begin;
    ++span.end;
  }
  return span;
}

// What might go with a rule, the most first: its lines, bullet and all; or the gap on one side of it.
std::vector<ByteSpan> removals_from_markdown(std::string_view bytes, ByteSpan span, bool has_neighbours) {
  ByteSpan lines{line_begin(bytes, span.begin), next_line(bytes, span.end)};
  const std::string_view before = bytes.substr(lines.begin, span.begin - lines.begin);
  const bool ends_line = trim(bytes.substr(span.end, lines.end - span.end)).empty();
  const bool starts_line = before.find_first_not_of(" \t-*+>#|[]xX.)0123456789") == kNowhere;
  std::vector<ByteSpan> removals;
  if (starts_line && ends_line) {
    const bool blank_above = before.data() == bytes.data() || is_blank_line(bytes, line_begin(bytes, lines.begin - 1));
    if (blank_above && lines.end < bytes.size() && is_blank_line(bytes, lines.end))
      lines.end = next_line(bytes, lines.end);
    removals.push_back(lines);
    if (!has_neighbours) return removals;
  }
  constexpr std::string_view kGap = " \t\r\n>";
  const bool is_followed = span.end < bytes.size() && is_space(bytes[span.end]) && (starts_line || !ends_line);
  if (is_followed || span.begin == 0) {
    removals.push_back({span.begin, std::min(bytes.find_first_not_of(ends_line ? kGap : " ", span.end), bytes.size())});
  } else {
    removals.push_back({bytes.find_last_not_of(starts_line ? kGap : " ", span.begin - 1) + 1, span.end});
  }
  return removals;
}

// All that decides how each passage is read, apart from its layout and emphasis.
std::vector<std::string> outline_of(const std::vector<Passage>& passages) {
  const auto letters_of = [](std::string text) {
    std::erase_if(text, [](char c) { return is_space(c) || contains(kEmphasisMarks, c); });
    return text;
  };
  std::vector<std::string> outline;
  for (const Passage& passage : passages) {
    if (letters_of(passage.text).empty()) continue;
    std::string entry =
        fmt::format("{} {}\n{}\n", static_cast<int>(passage.kind), letters_of(passage.text), passage.headings.size());
    if (passage.parent >= 0) {
      const Passage& parent = passages[static_cast<std::size_t>(passage.parent)];
      if (parent.kind == PassageKind::list_item || letters_of(parent.text).ends_with(':'))
        entry += '>' + letters_of(parent.text);
    }
    outline.push_back(std::move(entry));
  }
  return outline;
}

// An edit is kept only if all else in the file then reads as it did.
std::optional<std::string> edit_markdown(const RuleFile& file, const std::string& bytes, ByteSpan found,
                                         const Statement& rule, std::string_view wording) {
  std::vector<Passage> intended = formats::parse(file.format, bytes).passages;
  const std::string old_text = single_spaced(rule.text);
  const auto own = std::ranges::find_if(intended, [&](const Passage& passage) {
    return passage.end_line >= rule.place.line && has_text(single_spaced(passage.text), old_text);
  });
  if (own == intended.end()) return std::nullopt;
  own->text = single_spaced(own->text);
  const std::size_t at = own->text.find(old_text);
  const std::string around = own->text.erase(at, old_text.size());
  const bool is_lead_in =
      old_text.ends_with(':') && std::ranges::count(intended, own - intended.begin(), &Passage::parent) > 0;
  own->text.insert(at, wording);
  const std::optional<ByteSpan> span =
      own->kind == PassageKind::code_block ? found : without_shared_markup(bytes, found, around);
  if (!span || (is_lead_in && !wording.ends_with(':'))) return std::nullopt;

  const bool has_neighbours = around.find_first_not_of(" *_~") != kNowhere;
  const std::vector<ByteSpan> places =
      !wording.empty() ? std::vector{*span}
                       : removals_from_markdown(bytes, with_own_emphasis(bytes, *span), has_neighbours);
  for (const ByteSpan place : places) {
    std::string edited = std::string(bytes).replace(place.begin, place.end - place.begin, wording);
    const formats::Document document = formats::parse(file.format, edited);
    if (document.header.content == formats::Header::Content::rules &&
        outline_of(document.passages) == outline_of(intended))
      return edited;
  }
  return std::nullopt;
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
  for (const Passage& passage : formats::parse(file.format, bytes).passages)
    entries.push_back(single_spaced(passage.text));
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
    std::string text = single_spaced(passage.text);
    const std::size_t at =
        replaced || passage.end_line < rule.place.line ? kNowhere : text.find(single_spaced(rule.text));
    if (at != kNowhere) text = single_spaced(text.replace(at, single_spaced(rule.text).size(), wording));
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

std::optional<std::string> with_rule_replaced(const RuleFile& file, const std::string& bytes, const Statement& rule,
                                              std::string_view wording) {
  const std::optional<ByteSpan> span = span_of(bytes, rule);
  if (!span) return std::nullopt;
  const bool is_list = file.format == "rule-list" || formats::is_data_file(file.path);
  return is_list ? edit_list(file, bytes, *span, rule, wording) : edit_markdown(file, bytes, *span, rule, wording);
}

}  // namespace rcg::commands
