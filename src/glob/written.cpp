#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "rcg/glob/glob.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/text.hpp"

namespace rcg::glob {
namespace {

constexpr std::size_t most_patterns = 1000;

// The positions of the `{`, the commas and the `}` of the leftmost group that has a comma.
std::vector<std::size_t> first_group(std::string_view pattern) {
  std::vector<std::vector<std::size_t>> open;
  std::vector<std::size_t> first;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i] == '\\') {
      ++i;
    } else if (pattern[i] == '{') {
      open.push_back({i});
    } else if (!open.empty() && (pattern[i] == ',' || pattern[i] == '}')) {
      open.back().push_back(i);
      if (pattern[i] == ',') continue;
      if (open.back().size() > 2 && (first.empty() || open.back().front() < first.front())) first = open.back();
      open.pop_back();
    }
  }
  return first;
}

// Also "src\api\*.ts", as typed on Windows.
std::string with_slashes(std::string_view written) {
  std::string text(written);
  const auto backslash = text.find('\\');
  if (!has_text(text, "/") && backslash != std::string::npos && !has_text("[]{}()", text.substr(backslash + 1, 1))) {
    std::replace(text.begin(), text.end(), '\\', '/');
  }
  return text;
}

std::string_view without_any_quotes(std::string_view text) {
  for (auto size = std::string_view::npos; text.size() != size;) {
    size = text.size();
    for (const std::string_view quote : {"\"", "'", "`", "“", "”", "„", "‘", "’"}) {
      if (text.starts_with(quote)) text.remove_prefix(quote.size());
      if (text.ends_with(quote)) text.remove_suffix(quote.size());
    }
  }
  return text;
}

void add_written(std::string_view text, std::vector<std::string>& patterns) {
  std::vector<std::string> segments;
  if (!has_text(text, "/") && has_text(text, "*")) segments.emplace_back("**");
  for (auto segment : split(text, '/')) {
    if (segment.starts_with("**")) {
      if (segments.empty() || segments.back() != "**") segments.emplace_back("**");
      segment.remove_prefix(segment == "**" ? 2 : 1);  // "**.ts" means "**/*.ts"
    }
    if (!segment.empty() && segment != ".") segments.emplace_back(segment);
  }
  if (segments.empty()) segments.emplace_back("**");
  if (segments.size() > 1 && segments.back() == "*" && segments[segments.size() - 2] == "**") segments.pop_back();

  const auto& name = segments.back();
  const auto pattern = (is_negation(segments.front()) ? "\\" : "") + join(segments, "/");
  // A capital marks a file without an extension only in the likes of "Makefile" and "LICENSE".
  const bool names_file = name.find_first_of("*?.") != std::string::npos ||
                          (is_upper(name.front()) && (name.ends_with("file") || std::ranges::none_of(name, is_lower)));
  const bool is_folder = text.ends_with('/') && name != "**";
  if (!is_folder) patterns.push_back(pattern);
  if (is_folder || !names_file) patterns.push_back(pattern + "/**");
}

}  // namespace

std::vector<std::string> expand_braces(std::string_view pattern) {
  std::vector<std::string> done;
  std::set<std::string> seen;
  std::size_t count = 1;
  for (std::vector<std::string> pending{std::string(pattern)}; !pending.empty();) {
    auto text = std::move(pending.back());
    pending.pop_back();
    if (!seen.insert(text).second) continue;
    const auto marks = first_group(text);
    if (marks.empty()) {
      done.push_back(std::move(text));
      continue;
    }
    count += marks.size() - 2;
    if (count > most_patterns) throw Error("the braces of a glob expand to more than 1,000 patterns");
    for (auto i = marks.size() - 1; i > 0; --i) {
      pending.push_back(text.substr(0, marks.front()) + text.substr(marks[i - 1] + 1, marks[i] - marks[i - 1] - 1) +
                        text.substr(marks.back() + 1));
    }
  }
  return done;
}

std::vector<std::string> split_list(std::string_view text) {
  std::vector<std::string> pieces;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t i = 0; i <= text.size(); ++i) {
    if (i == text.size() || (text[i] == ',' && depth == 0)) {
      const auto piece = without_any_quotes(trim(text.substr(start, i - start)));
      if (!piece.empty()) pieces.emplace_back(piece);
      start = i + 1;
    } else if (text[i] == '{') {
      ++depth;
    } else if (text[i] == '}' && depth > 0) {
      --depth;
    }
  }
  return pieces;
}

std::vector<std::string> from_written(std::string_view written) {
  if (written.size() > longest_glob) throw Error(fmt::format("a glob is longer than {} bytes", longest_glob));
  std::vector<std::string> patterns;
  for (const auto& text : expand_braces(with_slashes(trim(written)))) {
    // "*.{ts, tsx}" is meant without the space.
    auto tight = text;
    if (has_text(written, ", ") && has_text(written, "{")) std::erase(tight, ' ');
    if (!tight.empty()) add_written(tight, patterns);
  }
  return patterns;
}

std::string escape(std::string_view path) {
  std::string pattern;
  for (const char c : path) {
    if ((!is_alnum(c) && has_text("*?[]{}\\", {&c, 1})) || (c == '!' && pattern.empty())) pattern += '\\';
    pattern += c;
  }
  return pattern;
}

}  // namespace rcg::glob
