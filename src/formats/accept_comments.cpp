#include "formats/accept_comments.hpp"

#include <algorithm>
#include <optional>

#include "rcg/support/text.hpp"

namespace rcg::formats {
namespace {

constexpr std::string_view accept_marks[] = {"rcg:accept", "rcg: accept", "rcg-accept", "rcg accept"};
constexpr std::pair<std::string_view, std::string_view> quote_pairs[] = {{"\"", "\""}, {"“", "”"}, {"'", "'"}};

std::string_view without_separator(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(":-, "), text.size()));
}

std::optional<AcceptComment> to_accept_comment(const Comment& comment) {
  const std::string text = single_spaced(comment.text);
  const std::string lower = ascii_lower(text);
  const auto* mark = std::ranges::find_if(accept_marks, [&](auto known) { return lower.starts_with(known); });
  if (mark == std::end(accept_marks) || is_alnum(text[mark->size()])) return std::nullopt;

  AcceptComment accept{comment.line};
  std::string_view rest = without_separator(std::string_view(text).substr(mark->size()));
  for (const auto& [open, close] : quote_pairs) {
    const auto end = rest.starts_with(open) ? rest.find(close, open.size()) : std::string_view::npos;
    // With nothing after it, the quotation is the reason.
    if (end == std::string_view::npos || end + close.size() == rest.size()) continue;
    accept.other_rule = rest.substr(open.size(), end - open.size());
    rest = without_separator(rest.substr(end + close.size()));
    break;
  }
  accept.reason = rest;
  return accept;
}

}  // namespace

void attach_accept_comments(const std::vector<Comment>& comments, Document& document) {
  for (const Comment& comment : comments) {
    const auto accept = to_accept_comment(comment);
    if (!accept) continue;
    const auto passage = std::ranges::lower_bound(document.passages, comment.line, {}, &Passage::end_line);
    if (passage != document.passages.end() && !accept->reason.empty()) {
      passage->declared.accepts.push_back(*accept);
      continue;
    }
    document.diagnostics.push_back({{"", comment.line, comment.line},
                                    "invalid_acceptance",
                                    Level::warning,
                                    accept->reason.empty()
                                        ? "this comment accepts nothing until it gives a reason: `rcg:accept REASON`"
                                        : "this comment accepts nothing: put it on the rule's line, or above it"});
  }
}

}  // namespace rcg::formats
