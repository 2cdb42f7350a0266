#include <map>

#include "mentions/site.hpp"
#include "mentions/words.hpp"
#include "rcg/mentions/mentions.hpp"

namespace rcg::mentions {
namespace {

struct Spelling {
  std::string tool;
  bool is_also_a_word = false;
};

struct ToolTable {
  std::vector<Tool> tools;
  std::map<std::string, Spelling> spellings;  // in lower case
};

const ToolTable& tool_table() {
  static const ToolTable table = [] {
    ToolTable made;
    for (const vocabulary::Section& job : vocabulary::table("tools").sections) {
      for (const vocabulary::Row& row : job.rows) {
        Tool tool{.job = job.name};
        for (const std::string_view spelling : split(row.key, '|')) {
          const std::string plain = ascii_lower(spelling.substr(spelling.starts_with('!') ? 1 : 0));
          if (tool.name.empty()) tool.name = plain;
          made.spellings[plain] = {tool.name, spelling.starts_with('!')};
        }
        for (const std::string_view item : row.items) {
          (item.starts_with('/') ? tool.files : tool.packages).push_back(item.substr(item.starts_with('/') ? 1 : 0));
        }
        made.tools.push_back(std::move(tool));
      }
    }
    return made;
  }();
  return table;
}

}  // namespace

const std::vector<Tool>& known_tools() { return tool_table().tools; }

std::vector<std::pair<std::string, std::string_view>> tools_in(std::string_view text) {
  static const Pattern any_tool = [] {
    std::vector<std::string_view> spellings;
    for (const auto& [plain, spelling] : tool_table().spellings) spellings.push_back(plain);
    return Pattern(R"((?i)(?<![\w@-]))" + Pattern::any_of(spellings) + R"((?![\w-]))");
  }();
  std::vector<std::pair<std::string, std::string_view>> found;
  for (const Pattern::Match& match : any_tool.find_all(text))
    found.emplace_back(tool_table().spellings.at(ascii_lower(match[0])).tool, match[0]);
  return found;
}

void read_tools(const Site& site) {
  static const Pattern part_of_name(
      R"(\A(?:[./:]\w|\s*(?i:/|or\b|style|compatible|like|formatting|conventions?|rules?|api|mcp|extension|devtools)))");
  static const Pattern as_program(R"((?:\A\s*|[`$&;]\s*|(?:npx|bunx|uvx|run|exec|-m)\s+|\./)\z)");
  static const Pattern in_list(R"((?:[\w.]\.|\w/|\bor\s+\W*)\z)");
  // "Jest, Vitest, or Mocha" leaves the choice open.
  static const Pattern in_choice(R"(\A[*`]*(?:, [^,.;:]{1,30})+,? or\b)");
  static const Pattern as_manager(R"((?i)(?:\buse|\buses|\busing|manager)\W*\z)");
  for (const auto& [tool, written] : tools_in(site.text)) {
    const std::size_t start = offset_in(site.text, written);
    const std::string_view before = site.text.substr(0, start);
    const std::string_view after = site.text.substr(start + written.size());
    const bool is_code = site.prose[start] == kBlank;
    const bool is_a_word = tool_table().spellings.at(ascii_lower(written)).is_also_a_word;
    if (is_code ? !as_program.is_in(before) : is_a_word && (!is_upper(written.front()) || tool == "black")) {
      if (is_code || written != "Black" || !has_text(ascii_lower(site.text), "format")) continue;
    }
    // npm is also a registry. Commands of these are read with their scripts.
    const bool runs_scripts = tool == "npm" || tool == "pnpm" || tool == "yarn" || tool == "bun";
    if (runs_scripts && (tool == "bun" || !as_manager.is_in(before) || (is_code && after.starts_with(' ')))) continue;
    Mention& mention =
        site.add(Mention::Kind::tool, is_code ? Mention::Form::code : Mention::Form::prose, tool, written);
    if (part_of_name.is_in(after) || in_choice.is_in(after) || in_list.is_in(before))
      doubt(mention, Mention::Stance::dismissed);
  }
}

}  // namespace rcg::mentions
