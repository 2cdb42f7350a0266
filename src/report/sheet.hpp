#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "rcg/model/diagnostic.hpp"
#include "rcg/report/report.hpp"

// An answer for people that opens with its gist and goes on in short tables. Nothing here is escaped yet.
namespace rcg::report {

struct Sheet {
  struct Row {
    std::vector<std::string> cells;  // the first is a place or a name; the last may run on
    bool is_detail = false;          // of the row above
  };
  struct Table {
    std::string title;
    std::string_view alignment;  // of the columns: "lrr"; by default to the left
    std::vector<std::string> columns;
    std::vector<Row> rows;
    std::vector<std::string> notes;
  };

  std::string headline;
  std::vector<Table> tables;  // one without rows and notes is not shown
  std::vector<std::string> notes;
};

// `format` is "text" or "markdown". Long texts are cut, unless the options ask for all.
std::string render(const Sheet& sheet, std::string_view format, const Options& options);

// Keeps `limit` rows with their details, unless the options ask for all, and says how many more there are.
void keep_first(std::size_t limit, Sheet::Table& table, const Options& options);

// The most pressing first.
Sheet::Table table_of(std::string title, std::vector<Diagnostic> diagnostics, std::size_t limit,
                      const Options& options);

}  // namespace rcg::report
