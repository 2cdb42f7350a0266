#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

// What can be asked over HTTP and MCP. Routes, tools, their descriptions and their checks all come from this table.
namespace rcg::server {

using Json = nlohmann::ordered_json;

struct Parameter {
  enum class Kind { text, revision, flag, fraction, count, object };

  std::string name;
  Kind kind = Kind::text;
  std::string help;
  bool required = false;
  std::vector<std::string> choices;
  std::string excludes;  // the names of others, with spaces between
};

struct Operation {
  std::string name;
  std::string method;    // empty: it has no route
  bool is_tool = false;  // for MCP
  std::string summary;
  std::string description;
  std::vector<std::string> formats;  // the first is the default over HTTP
  std::vector<Parameter> parameters;
  bool writes = false;  // in the work tree
};

const std::vector<Operation>& operations();
const Operation* find_operation(std::string_view name);

// The operation's parameters with `format`, which takes one of `formats`, by default the first.
std::vector<Parameter> with_format(const Operation& operation, const std::vector<std::string>& formats);

std::string media_type_of(std::string_view format);

// Whatever its strings hold, the result is valid UTF-8 on one line.
inline std::string compact_json(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

}  // namespace rcg::server
