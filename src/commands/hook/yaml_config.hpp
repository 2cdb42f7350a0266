#pragma once

#include <algorithm>
#include <string_view>

#include "commands/hook/config_lines.hpp"
#include "rcg/config/input.hpp"
#include "rcg/support/text.hpp"

// Reading a hook manager's YAML.
namespace rcg::commands {

// A scalar if it is not valid.
inline config::Value yaml_of(const ConfigLines& file) {
  try {
    return config::parse_yaml(config::decode_text(file.bytes()));
  } catch (const config::InputError&) {
    return {.kind = config::Value::Kind::scalar};
  }
}

inline const config::Value* member_named(const config::Value& map, std::string_view key) {
  const auto found = std::ranges::find(map.items, key, &config::Value::key);
  return found == map.items.end() ? nullptr : &*found;
}

template <class Test>
bool holds_value(const config::Value& value, const Test& test) {
  return test(value) ||
         std::ranges::any_of(value.items, [&](const config::Value& item) { return holds_value(item, test); });
}

inline bool runs_rcg(const config::Value& value, std::string_view job) {
  return has_text(value.text, "rcg") && has_text(value.text, job);
}

}  // namespace rcg::commands
