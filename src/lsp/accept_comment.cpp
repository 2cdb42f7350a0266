#include "lsp/accept_comment.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "rcg/formats/document.hpp"
#include "rcg/support/escape.hpp"
#include "rcg/support/text.hpp"

namespace rcg::lsp {
namespace {

constexpr std::size_t kMostWordsQuoted = 16;

// The longest run of its words that can neither end a comment nor a table's cell.
std::string quotation_of(std::string text) {
  // Acceptance overlooks both.
  std::erase_if(text, [](char c) { return c == '`' || c == '"'; });
  std::vector<std::string> longest;
  std::vector<std::string> run;
  for (const std::string_view word : split_words(text)) {
    if (has_text(word, "--") || word.find_first_of("<>|") != std::string_view::npos || printable(word) != word) {
      run.clear();
    } else if (run.size() < kMostWordsQuoted) {
      run.emplace_back(word);
    }
    if (run.size() > longest.size()) longest = run;
  }
  return join(longest, " ");
}

Insertion line_above(const Text& text, int number, std::string_view comment) {
  const Span line = text.line(number);
  const std::string_view words = text.bytes_in(line);
  return {line.start,
          fmt::format("{}{}{}", words.substr(0, words.find_first_not_of(" \t>")), comment, text.line_break())};
}

bool holds(const Passage& passage, const Statement& rule) {
  return passage.line <= rule.place.line && rule.place.line <= passage.end_line;
}

bool adds_only_acceptance(const formats::Document& before, const formats::Document& after, const Statement& rule) {
  const auto is_as_meant = [&](const Passage& old, const Passage& now) {
    return std::tie(old.kind, old.headings, old.parent, old.step, old.cells, old.columns) ==
               std::tie(now.kind, now.headings, now.parent, now.step, now.cells, now.columns) &&
           split_words(old.text) == split_words(now.text) &&
           now.declared.accepts.size() == old.declared.accepts.size() + (holds(old, rule) ? 1 : 0);
  };
  return std::ranges::equal(before.passages, after.passages, is_as_meant);
}

}  // namespace

std::optional<Insertion> accept_comment(const Text& text, std::string_view format, const Statement& rule,
                                        const Statement& rival) {
  const formats::Document before = formats::parse(format, text.bytes());
  const auto passage = std::ranges::find_if(before.passages, [&](const Passage& each) { return holds(each, rule); });
  if (passage == before.passages.end()) return std::nullopt;

  const std::string quoted = quotation_of(rival.text);
  const std::string words =
      fmt::format("rcg:accept {}{}", quoted.empty() ? "" : '"' + quoted + "\" ", kReasonToReplace);
  const std::string html = "<!-- " + words + " -->";
  const Span last = text.lines(passage->end_line, passage->end_line);
  const bool ends_in_bar = passage->kind == PassageKind::table_row && text.bytes_in(last).ends_with('|');
  const Insertion tries[] = {ends_in_bar ? Insertion{last.end - 1, html + ' '} : Insertion{last.end, ' ' + html},
                             line_above(text, passage->line - 1, html),  // the fence of a code block
                             line_above(text, passage->line, "# " + words)};
  for (const Insertion& insertion : tries) {
    const std::string edited = std::string(text.bytes()).insert(insertion.offset, insertion.text);
    if (adds_only_acceptance(before, formats::parse(format, edited), rule)) return insertion;
  }
  return std::nullopt;
}

}  // namespace rcg::lsp
