#include "rcg/vocabulary/tables.hpp"

#include <algorithm>
#include <cstring>
#include <iterator>
#include <mutex>
#include <stdexcept>
#include <string>

#include "vocabulary/embedded.hpp"

namespace rcg::vocabulary {
namespace {

// Where the separator first stands, or `end`.
const char* find(const char* start, const char* end, char separator) {
  const void* found = std::memchr(start, separator, end - start);
  return found == nullptr ? end : static_cast<const char*>(found);
}

// Every start reads thousands of items, so this works on pointers.
void add_items(const char* start, const char* end, std::vector<std::string_view>& items) {
  while (start != end) {
    if (*start == ' ' || *start == ',') {
      ++start;
      continue;
    }
    const char* last = find(start, end, ',');
    while (last[-1] == ' ') --last;
    items.emplace_back(start, last);
    start = last;
  }
}

Table parse(std::string_view text) {
  Table parsed;
  std::vector<Row> rows;                // of the last section
  std::vector<std::string_view> items;  // of the last row
  const auto end_row = [&] {
    if (!rows.empty()) rows.back().items = items;
    items.clear();
  };
  const auto end_section = [&] {
    end_row();
    if (!parsed.sections.empty())
      parsed.sections.back().rows.assign(std::move_iterator(rows.begin()), std::move_iterator(rows.end()));
    rows.clear();
  };
  while (!text.empty()) {
    const char* const end = find(text.data(), text.data() + text.size(), '\n');
    const std::string_view line(text.data(), end);
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (line.empty() || line.front() == '#') continue;
    if (line.front() == '[') {
      end_section();
      parsed.sections.push_back({line.substr(1, line.size() - 2), {}});
    } else if (line.front() == ' ') {
      add_items(line.data(), end, items);
    } else {
      end_row();
      rows.push_back({line.substr(0, line.find(": ")), {}});
      add_items(std::min(line.data() + rows.back().key.size() + 1, end), end, items);
    }
  }
  end_section();
  return parsed;
}

const EmbeddedFile& file_named(std::string_view name) {
  const auto files = embedded_files();
  const auto file = std::ranges::find(files, name, &EmbeddedFile::name);
  if (file == files.end()) throw std::logic_error("no vocabulary table " + std::string(name));
  return *file;
}

}  // namespace

const std::vector<std::string_view>& Section::items(std::string_view key) const {
  static const std::vector<std::string_view> none;
  const auto row = std::ranges::find(rows, key, &Row::key);
  return row == rows.end() ? none : row->items;
}

std::string_view Section::value(std::string_view key) const {
  const auto& all = items(key);
  return all.empty() ? "" : all.front();
}

const Section& Table::operator[](std::string_view name) const {
  static const Section none;
  const auto found = std::ranges::find(sections, name, &Section::name);
  return found == sections.end() ? none : *found;
}

const Table& table(std::string_view name) {
  struct Parsed {
    std::once_flag once;
    Table table;
  };
  // Never freed, so that a thread may still be reading when the program ends.
  static auto* const tables = new Parsed[embedded_files().size()];
  const EmbeddedFile& file = file_named(name);
  Parsed& parsed = tables[&file - embedded_files().data()];
  std::call_once(parsed.once, [&] { parsed.table = parse(file.text); });
  return parsed.table;
}

Section first_section(std::string_view name) {
  const std::string_view text = file_named(name).text;
  const std::size_t second = text.find("\n[", text.starts_with('[') ? 0 : text.find("\n[") + 1);
  return std::move(parse(text.substr(0, second)).sections.front());
}

std::vector<std::string_view> table_names() {
  std::vector<std::string_view> names;
  for (const auto& file : embedded_files()) names.push_back(file.name);
  return names;
}

}  // namespace rcg::vocabulary
