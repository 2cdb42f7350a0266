#include "mentions/site.hpp"
#include "mentions/words.hpp"
#include "rcg/mentions/mentions.hpp"
#include "rcg/support/pattern.hpp"

namespace rcg::mentions {
namespace {

struct Spelling {
  std::size_t tool = 0;
  bool is_also_a_word = false;
};

struct ToolTable {
  std::vector<Tool> tools;
  std::vector<Spelling> spellings;
  Phrases phrases;  // each has the index of its spelling
};

const ToolTable& tool_table() {
  static const ToolTable table = [] {
    ToolTable made;
    for (const vocabulary::Section& job : vocabulary::table("tools").sections) {
      for (const vocabulary::Row& row : job.rows) {
        Tool tool{.job = job.name};
        for (const std::string_view spelling : split(row.key, '|')) {
          const std::string_view plain = spelling.substr(spelling.starts_with('!') ? 1 : 0);
          if (tool.name.empty()) tool.name = ascii_lower(plain);
          made.phrases.add(plain, made.spellings.size());
          made.spellings.push_back({made.tools.size(), spelling.starts_with('!')});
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

struct SpeltTool {
  const std::string& name;
  std::string_view written;
  bool is_also_a_word = false;
};

// Where spellings overlap, the first and then the longest counts.
std::vector<SpeltTool> spelt_tools(std::string_view text) {
  const ToolTable& table = tool_table();
  std::vector<Phrases::Found> found = table.phrases.find_all(text);
  std::ranges::stable_sort(found, [](const Phrases::Found& a, const Phrases::Found& b) {
    return a.start != b.start ? a.start < b.start : a.end > b.end;
  });
  const auto joins = [](char c) { return is_word_part(c) || c == '-'; };
  std::vector<SpeltTool> tools;
  std::size_t passed = 0;
  for (const auto& [start, end, tag] : found) {
    if (start < passed || (start > 0 && (joins(text[start - 1]) || text[start - 1] == '@'))) continue;
    if (end < text.size() && joins(text[end])) continue;
    const Spelling& spelling = table.spellings[tag];
    tools.push_back({table.tools[spelling.tool].name, text.substr(start, end - start), spelling.is_also_a_word});
    passed = end;
  }
  return tools;
}

// `pattern` ends in `\z`, and takes in no more than the last word and one sign before it.
bool ends_in(std::string_view text, const Pattern& pattern) {
  return pattern.find(text, std::max<std::size_t>(ending_of(text).rest.size(), 1) - 1).has_value();
}

bool stands_as_program(std::string_view before) {
  static const Pattern opening(R"((?:\A\s*|[`$&;]\s*|(?:npx|bunx|uvx|run|exec|-m)\s+|\./)\z)");
  return before.empty() || ends_in(before, opening);
}

bool stands_as_manager(std::string_view before) {
  const std::string word = ascii_lower(ending_of(before).word);
  return word == "use" || word == "uses" || word == "using" || word.ends_with("manager");
}

bool is_in_name_or_choice(std::string_view before, std::string_view after) {
  static const Pattern part_of_name(
      R"(\A(?:[./:]\w|\s*(?i:/|or\b|style|compatible|like|formatting|conventions?|rules?|api|mcp|extension|devtools)))");
  static const Pattern in_list(R"((?:[\w.]\.|\w/|\bor\s+\W*)\z)");
  // "Jest, Vitest, or Mocha" leaves the choice open.
  static const Pattern in_choice(R"(\A[*`]*(?:, [^,.;:]{1,30})+,? or\b)");
  return part_of_name.is_in(after) || in_choice.is_in(after) || ends_in(before, in_list);
}

}  // namespace

const std::vector<Tool>& known_tools() { return tool_table().tools; }

std::vector<std::pair<std::string, std::string_view>> tools_in(std::string_view text) {
  std::vector<std::pair<std::string, std::string_view>> found;
  for (const SpeltTool& tool : spelt_tools(text)) found.emplace_back(tool.name, tool.written);
  return found;
}

void read_tools(const Site& site) {
  for (const auto& [tool, written, is_a_word] : spelt_tools(site.text)) {
    const std::size_t start = offset_in(site.text, written);
    const std::string_view before = site.text.substr(0, start);
    const std::string_view after = site.text.substr(start + written.size());
    const bool is_code = site.prose[start] == kBlank;
    if (is_code ? !stands_as_program(before) : is_a_word && (!is_upper(written.front()) || tool == "black")) {
      if (is_code || written != "Black" || !has_text(ascii_lower(site.text), "format")) continue;
    }
    // npm is also a registry. Commands of these are read with their scripts.
    const bool runs_scripts = tool == "npm" || tool == "pnpm" || tool == "yarn" || tool == "bun";
    if (runs_scripts && (tool == "bun" || !stands_as_manager(before) || (is_code && after.starts_with(' ')))) continue;
    Mention& mention =
        site.add(Mention::Kind::tool, is_code ? Mention::Form::code : Mention::Form::prose, tool, written);
    if (is_in_name_or_choice(before, after)) doubt(mention, Mention::Stance::dismissed);
  }
}

}  // namespace rcg::mentions
