#pragma once

#include <string_view>

#include "rcg/config/input.hpp"

// Each format of manifest as one kind of tree. They throw config::InputError.
namespace rcg::facts {

using config::Value;

// Comments and trailing commas pass. Values have no line.
Value parse_json(std::string_view text);
Value parse_toml(std::string_view text);
// An attribute is a member, like an element. Values have no line.
Value parse_xml(std::string_view text);
// Sections of keys; what precedes the first is in the section "".
Value parse_ini(std::string_view text);

// The member at a path such as "tool/ruff/line-length", or a null value.
const Value& at(const Value& value, std::string_view path);
inline bool is_given(const Value& value) { return value.kind != Value::Kind::null; }

}  // namespace rcg::facts
