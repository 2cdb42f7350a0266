#include <algorithm>
#include <span>

#include "mentions/site.hpp"
#include "mentions/words.hpp"
#include "rcg/support/paths.hpp"
#include "rcg/support/pattern.hpp"

namespace rcg::mentions {
namespace {

using Words = std::span<const std::string_view>;

bool is_listed(std::string_view word, std::string_view row) { return contains(words("commands", row), word); }

std::string_view unquoted(std::string_view word) {
  const bool is_quoted = word.size() > 1 && word.front() == word.back() && has_text("\"'", word.substr(0, 1));
  return is_quoted ? word.substr(1, word.size() - 2) : word;
}

// The pieces of `text` between the separators that are not in quotes.
template <class IsSeparator>
std::vector<std::string_view> split_unquoted(std::string_view text, IsSeparator is_separator) {
  std::vector<std::string_view> pieces;
  for (std::size_t start = 0, end = 0; start < text.size(); start = ++end) {
    for (; end < text.size() && !is_separator(text[end]); ++end) {
      if (text[end] != '"' && text[end] != '\'') continue;
      if (const auto close = text.find(text[end], end + 1); close != std::string_view::npos) end = close;
    }
    if (end > start) pieces.push_back(text.substr(start, end - start));
  }
  return pieces;
}

constexpr bool ends_command(char c) { return c == ';' || c == '&' || c == '|' || c == '(' || c == ')'; }

bool is_assignment(std::string_view word) {
  const auto* const end = std::ranges::find_if_not(word, is_word_part);
  return end != word.begin() && end != word.end() && *end == '=';
}

// A runner's command, less its options.
struct Invocation {
  std::string_view program;  // as written
  std::string_view runner;
  std::vector<std::string_view> operands;
  std::vector<std::string_view> selected;  // by tox's `-e` or nox's `-s`
  std::string folder;
  std::string package;
  bool runs_elsewhere = false;
};

Invocation invocation_of(Words command, const std::string& folder) {
  Invocation call{command.front(), name_of_file(command.front()), {}, {}, folder};
  const bool is_node = call.runner == "npm" || call.runner == "pnpm" || call.runner == "yarn" || call.runner == "bun";
  for (std::size_t at = 1; at < command.size() && command[at] != "--"; ++at) {
    const std::string_view flag = command[at].substr(0, command[at].find('='));
    const auto value = [&] {
      if (flag != command[at]) return unquoted(command[at].substr(flag.size() + 1));
      return at + 1 < command.size() ? unquoted(command[++at]) : std::string_view();
    };
    if (!flag.starts_with('-')) {
      if (flag == command[at]) call.operands.push_back(command[at]);
    } else if (is_node && call.runner != "npm" && !call.operands.empty() && call.operands.back() != "run") {
      // The rest is the script's own.
      call.runs_elsewhere |= flag == "-g" || flag == "--global" || flag == "-r";
    } else if ((call.runner == "tox" && flag == "-e") ||
               (call.runner == "nox" && (flag == "-s" || flag == "--session"))) {
      call.selected = split(value(), ',');
    } else if (is_listed(flag, "flags of folder")) {
      call.folder = in_folder(call.folder, value());
    } else if (is_node && is_listed(flag, "flags of package") && (flag != "-w" || call.runner == "npm")) {
      call.package = value();
    } else if (is_listed(flag, "flags with a value")) {
      value();
    } else {
      call.runs_elsewhere |= is_listed(flag, "flags of elsewhere");
    }
  }
  if (call.runner == "yarn" && call.operands.size() > 2 && call.operands.front() == "workspace") {
    call.package = call.operands[1];
    call.operands.erase(call.operands.begin(), call.operands.begin() + 2);
  }
  return call;
}

std::string_view from_program_to(const Invocation& call, std::string_view last) {
  return {call.program.data(), offset_in(call.program, last) + last.size()};
}

Mention* add_task(const Site& site, const Invocation& call, std::string_view runner, std::string_view name) {
  static const Pattern shape(R"(\A:?[A-Za-z](?:[\w:.-]*\w)?\z)");
  static const Pattern stand_in(R"((?i)(?<![a-z])(?:foo|bar|xxx?|xyz|my|your|some|name)(?![a-z])|\A(?-i)[A-Z_]+\z)");
  if (!shape.is_in(name) || is_listed(name, "not targets")) return nullptr;
  Mention& task = site.add(Mention::Kind::task, Mention::Form::code, name, from_program_to(call, name));
  task.value = runner;
  task.package = call.package;
  if (!call.folder.empty()) task.folders = {call.folder};
  if (stand_in.is_in(name)) doubt(task);
  return &task;
}

void read_package_script(const Site& site, const Invocation& call) {
  const std::string_view first = call.operands.front();
  const bool says_run = (first == "run" || first == "run-script") && call.operands.size() > 1;
  const std::string_view name = call.operands[says_run ? 1 : 0];
  // With a package's name, `install` tells how to get some program, and not how to work here.
  const bool installs = contains(std::array{"install", "i", "ci"}, first) && call.operands.size() == 1;
  const bool runs =
      says_run || (call.runner == "npm" ? name == "test" : !contains(words("built in", call.runner), name));
  // Bun is also a runtime, and runs any project's scripts.
  if (installs || (runs && call.runner != "bun"))
    site.add(Mention::Kind::tool, Mention::Form::code, call.runner, call.program).folders = {call.folder};
  Mention* task = runs && (call.runner == "npm" || !is_listed(name, "programs")) && !has_text(name, ".")
                      ? add_task(site, call, "npm", name)
                      : nullptr;
  if (task != nullptr && call.runner != "npm" && !has_text(name, ":") && !is_listed(name, "scripts"))
    task->trait = Mention::Trait::or_program;
}

void read_tasks(const Site& site, const Invocation& call) {
  const std::string_view runner = call.runner;
  if (call.runs_elsewhere) return;
  for (const std::string_view name : call.selected) add_task(site, call, runner, name);
  if (call.operands.empty()) return;
  const std::string_view first = call.operands.front();
  if (runner == "npm" || runner == "pnpm" || runner == "yarn" || runner == "bun") {
    read_package_script(site, call);
  } else if (runner == "make" || runner == "gradle" || runner == "gradlew") {
    for (const std::string_view name : call.operands) {
      if (has_text(name, ".") || add_task(site, call, runner == "make" ? "make" : "gradle", name) == nullptr) break;
    }
  } else if (runner == "composer" && (first == "run" || first == "run-script")) {
    if (call.operands.size() > 1) add_task(site, call, runner, call.operands[1]);
  } else if (contains(std::array{"just", "task", "poe", "rake", "composer", "cargo"}, runner)) {
    if (!contains(words("built in", runner), first)) add_task(site, call, runner, first.substr(0, first.find('[')));
  }
}

void read_arguments(const Site& site, Words command, const std::string& folder) {
  for (std::size_t at = 0; at < command.size(); ++at) {
    const bool is_program = (at == 0 && has_text(command[at], "/")) ||
                            (at > 0 && is_listed(command[at - 1], "interpreters")) ||
                            (at == 2 && is_listed(command[0], "builders") && is_listed(command[1], "builders' verbs"));
    const std::string_view word = unquoted(command[at]);
    if (!has_text(word, "/") && !has_text(word, ".")) continue;
    // What a command is given is often a sample, or its output.
    Mention* path = read_path(site, word, is_program ? Mention::Form::code : Mention::Form::argument);
    if (path != nullptr && !folder.empty()) path->folders.insert(path->folders.begin(), folder);
  }
}

}  // namespace

void read_commands(const Site& site, std::string_view line, std::string& folder) {
  // After a wide gap comes a remark: "make test    unit tests".
  static const Pattern end(R"((?<=\S)\s{2,}|\s\d?>|\s(?:-|—|–|→)\s)");
  for (const std::string_view piece : split_unquoted(line, ends_command)) {
    const auto rest = end.find(piece);
    const auto all = split_unquoted(rest ? piece.substr(0, offset_in(piece, (*rest)[0])) : piece, is_space);
    Words command = all;
    read_arguments(site, command, folder);
    while (!command.empty() && (is_listed(command.front(), "prefixes") || is_assignment(command.front())))
      command = command.subspan(1);
    if (command.size() < 2) continue;
    if (command.front() == "cd") {
      folder = has_text(command[1], "..") ? "" : unquoted(command[1]);
    } else {
      read_tasks(site, invocation_of(command, folder));
    }
  }
}

}  // namespace rcg::mentions
