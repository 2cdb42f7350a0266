#include "formats/markdown/cost.hpp"

#include "rcg/config/limits.hpp"
#include "rcg/support/text.hpp"

namespace rcg::formats {
namespace {

// Where the last marker of a list or quote ends, among those that start the line.
std::size_t end_of_markers(std::string_view text) {
  std::size_t end = 0;
  for (auto at = text.find_first_not_of(" \t"); at < text.size(); at = text.find_first_not_of(" \t", end)) {
    const auto size = text[at] == '>' ? 1 : marker_size(text.substr(at));
    if (size == 0) break;
    end = at + text.substr(at, size).find_last_not_of(" \t") + 1;
  }
  return end;
}

std::size_t count_openings(std::string_view text) {
  std::size_t count = 0;
  for (const std::string_view opening : {"![", "<!", "<?"}) {
    for (auto at = text.find(opening); at != std::string_view::npos; at = text.find(opening, at + 1)) ++count;
  }
  return count;
}

}  // namespace

// cmark visits every open list and quote at each line.
void require_plain_structure(const std::vector<Line>& lines) {
  constexpr std::size_t most_lines = 50'000;
  constexpr std::size_t last_marker_column = 400;
  if (lines.size() > most_lines) throw config::LimitError(0, "this file has more than 50,000 lines");
  for (const auto& [text, number] : lines) {
    if (end_of_markers(text) > last_marker_column)
      throw config::LimitError(number, "lists or quotes are nested beyond column 400");
  }
}

// cmark may search the whole paragraph for the end of each opening.
void require_plain_paragraphs(const std::vector<Line>& lines) {
  constexpr std::size_t most_searched_bytes = 2'000'000'000;
  std::size_t searched_above = 0;
  std::size_t openings = 0;
  std::size_t run_bytes = 0;
  for (const auto& [text, number] : lines) {
    if (text.empty()) {
      searched_above += openings * run_bytes;
      openings = run_bytes = 0;
    }
    openings += count_openings(text);
    run_bytes += text.size();
    if (searched_above + (openings * run_bytes) > most_searched_bytes)
      throw config::LimitError(number, "thousands of `![`, `<!` or `<?` stand with no blank line between them");
  }
}

// cmark rescans a paragraph at each delimiter row, and pads each row to the table's width. Both are quadratic.
int costly_table_line(const std::vector<Line>& lines) {
  constexpr std::size_t most_rescanned_bytes = 2'000'000;
  constexpr std::size_t most_cells = 100'000;
  std::size_t run_bytes = 0;
  std::size_t columns = 0;
  std::size_t rescanned = 0;
  std::size_t cells = 0;
  for (const auto& [text, number] : lines) {
    if (text.empty()) run_bytes = columns = 0;
    if (has_text(text, "-") && text.find_first_not_of("|-:> \t") == std::string::npos) {
      rescanned += run_bytes;
      columns = std::max(columns, static_cast<std::size_t>(std::ranges::count(text, '|')));
    }
    run_bytes += text.size();
    cells += columns;
    if (rescanned > most_rescanned_bytes || cells > most_cells) return number;
  }
  return 0;
}

}  // namespace rcg::formats
