#include "rcg/vocabulary/tables.hpp"

#include <algorithm>
#include <mutex>
#include <stdexcept>
#include <string>

#include "vocabulary/embedded.hpp"

namespace rcg::vocabulary {
namespace {

// Removes what stands before the separator, and the separator.
std::string_view take_until(char separator, std::string_view& text) {
  const std::size_t end = std::min(text.find(separator), text.size());
  const std::string_view taken(text.data(), end);
  text.remove_prefix(std::min(end + 1, text.size()));
  return taken;
}

Table parse(std::string_view text) {
  Table parsed;
  std::vector<std::string_view> items;
  while (!text.empty()) {
    std::string_view line = take_until('\n', text);
    if (line.empty() || line.front() == '#') continue;
    if (line.front() == '[') {
      parsed.sections.push_back({line.substr(1, line.size() - 2), {}});
      parsed.sections.back().rows.reserve(4);
      continue;
    }
    auto& rows = parsed.sections.back().rows;
    if (line.front() != ' ') {
      const auto colon = line.find(": ");
      rows.push_back({line.substr(0, colon), {}});
      line.remove_prefix(colon + 1);
    }
    items.clear();
    while (!line.empty()) {
      std::string_view item = take_until(',', line);
      while (!item.empty() && item.front() == ' ') item.remove_prefix(1);
      while (!item.empty() && item.back() == ' ') item.remove_suffix(1);
      if (!item.empty()) items.push_back(item);
    }
    rows.back().items.insert(rows.back().items.end(), items.begin(), items.end());
  }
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
