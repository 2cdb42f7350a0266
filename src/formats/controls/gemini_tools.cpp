#include "formats/controls/gemini_tools.hpp"

#include <fmt/format.h>

#include "formats/controls/permission_list.hpp"
#include "rcg/support/text.hpp"

namespace rcg::formats {
namespace {

// "server/tool" for "server_tool".
std::string server_and_tool(std::string_view name, const std::vector<std::string>& servers) {
  auto gap = name.find('_');
  for (const std::string& server : servers) {
    if (name.starts_with(server + "_")) gap = std::max(gap, server.size());
  }
  return gap == std::string_view::npos ? fmt::format("{}/*", name)
                                       : fmt::format("{}/{}", name.substr(0, gap), name.substr(gap + 1));
}

}  // namespace

std::vector<Control> gemini_controls(std::string_view name, Effect effect, int rank,
                                     const std::vector<std::string>& servers) {
  std::vector<Control> controls;
  const auto add = [&](Target target, Patterns patterns) {
    controls.push_back({.effect = effect, .target = target, .patterns = std::move(patterns), .rank = rank});
  };
  if (name == gemini_shell || name == "*") add(Target::command, {"*"});
  if (name == "*") add(Target::mcp, {"*/*"});
  if (name.starts_with("mcp_")) add(Target::mcp, {server_and_tool(name.substr(4), servers)});
  if (name == "grep_search" || name == "search_file_content") {
    add(Target::tool, {"grep_search", "search_file_content"});
  } else if (name != gemini_shell) {
    add(Target::tool, {std::string(name)});
  }
  return controls;
}

}  // namespace rcg::formats
