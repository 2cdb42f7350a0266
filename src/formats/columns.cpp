#include "formats/columns.hpp"

#include <algorithm>
#include <string>

#include "rcg/support/text.hpp"
#include "rcg/support/utf8.hpp"

namespace rcg::formats {
namespace {

constexpr std::size_t not_found = std::string_view::npos;
// A file of JSON may be one line. These keep the searches in it linear.
constexpr std::size_t widest_gap = 8192;
constexpr std::size_t longest_needle = 200;

std::string_view first_word(std::string_view text) { return text.substr(0, text.find_first_of(" \t\"'\\", 1)); }

// Of the same length, so that offsets hold.
std::string with_blank_comments(std::string_view line) {
  std::string blanked(line);
  for (auto open = line.find("<!--"); open != not_found; open = line.find("<!--", open + 1)) {
    const auto close = line.find("-->", open);
    const auto end = close == not_found ? line.size() : close + 3;
    blanked.replace(open, end - open, end - open, ' ');
    open = end - 1;
  }
  return blanked;
}

// Markers come before the text, and may look like it, as in "1. 1". Only a comment, a tag or `#` can follow it.
int column_in_markdown(std::string_view line, std::string_view text) {
  if (line.ends_with(text) && !line.ends_with("-->"))
    return 1 + count_code_points(line.substr(0, line.size() - text.size()));
  const std::string visible = with_blank_comments(line);
  const auto needle = text.substr(0, longest_needle);
  std::size_t at = visible.find(needle);
  if (at == not_found) at = line.find(needle);
  if (at == not_found) at = visible.find(first_word(needle));
  return 1 + count_code_points(line.substr(0, at == not_found ? 0 : at));
}

// What is left of a source line, after the entries that were found in it.
struct LineRest {
  std::string_view text;
  int column = 1;

  int take(std::string_view entry) {
    const auto window = text.substr(0, widest_gap);
    const auto needle = entry.substr(0, longest_needle);
    std::size_t at = window.find(needle);
    const std::size_t size = at == not_found ? 0 : entry.size();
    if (at == not_found) at = window.find(first_word(needle));
    if (at == not_found) return column;
    const int start = column + count_code_points(text.substr(0, at));
    const auto passed = text.substr(0, at + size);
    column += count_code_points(passed);
    text.remove_prefix(passed.size());
    return start;
  }
};

}  // namespace

void find_start_columns(std::string_view source, std::vector<Passage>& passages) {
  std::vector<LineRest> lines;
  for (const auto line : split(source, '\n')) lines.push_back({line});
  for (Passage& passage : passages) {
    auto number = static_cast<std::size_t>(std::max(passage.line, 1));
    const auto pieces = split(passage.text, '\n');
    passage.starts.reserve(pieces.size());
    for (const auto piece : pieces) {
      LineRest& line = lines[std::min(number++, lines.size()) - 1];
      const auto text = trim(piece);
      if (text.empty()) {
        passage.starts.push_back(1);
        continue;
      }
      const int column = passage.kind == PassageKind::entry ? line.take(text) : column_in_markdown(line.text, text);
      // A line of code keeps its indentation within the block.
      passage.starts.push_back(std::max(1, column - static_cast<int>(text.data() - piece.data())));
    }
  }
}

}  // namespace rcg::formats
