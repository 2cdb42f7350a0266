#include "detect/mentions.hpp"

#include <algorithm>

#include "rcg/glob/glob.hpp"
#include "rcg/support/text.hpp"

namespace rcg::detect {
namespace {

using Target = Control::Target;

void add_path_mentions(const Claim& prose, const std::string& name, std::vector<Mention>& mentions) {
  const bool is_path =
      name.find_first_of("./") != std::string::npos && name.find_first_of(" (<{[\\$@:") == std::string::npos;
  const bool reads = prose->verb == "read";
  if (!is_path || name.size() > 200 || (!reads && prose->verb != "modify" && prose->verb != "overwrite")) return;
  // To keep off `.env` is to keep off any.
  const bool anywhere = !prose.demands() && !has_text(name, "/") && !has_text(name, "*");
  mentions.push_back(
      {reads ? Target::read : Target::write, glob::from_written(anywhere ? "**/" + name : name).front(), name});
}

// "`mcp__github__create_issue`", "the context7 MCP server", "`WebSearch`", "docs.example.com"
void add_tool_mentions(const Claim& prose, const Phrase& phrase, std::vector<Mention>& mentions) {
  if (!is_plain_verb(prose->verb) && prose->verb != "access" && prose->verb != "fetch" && phrase.role != Role::means)
    return;
  auto text = phrase.text;
  std::erase(text, '`');
  const auto words = split_words(text);
  for (auto word = words.begin(); word != words.end(); ++word) {
    const std::string name(*word);
    if (name.starts_with("mcp__")) {
      const auto gap = name.find("__", 5);
      const auto tool = gap == std::string::npos ? "*" : name.substr(gap + 2);
      mentions.push_back({Target::mcp, name.substr(5, gap - 5) + "/" + tool, name});
    } else if (word + 1 != words.end() && ascii_lower(word[1]) == "mcp") {
      mentions.push_back({Target::mcp, ascii_lower(name) + "/*", name, true});
    } else if (const auto scheme = name.find("://"); has_text(name, ".")) {
      const auto host = name.substr(scheme == std::string::npos ? 0 : scheme + 3);
      mentions.push_back({Target::host, ascii_lower(host.substr(0, host.find('/'))), name, true});
    } else if (contains(phrase.names, name) || std::any_of(name.begin() + 1, name.end(), is_upper) ||
               has_text(text, name + " tool")) {
      mentions.push_back({Target::tool, name, name, true});
    }
  }
}

// The extractor finds only the programs that it knows. A control may name any.
void add_unknown_commands(const Claim& prose, const Phrase& phrase, std::vector<Mention>& mentions) {
  if (prose->verb != "run" || !prose->commands.empty() || phrase.role != Role::object) return;
  const auto pieces = split(prose.rule->text, '`');
  for (std::size_t code = 1; code + 1 < pieces.size(); code += 2) {
    const std::string text(pieces[code]);
    if (has_text(phrase.text, text) && !text.empty() && is_lower(text.front()))
      mentions.push_back({Target::command, text, text, true});
  }
}

// To rule out `cd x && git log` is to rule out neither `cd` nor `git log`.
bool is_only_part_of_a_line(const Claim& prose, const Command& command) {
  const auto pieces = split(prose.rule->text, '`');
  for (std::size_t code = 1; code + 1 < pieces.size(); code += 2) {
    if (has_text(pieces[code], command.text) && pieces[code].find_first_of("&|;") != std::string_view::npos)
      return true;
  }
  return false;
}

}  // namespace

std::vector<Mention> mentions_in(const Claim& prose) {
  std::vector<Mention> mentions;
  for (const auto& command : prose->commands) {
    if (prose.demands() || !is_only_part_of_a_line(prose, command))
      mentions.push_back({Target::command, command.text, command.text});
  }
  for (const auto& phrase : prose->phrases) {
    add_unknown_commands(prose, phrase, mentions);
    if (phrase.role == Role::object || phrase.role == Role::means) add_tool_mentions(prose, phrase, mentions);
    if (phrase.role != Role::object && (phrase.role != Role::place || prose->verb != "modify")) continue;
    for (const auto& name : phrase.names) add_path_mentions(prose, name, mentions);
  }
  return mentions;
}

}  // namespace rcg::detect
