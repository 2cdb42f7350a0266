#include "rcg/vocabulary/tables.hpp"

#include <stdexcept>
#include <string>

#include "rcg/support/text.hpp"
#include "vocabulary/embedded.hpp"

namespace rcg::vocabulary {
namespace {

Table parse(std::string_view text) {
  Table parsed;
  for (auto line : split(text, '\n')) {
    if (line.empty() || line.front() == '#') continue;
    if (line.front() == '[') {
      parsed.sections.push_back({line.substr(1, line.size() - 2), {}});
      continue;
    }
    auto& rows = parsed.sections.back().rows;
    if (line.front() != ' ') {
      const auto colon = line.find(": ");
      rows.push_back({line.substr(0, colon), {}});
      line = line.substr(colon + 1);
    }
    for (const auto item : split(line, ',')) {
      if (!trim(item).empty()) rows.back().items.push_back(trim(item));
    }
  }
  return parsed;
}

}  // namespace

const std::vector<std::string_view>& Section::items(std::string_view key) const {
  static const std::vector<std::string_view> none;
  const auto row = std::find_if(rows.begin(), rows.end(), [&](const Row& each) { return each.key == key; });
  return row == rows.end() ? none : row->items;
}

std::string_view Section::value(std::string_view key) const { return items(key).empty() ? "" : items(key).front(); }

const Section& Table::operator[](std::string_view name) const {
  static const Section none;
  const auto found =
      std::find_if(sections.begin(), sections.end(), [&](const Section& each) { return each.name == name; });
  return found == sections.end() ? none : *found;
}

Table table(std::string_view name) {
  for (const auto& file : embedded_files()) {
    if (file.name == name) return parse(file.text);
  }
  throw std::logic_error("no vocabulary table " + std::string(name));
}

std::vector<std::string_view> table_names() {
  std::vector<std::string_view> names;
  for (const auto& file : embedded_files()) names.push_back(file.name);
  return names;
}

}  // namespace rcg::vocabulary
