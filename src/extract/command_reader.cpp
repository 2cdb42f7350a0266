#include "extract/command_reader.hpp"

#include "rcg/support/text.hpp"

namespace rcg::extract {
namespace {

bool is_flag(std::string_view word) { return word.size() > 1 && word.front() == '-' && word != "--"; }

bool is_placeholder(std::string_view word) {
  return word == "--" || word == "..." || word == "\\" || word == "*" || has_text("<[{\"'$", word.substr(0, 1));
}

// Splits at `&&`, `||`, `;` and `|`, keeps quoted text as one word, and drops a trailing comment.
std::vector<std::vector<std::string>> split_pipeline(std::string_view line) {
  std::vector<std::vector<std::string>> parts(1);
  std::string word;
  char quote = 0;
  const auto end_word = [&] {
    if (!word.empty()) parts.back().push_back(std::move(word));
    word.clear();
  };
  for (const char c : line) {
    if (quote != 0) {
      word += c;
      if (c == quote) quote = 0;
    } else if (c == '#' && word.empty()) {
      break;
    } else if (is_space(c)) {
      end_word();
    } else if (c == '&' || c == '|' || c == ';') {
      end_word();
      parts.emplace_back();
    } else {
      word += c;
      if (c == '"' || c == '\'') quote = c;
    }
  }
  end_word();
  return parts;
}

bool is_instance(const Command& command, std::string_view pattern) {
  std::size_t position = 0;
  for (const auto word : split_words(pattern)) {
    if (is_flag(word) ? !contains(command.flags, word)
                      : position >= command.words.size() || command.words[position++] != word) {
      return false;
    }
  }
  return true;
}

}  // namespace

CommandReader::CommandReader() : table_(vocabulary::table("commands")) {
  for (const auto name : table_["programs"].items("words")) {
    const bool ordinary = name.starts_with('!');
    programs_[name.substr(ordinary ? 1 : 0)] = ordinary ? Program::in_code : Program::yes;
  }
}

CommandReader::Program CommandReader::program(std::string_view word) const {
  const auto found = programs_.find(word);
  return found == programs_.end() ? Program::no : found->second;
}

bool CommandReader::is_shell_fence(std::string_view language) const {
  return language.empty() || contains(table_["fences"].items("words"), language);
}

void CommandReader::respell(std::vector<std::string>& words) const {
  for (const auto& row : table_["same"].rows) {
    for (const auto spelling : row.items) {
      if (!spelling.starts_with(words.front())) continue;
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
  for (auto& words : split_pipeline(line)) {
    const bool as_root = contains(words, "sudo") && words.size() > 1;
    const auto written = join(words, " ");
    words.erase(words.begin(), std::find_if(words.begin(), words.end(), [&](const std::string& word) {
                  return !contains(table_["prefixes"].items("words"), word) && !has_text(word, "=");
                }));
    if (words.empty()) continue;
    Command command{.text = as_root ? written : join(words, " ")};
    const bool script = words.front().starts_with("./") && !words.front().ends_with('/');

    if (program(words.front()) == Program::no && !(script && (words.size() > 1 || words.front().ends_with(".sh"))))
      continue;
    respell(words);
    for (const auto& word : words) {
      if (is_flag(word)) {
        command.flags.push_back(word.substr(0, word.find('=')));
      } else if (!is_placeholder(word) && !has_text(word, "=")) {
        command.words.push_back(word);
      }
    }
    if (command.words.empty()) continue;
    for (const auto& row : table_["opposed"].rows) {
      const auto taken = [&](std::string_view flag) { return contains(command.flags, flag); };
      if (!is_instance(command, row.key) || std::none_of(row.items.begin(), row.items.end(), taken)) continue;
      for (const auto flag : row.items) {
        if (!taken(flag)) command.opposed.emplace_back(flag);
      }
    }
    for (const auto word : split_words(action(command))) command.act.emplace_back(word);
    command.is_incidental = std::ranges::any_of(table_["incidental"].items("words"), [&](std::string_view word) {
      return contains(command.flags, word) || (command.words.size() > 1 && command.words[1] == word);
    });
    commands.push_back(command);
    // `npx jest` is a way to run `jest`.
    if (command.words.size() > 1 && contains(table_["launchers"].items("words"), command.words.front())) {
      command.words.erase(command.words.begin());
      commands.push_back(std::move(command));
    }
  }
  return commands;
}

std::string_view CommandReader::action(const Command& command) const {
  if (contains(command.flags, "--dry-run") || contains(command.flags, "--abort")) return {};
  for (const auto& row : table_["actions"].rows) {
    for (const auto pattern : row.items) {
      if (pattern.starts_with(command.words.front()) && is_instance(command, pattern)) return row.key;
    }
  }
  return {};
}

}  // namespace rcg::extract
