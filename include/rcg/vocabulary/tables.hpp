#pragma once

#include <string_view>
#include <vector>

// The files under data/, compiled into the binary: `[section]` lines, then `key: item, item` rows that may continue on
// indented lines.
namespace rcg::vocabulary {

struct Row {
  std::string_view key;
  std::vector<std::string_view> items;
};

struct Section {
  std::string_view name;
  std::vector<Row> rows;

  // Empty if there is no such row.
  const std::vector<std::string_view>& items(std::string_view key) const;
  std::string_view value(std::string_view key) const;
};

struct Table {
  std::vector<Section> sections;

  // Empty if there is no such section.
  const Section& operator[](std::string_view name) const;
};

// `name` is the path under data/ without its extension, such as "languages/de". It is parsed on first use, by any
// thread, and lasts as long as the program.
const Table& table(std::string_view name);
// Parses no more of the table than that.
Section first_section(std::string_view name);
std::vector<std::string_view> table_names();

}  // namespace rcg::vocabulary
