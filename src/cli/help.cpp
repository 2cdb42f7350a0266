#include "cli/help.hpp"

#include <fmt/format.h>

#include <map>
#include <set>
#include <span>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/surroundings.hpp"
#include "rcg/support/text.hpp"

namespace rcg::cli {
namespace {

constexpr const char* kFirstSteps =
    "  rcg check                 Find the conflicts in this repository\n"
    "  rcg diff main...HEAD      See which ones this branch brings\n"
    "  rcg hook install          Stop commits that add one\n";

constexpr const char* kManOpening = R"(.TH RCG 1 "" "rcg )" RCG_VERSION R"(" "User Commands"
.nh
.ad l
.SH NAME
rcg \- find contradictions in the files that instruct AI coding agents
.SH SYNOPSIS
\fBrcg\fR [\fB\-C\fR \fIDIR\fR] \fICOMMAND\fR [\fIARGUMENTS\fR]
.br
\fBrcg\fR [\fICOMMAND\fR] \fB\-\-help\fR
.br
\fBrcg \-\-version\fR
.SH DESCRIPTION
rcg reads AGENTS.md, CLAUDE.md, Cursor rules and their like at any git revision.
It tells which rules contradict each other, which change made it so, and what an agent is told for a given file.
Reports go to standard output and everything else to standard error.
)";

constexpr const char* kManClosing = R"(.SH FILES
.TP
.I .rcg/config.yaml, .rcg/accepted.yaml, .rcg/glossary.yaml
Settings, accepted findings and the project's own words. None is required.
.TP
.I rcg/store.db
The store, in git's common directory or, outside git, in the user's cache directory.
.TP
.I refs/notes/rcg
Each commit's score and findings.
.SH SEE ALSO
.BR git (1),
.BR git\-notes (1),
.BR githooks (5)
)";

std::string roff_text(std::string_view text) {
  static const std::map<char, std::string_view> escapes{{'\\', "\\e"},  {'-', "\\-"},   {'\'', "\\(aq"},
                                                        {'`', "\\(ga"}, {'~', "\\(ti"}, {'^', "\\(ha"}};
  std::string escaped = text.starts_with('.') ? "\\&" : "";
  for (const char c : text) escaped += escapes.contains(c) ? escapes.at(c) : std::string_view(&c, 1);
  return escaped;
}

std::string roff_entry(const Parameter& parameter) {
  std::vector<std::string> words;
  if (!parameter.names.empty()) words.push_back("\\fB" + roff_text(join(parameter.names, ", ")) + "\\fR");
  if (!parameter.value.empty()) words.push_back("\\fI" + roff_text(parameter.value) + "\\fR");
  return fmt::format(".TP\n{}\n{}\n", join(words, " "), roff_text(parameter.help));
}

std::string roff_keys(std::span<const config::Key> keys) {
  std::string entries;
  for (const config::Key& key : keys) {
    std::string meaning(key.meaning);
    if (!key.usual.empty()) meaning += fmt::format(" (default: {})", key.usual);
    entries += roff_entry({.names = {fmt::to_string(fmt::join(split_words(key.names), ", "))}, .help = meaning});
  }
  return entries;
}

std::string roff_command(const Usage& usage) {
  std::string synopsis = "rcg " + usage.name;
  std::string entries;
  for (const Parameter& positional : usage.positionals) {
    synopsis += fmt::format(" [{}{}]", positional.value, positional.repeats ? "..." : "");
    entries += roff_entry(positional);
  }
  std::vector<std::string> shared;
  for (const Parameter& option : usage.options) {
    if (!option.is_shared) {
      entries += roff_entry(option);
    } else {
      shared.push_back(option.names.back() + (option.choices.empty() ? "" : ' ' + option.value));
    }
  }
  return fmt::format(".SS \"{}\"\n{}.\n{}.PP\nShared options: {}.\n.PP\n.RS 4\n.EX\n{}\n.EE\n.RE\n",
                     roff_text(synopsis), roff_text(usage.summary), entries, roff_text(join(shared, ", ")),
                     roff_text(join(usage.examples, "\n")));
}

std::string man_page(const std::vector<Usage>& usages) {
  std::string page = kManOpening + fmt::format(".PP\n.EX\n{}.EE\n", roff_text(kFirstSteps));
  std::string task;
  std::set<Parameter> shared;
  for (const Usage& usage : usages) {
    if (usage.task != task) {
      task = usage.task;
      page += ".SH ";
      for (const char c : task) page += is_lower(c) ? static_cast<char>(c - 'a' + 'A') : c;
      page += '\n';
    }
    page += roff_command(usage);
    std::ranges::copy_if(usage.options, std::inserter(shared, shared.end()), &Parameter::is_shared);
  }
  page += ".SH SHARED OPTIONS\n";
  for (const Parameter& option : shared) page += roff_entry(option);
  page += ".SH EXIT STATUS\n";
  for (const auto& [status, meaning] : kExitMeanings)
    page += fmt::format(".TP\n.B {}\n{}\n", static_cast<int>(status), meaning);
  return page + fmt::format(".SH ENVIRONMENT\n{}.SH GIT SETTINGS\n{}{}", roff_keys(kEnvironment),
                            roff_keys(kGitSettings), kManClosing);
}

}  // namespace

std::string overview(const std::vector<Task>& tasks) {
  std::string text = fmt::format("{}\n\nUsage: rcg [-C DIR] COMMAND [ARGUMENTS]\n", kPurpose);
  for (const auto& [title, commands] : tasks) {
    if (*title == '\0') continue;
    text += fmt::format("\n{}:\n", title);
    for (const Command& command : commands) text += fmt::format("  {:<12}{}\n", command.name, command.summary);
  }
  std::vector<std::string> exits;
  for (const auto& [status, meaning] : kExitMeanings)
    exits.push_back(fmt::format("{} {}", static_cast<int>(status), meaning));
  return text + fmt::format(
                    "\nOptions:\n"
                    "  -C DIR      {}\n"
                    "  -h, --help  Print this, or after a command its options and examples\n"
                    "  --version   Print the version\n"
                    "\nExamples:\n{}"
                    "\nExit status: {}.\n",
                    kFolderHelp, kFirstSteps, join(exits, ", "));
}

Action define_manual(Arguments& arguments) {
  arguments.examples("  rcg manual | man -l -");
  return [] {
    print_result(man_page(all_usages()));
    return Exit::passed;
  };
}

}  // namespace rcg::cli
