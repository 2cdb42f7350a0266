#include "formats/lists/catalogue.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>

#include "rcg/support/text.hpp"

namespace rcg::formats {
namespace {

using NameList = std::vector<std::string> Declared::*;

NameList relation_under(std::string_view key) {
  const std::string plain = config::plain_key(key);
  if (plain == "dependson") return &Declared::depends_on;
  if (plain == "entities" || plain == "entity") return &Declared::entities;
  if (plain == "cornercases" || plain == "cornercase" || plain == "edgecases") return &Declared::corner_cases;
  return nullptr;
}

// The text under the first of `keys` that the record has.
std::optional<std::string_view> text_under(const config::Value& record, std::initializer_list<std::string_view> keys) {
  for (const std::string_view key : keys) {
    for (const config::Value& member : record.items) {
      if (config::plain_key(member.key) == key) return trim(member.text);
    }
  }
  return std::nullopt;
}

// An item is a name, `name: remark`, or a record that has a name.
std::string_view name_in(const config::Value& item) {
  if (!item.key.empty()) return item.key;
  if (item.kind != config::Value::Kind::map) return trim(item.text);
  if (const auto name = text_under(item, {"id", "name", "label", "text", "description"})) return *name;
  return item.items.size() == 1 ? std::string_view(item.items.front().key) : "";
}

// A record becomes "FILE#PART", as a citation is otherwise written.
std::string citation_in(const config::Value& item) {
  if (item.kind != config::Value::Kind::map) return std::string(trim(item.text));
  return fmt::format("{}#{}", text_under(item, {"file", "document"}).value_or(""),
                     text_under(item, {"quote", "text", "paragraph", "section"}).value_or(""));
}

}  // namespace

bool is_relation(const config::Value& member) { return relation_under(member.key) != nullptr; }

bool has_relations(const config::Value& value) {
  return std::ranges::any_of(value.items,
                             [](const config::Value& item) { return is_relation(item) || has_relations(item); });
}

void read_relation(const config::Value& member, Declared& declared, std::vector<Diagnostic>& diagnostics) {
  const NameList list = relation_under(member.key);
  std::vector<std::string>& names = declared.*list;
  // A corner case is often a sentence, commas and all.
  const std::string_view text = member.text;
  for (const std::string_view name : list == &Declared::corner_cases ? std::vector{text} : split(text, ',')) {
    if (!trim(name).empty()) names.emplace_back(trim(name));
  }
  for (const config::Value& item : member.items) {
    if (const std::string_view name = name_in(item); !name.empty()) {
      names.emplace_back(name);
    } else {
      diagnostics.push_back({{"", member.line, member.line},
                             "bad_entry",
                             Level::warning,
                             fmt::format("an item of `{}` has no name, so rcg skips it", member.key)});
    }
  }
}

bool read_provenance(const config::Value& member, Declared& declared) {
  const std::string key = config::plain_key(member.key);
  if (key == "severity") {
    declared.severity = trim(member.text);
    return true;
  }
  if (key != "source" && key != "sources") return false;
  if (member.kind != config::Value::Kind::list) {
    declared.sources.push_back(citation_in(member));
  } else {
    for (const config::Value& item : member.items) declared.sources.push_back(citation_in(item));
  }
  return true;
}

void report_repeated_ids(Document& document) {
  std::map<std::string_view, int> first_lines;
  for (const Passage& entry : document.passages) {
    if (entry.declared.name.empty()) continue;
    const auto [first, is_new] = first_lines.try_emplace(entry.declared.name, entry.line);
    if (is_new) continue;
    document.diagnostics.push_back(
        {{"", entry.line, entry.end_line},
         "duplicate_id",
         Level::warning,
         fmt::format("another rule has the id \"{}\", on line {}", entry.declared.name, first->second)});
  }
}

}  // namespace rcg::formats
