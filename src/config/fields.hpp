#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "rcg/config/input.hpp"
#include "rcg/config/keys.hpp"
#include "rcg/support/text.hpp"

// Strict reading of rcg's own files. Each function throws InputError.
namespace rcg::config {

// Parses `bytes`, checks its `version` and calls `read`. Turns an InputError into a SettingsError that names the place.
void read_versioned(std::string_view bytes, std::string_view path, const std::function<void(const Value&)>& read,
                    int newest_version = 1);

// The one of `known` that `word` spells. `what` names it in the error: "key".
std::string_view one_of(std::string_view word, const std::vector<std::string_view>& known, std::string_view what,
                        int line);

// The members of a map, none of whose keys may repeat.
const std::vector<Value>& members_of(const Value& value, std::string_view what);
// The items of a member that is a list of scalars, or its one scalar.
std::vector<Value> scalars_of(const Value& member);
std::vector<std::string> texts_of(const Value& member);
bool to_switch(const Value& member);

template <class Target>
struct Field {
  Key key;
  void (*read)(const Value& member, Target& target) = nullptr;  // none for a key that is only allowed
};

// `read_versioned` has looked at it before any field is read.
inline constexpr Key version_key{"version", "1", "The version of this format. rcg refuses a newer one than it knows"};

template <class Fields>
std::vector<std::string_view> names_in(const Fields& fields) {
  std::vector<std::string_view> names;
  for (const auto& field : fields) {
    for (const std::string_view name : split_words(field.key.names)) names.push_back(name);
  }
  return names;
}

template <class Fields, class Target>
void read_fields(const Value& map, std::string_view what, const Fields& fields, Target& target) {
  const std::vector<std::string_view> names = names_in(fields);
  for (const Value& member : members_of(map, what)) {
    const std::string_view name = one_of(member.key, names, "key", member.line);
    for (const Field<Target>& field : fields) {
      if (field.read != nullptr && contains(split_words(field.key.names), name)) field.read(member, target);
    }
  }
}

template <class Fields>
KeyTable table_of(std::string_view title, const Fields& fields) {
  KeyTable table{title};
  for (const auto& field : fields) table.keys.push_back(field.key);
  return table;
}

std::vector<KeyTable> keys_of_config();
std::vector<KeyTable> keys_of_accepted();
std::vector<KeyTable> keys_of_glossary();
std::vector<KeyTable> keys_of_records();

}  // namespace rcg::config
