#include "report/sheet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "rcg/model/names.hpp"
#include "rcg/support/escape.hpp"
#include "rcg/support/text.hpp"
#include "rcg/support/utf8.hpp"
#include "report/colour.hpp"
#include "report/phrases.hpp"
#include "report/priority.hpp"

namespace rcg::report {
namespace {

constexpr std::size_t kLongestCell = 220;
// A longer cell pushes its own row on, and not the whole column.
constexpr int kWidestAlignedCell = 52;

std::string shown_cell(const std::string& cell, const Options& options) {
  return options.all ? one_line(cell) : clipped(one_line(cell), kLongestCell);
}

std::string table_text(const Sheet::Table& table, const Options& options) {
  std::vector<Sheet::Row> rows = table.rows;
  if (!table.columns.empty()) rows.insert(rows.begin(), {table.columns});
  std::array<std::vector<int>, 2> widths;  // of rows, and of details
  for (auto& [cells, is_detail] : rows) {
    std::vector<int>& own = widths.at(is_detail ? 1 : 0);
    own.resize(std::max(own.size(), cells.size()));
    for (std::size_t i = 0; i < cells.size(); ++i) {
      cells[i] = shown_cell(cells[i], options);
      if (const int width = count_code_points(cells[i]); width <= kWidestAlignedCell) own[i] = std::max(own[i], width);
    }
  }
  std::string out = styled(one_line(table.title), fmt::emphasis::bold, options) + '\n';
  for (const Sheet::Row& row : rows) {
    const bool is_heading = !table.columns.empty() && &row == rows.data();
    std::string line = row.is_detail ? "  " : "";
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
      const int width = widths.at(row.is_detail ? 1 : 0)[i];
      if (width == 0 && row.cells[i].empty()) continue;
      const std::string gap(static_cast<std::size_t>(std::max(0, width - count_code_points(row.cells[i]))), ' ');
      const std::string cell = is_heading ? styled(row.cells[i], fmt::emphasis::faint, options)
                               : i == 0   ? styled(row.cells[i], fmt::fg(fmt::terminal_color::cyan), options)
                                          : row.cells[i];
      const bool is_number = !row.is_detail && i < table.alignment.size() && table.alignment[i] == 'r';
      line += is_number ? fmt::format("  {}{}", gap, cell) : fmt::format("  {}{}", cell, gap);
    }
    out += line.substr(0, line.find_last_not_of(' ') + 1);
    out += '\n';
  }
  for (const std::string& note : table.notes)
    out += fmt::format("  {}\n", styled(one_line(note), fmt::emphasis::faint, options));
  return out;
}

// As a list, since users' text is not safe in a Markdown table.
std::string table_markdown(const Sheet::Table& table, const Options& options) {
  std::string out = fmt::format("### {}\n\n", markdown_text(table.title));
  for (const auto& [cells, is_detail] : table.rows) {
    std::vector<std::string> rest;
    for (std::size_t i = 1; i < cells.size(); ++i) {
      if (cells[i].empty()) continue;
      const std::string text = markdown_text(shown_cell(cells[i], options));
      rest.push_back(i >= table.columns.size() || table.columns[i].empty()
                         ? text
                         : fmt::format("{}: {}", table.columns.at(i), text));
    }
    out += fmt::format("{}- {}{}{}\n", is_detail ? "  " : "", markdown_code(cells.front()), rest.empty() ? "" : ": ",
                       join(rest, "; "));
  }
  for (const std::string& note : table.notes) out += fmt::format("\n_{}_\n", markdown_text(note));
  return out;
}

}  // namespace

std::string render(const Sheet& sheet, std::string_view format, const Options& options) {
  const bool is_text = format == "text";
  std::string out = is_text ? styled(one_line(sheet.headline), fmt::emphasis::bold, options) + '\n'
                            : fmt::format("## {}\n", markdown_text(sheet.headline));
  for (const Sheet::Table& table : sheet.tables) {
    if (table.rows.empty() && table.notes.empty()) continue;
    out += '\n' + (is_text ? table_text(table, options) : table_markdown(table, options));
  }
  if (!sheet.notes.empty()) out += '\n';
  for (const std::string& note : sheet.notes) out += (is_text ? one_line(note) : markdown_text(note)) + '\n';
  return out;
}

void keep_first(std::size_t limit, Sheet::Table& table, const Options& options) {
  if (options.all) return;
  std::size_t count = 0;
  std::size_t kept = 0;
  for (const Sheet::Row& row : table.rows) {
    if (!row.is_detail) ++count;
    if (count <= limit) ++kept;
  }
  // A note on one line would take the room of that line.
  if (table.rows.size() <= kept + 1) return;
  table.rows.resize(kept);
  table.notes.insert(table.notes.begin(), fmt::format("({} more with --all)", count - limit));
}

Sheet::Table table_of(std::string title, std::vector<Diagnostic> diagnostics, std::size_t limit,
                      const Options& options) {
  std::ranges::stable_sort(diagnostics, {}, [](const Diagnostic& each) { return priority_of(each); });
  Sheet::Table table{std::move(title)};
  for (const Diagnostic& each : diagnostics) {
    if (each.level == Level::note && each.place.file.empty()) {
      table.notes.push_back(each.message);
      continue;
    }
    const std::string said = each.level == Level::warning ? "" : fmt::format("{}: ", rcg::name_of(each.level));
    table.rows.push_back(
        {{each.place.file.empty() ? each.code : location_of(each.place),
          fmt::format("{}{}{}", said, each.message, each.corrections.empty() ? "" : "; `rcg fix` corrects it")}});
  }
  keep_first(limit, table, options);
  return table;
}

}  // namespace rcg::report
