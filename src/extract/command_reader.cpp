#include "extract/command_reader.hpp"

#include "rcg/support/text.hpp"

namespace rcg::extract {
namespace {

bool is_flag(std::string_view word) { return word.size() > 1 && word.front() == '-' && word != "--"; }

bool is_placeholder(std::string_view word) {
  return word == "--" || word == "..." || word == "\\" || word == "*" || has_text("<[{\"'$", word.substr(0, 1));
}

// Takes the words of the first command from the line. Quoted text is one word, and a comment ends the line.
void take_command(std::string_view& line, std::vector<std::string_view>& words) {
  const auto ends_command = [](char c) { return c == '&' || c == '|' || c == ';'; };
  words.clear();
  for (line = trim(line); !line.empty(); line = trim(line)) {
    if (line.front() == '#') return line.remove_prefix(line.size());
    if (ends_command(line.front())) return line.remove_prefix(1);
    std::size_t end = 0;
    for (; end < line.size() && !is_space(line[end]) && !ends_command(line[end]); ++end) {
      if (line[end] == '"' || line[end] == '\'') end = std::min(line.find(line[end], end + 1), line.size() - 1);
    }
    words.push_back(line.substr(0, end));
    line.remove_prefix(end);
  }
}

bool begins_with(std::string_view text, std::string_view word) {
  return text.front() == word.front() && text.starts_with(word);
}

bool is_instance(const Command& command, std::string_view pattern) {
  std::size_t position = 0;
  while (!pattern.empty()) {
    const std::string_view word = pattern.substr(0, pattern.find(' '));
    pattern.remove_prefix(std::min(word.size() + 1, pattern.size()));
    if (is_flag(word) ? !contains(command.flags, word)
                      : position >= command.words.size() || command.words[position++] != word) {
      return false;
    }
  }
  return true;
}

}  // namespace

CommandReader::CommandReader()
    : table_(vocabulary::table("commands")), prefixes_(vocabulary::set_of(table_["prefixes"].items("words"))) {
  for (const auto name : table_["programs"].items("words")) {
    const bool ordinary = name.starts_with('!');
    programs_[name.substr(ordinary ? 1 : 0)] = ordinary ? Program::in_code : Program::yes;
  }
}

CommandReader::Program CommandReader::program(std::string_view word) const {
  const Program* found = programs_.find(word);
  return found == nullptr ? Program::no : *found;
}

bool CommandReader::is_shell_fence(std::string_view language) const {
  return language.empty() || contains(table_["fences"].items("words"), language);
}

void CommandReader::respell(std::vector<std::string_view>& words) const {
  for (const auto& row : table_["same"].rows) {
    for (const auto spelling : row.items) {
      if (!begins_with(spelling, words.front())) continue;
      const auto old = split_words(spelling);
      if (old.size() > words.size() || !std::equal(old.begin(), old.end(), words.begin())) continue;
      const auto usual = split_words(row.key);
      words.erase(words.begin(), words.begin() + static_cast<std::ptrdiff_t>(old.size()));
      words.insert(words.begin(), usual.begin(), usual.end());
    }
  }
}

std::vector<Command> CommandReader::read(std::string_view line) const {
  std::vector<Command> commands;
  std::vector<std::string_view> words;
  words.reserve(16);
  while (!line.empty()) {
    take_command(line, words);
    add_command(words, commands);
  }
  return commands;
}

void CommandReader::add_command(std::vector<std::string_view>& words, std::vector<Command>& commands) const {
  const auto first = std::ranges::find_if(
      words, [&](std::string_view word) { return !prefixes_.contains(word) && !has_text(word, "="); });
  if (first == words.end()) return;
  const bool is_script =
      first->starts_with("./") && !first->ends_with('/') && (first + 1 != words.end() || first->ends_with(".sh"));
  if (program(*first) == Program::no && !is_script) return;
  Command command{.text = join({contains(words, "sudo") ? words.begin() : first, words.end()}, " ")};
  words.erase(words.begin(), first);
  respell(words);
  command.words.reserve(words.size());
  for (const std::string_view word : words) {
    if (is_flag(word)) {
      command.flags.emplace_back(word.substr(0, word.find('=')));
    } else if (!is_placeholder(word) && !has_text(word, "=")) {
      command.words.emplace_back(word);
    }
  }
  if (command.words.empty()) return;
  for (const auto& row : table_["opposed"].rows) {
    const auto taken = [&](std::string_view flag) { return contains(command.flags, flag); };
    if (std::ranges::none_of(row.items, taken) || !is_instance(command, row.key)) continue;
    for (const auto flag : row.items) {
      if (!taken(flag)) command.opposed.emplace_back(flag);
    }
  }
  for (const auto word : split_words(action(command))) command.act.emplace_back(word);
  command.is_incidental = std::ranges::any_of(table_["incidental"].items("words"), [&](std::string_view word) {
    return contains(command.flags, word) || (command.words.size() > 1 && command.words[1] == word);
  });
  // `npx jest` is a way to run `jest`.
  if (command.words.size() > 1 && contains(table_["launchers"].items("words"), command.words.front())) {
    commands.push_back(command);
    command.words.erase(command.words.begin());
  }
  commands.push_back(std::move(command));
}

std::string_view CommandReader::action(const Command& command) const {
  if (contains(command.flags, "--dry-run") || contains(command.flags, "--abort")) return {};
  for (const auto& row : table_["actions"].rows) {
    for (const auto pattern : row.items) {
      if (begins_with(pattern, command.words.front()) && is_instance(command, pattern)) return row.key;
    }
  }
  return {};
}

}  // namespace rcg::extract
