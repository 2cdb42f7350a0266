#include <fmt/format.h>

#include <algorithm>

#include "rcg/report/graph.hpp"
#include "rcg/support/escape.hpp"
#include "rcg/support/text.hpp"
#include "report/json_parts.hpp"
#include "report/phrases.hpp"

namespace rcg::report {
namespace {

using Cell = graph::Table::Cell;
using TextRow = std::vector<std::string>;

// A longer cell is shown whole, but widens no other.
constexpr std::size_t kWidestColumn = 60;

template <class Result, class Convert>
Result convert_cell(const Cell& cell, Result null, Convert convert) {
  const auto visit = [&]<class Value>(const Value& value) -> Result {
    if constexpr (std::is_same_v<Value, std::monostate>) {
      return null;
    } else {
      return convert(value);
    }
  };
  return std::visit(visit, cell);
}

// The titles, then the rows.
std::vector<TextRow> text_rows(const graph::Table& table, std::string (*escape)(std::string_view)) {
  std::vector<TextRow> rows(1);
  for (const std::string& column : table.columns) rows.back().push_back(escape(column));
  for (const auto& row : table.rows) {
    rows.emplace_back();
    for (const Cell& cell : row) {
      rows.back().push_back(escape(convert_cell(cell, std::string(), [](const auto& v) { return fmt::to_string(v); })));
    }
  }
  return rows;
}

std::string row_count_of(const graph::Table& table) {
  return counted(table.rows.size(), "row") + (table.truncated ? ", and more that are not shown" : "");
}

std::string table_text(const graph::Table& table) {
  std::vector<TextRow> rows = text_rows(table, one_line);
  std::vector<std::size_t> widths(table.columns.size());
  for (const TextRow& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], std::min(row[i].size(), kWidestColumn));
    }
  }
  TextRow& line = *rows.emplace(rows.begin() + 1);
  for (const std::size_t width : widths) line.emplace_back(width, '-');
  std::string out;
  for (const TextRow& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) out += fmt::format("{:{}}  ", row[i], widths[i]);
    while (out.ends_with(' ')) out.pop_back();
    out += '\n';
  }
  return fmt::format("{}({})\n", out, row_count_of(table));
}

// A table is split into cells before any code span is read, so a bar needs its backslash there too.
std::string markdown_cell(std::string_view text) {
  std::string cell;
  for (const char c : markdown_text(text)) {
    if (c == '|' && !cell.ends_with('\\')) cell += '\\';
    cell += c;
  }
  return cell;
}

std::string table_markdown(const graph::Table& table) {
  std::vector<TextRow> rows = text_rows(table, markdown_cell);
  rows.emplace(rows.begin() + 1, table.columns.size(), "---");
  std::string out;
  for (const TextRow& row : rows) out += fmt::format("| {} |\n", join(row, " | "));
  return fmt::format("{}\n_{}_\n", out, row_count_of(table));
}

std::string table_json(const results::QueryResult& result) {
  const auto cell_json = [](const Cell& cell) {
    return convert_cell(cell, Json(), [](const auto& v) { return Json(v); });
  };
  return json_document(
      {{"columns", result.table.columns},
       {"rows", array_of(result.table.rows, [&](const auto& row) { return array_of(row, cell_json); })},
       {"truncated", result.table.truncated},
       {"diagnostics", diagnostics_json(result.diagnostics)}});
}

}  // namespace

std::string render(const results::QueryResult& result, std::string_view format) {
  if (format == "json") return table_json(result);
  return format == "markdown" ? table_markdown(result.table) : table_text(result.table);
}

}  // namespace rcg::report
