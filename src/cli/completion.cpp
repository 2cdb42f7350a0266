#include <fmt/format.h>

#include <memory>

#include "cli/command_table.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/text.hpp"

namespace rcg::cli {
namespace {

enum class Offer { nothing, choices, files, folders, revisions };

Offer offer_for(const Parameter& parameter) {
  const std::string& value = parameter.value;
  if (!parameter.choices.empty()) return Offer::choices;
  if (value == "DIR") return Offer::folders;
  if (value == "REV" || value == "RANGE" || value == "B") return Offer::revisions;
  const bool is_prose = value == "TEXT" || value == "SQL" || value == "ID";
  return has_text(value, "FILE") || (parameter.names.empty() && !is_prose) ? Offer::files : Offer::nothing;
}

std::string with_backslashes(std::string_view text, std::string_view special) {
  std::string escaped;
  for (const char c : text) escaped.append(special.find(c) == std::string_view::npos ? "" : "\\").push_back(c);
  return escaped;
}

constexpr const char* kListRevisions =
    "git for-each-ref --format='%(refname:short)' refs/heads refs/tags refs/remotes 2>/dev/null";

// Ref names come from other people, so they are never given to `compgen -W`, which expands its words.
constexpr const char* kBashHelpers = R"sh(
_rcg_words() { mapfile -t COMPREPLY < <(compgen -W "$1" -- "$word"); }

_rcg_paths() {
  compopt -o filenames
  mapfile -t COMPREPLY < <(compgen "$1" -- "$word")
}

_rcg_revisions() {
  local ref start=
  [[ $word == *..* ]] && start=${word%..*}..
  while read -r ref; do
    [[ $start$ref == "$word"* ]] && COMPREPLY+=("$(printf %q "$start$ref")")
  done < <(echo HEAD; _rcg_refs)
}

_rcg() {
  local word=$2 previous=$3 command='' i
  COMPREPLY=()
  # Bash splits --option=value in three.
  [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
  [[ $word == = ]] && word=
  for ((i = 1; i < COMP_CWORD; i++)); do
    case ${COMP_WORDS[i]} in
      -C) i=$((i + 1)) ;;
      -*) ;;
      *) command=${COMP_WORDS[i]} && break ;;
    esac
  done
  case "$command $previous" in
    ' -C') _rcg_paths -d; return ;;
)sh";

std::string bash_offer(const Parameter& parameter) {
  switch (offer_for(parameter)) {
    case Offer::choices:
      return fmt::format("_rcg_words '{}'", join(parameter.choices, " "));
    case Offer::files:
      return "_rcg_paths -f";
    case Offer::folders:
      return "_rcg_paths -d";
    case Offer::revisions:
      return "_rcg_revisions";
    case Offer::nothing:
      break;
  }
  return ":";
}

std::string bash_positionals(const Usage& usage) {
  if (usage.positionals.empty()) return ":";
  const Parameter& first = usage.positionals.front();
  if (first.choices.empty()) return bash_offer(first);
  return fmt::format("case \" ${{COMP_WORDS[*]:i+1:COMP_CWORD-i-1}} \" in *' {} '*) {} ;; *) {} ;; esac",
                     join(first.choices, " '* | *' "),
                     usage.positionals.size() > 1 ? bash_offer(usage.positionals.back()) : ":", bash_offer(first));
}

std::string bash_script(const std::vector<Usage>& usages) {
  std::string values;
  std::string words;
  std::vector<std::string> commands;
  for (const Usage& usage : usages) {
    commands.push_back(usage.name);
    std::vector<std::string> names;
    for (const Parameter& option : usage.options) {
      for (const std::string& name : option.names) {
        names.push_back(name);
        if (!option.value.empty())
          values += fmt::format("    '{} {}') {}; return ;;\n", usage.name, name, bash_offer(option));
      }
    }
    words += fmt::format("    '{0} -'*) _rcg_words '{1}' ;;\n    '{0} '*) {2} ;;\n", usage.name, join(names, " "),
                         bash_positionals(usage));
  }
  return fmt::format(
      "# shellcheck shell=bash\n_rcg_refs() {{ {}; }}\n{}{}  esac\n  case \"$command $word\" in\n"
      "    ' -'*) _rcg_words '-C --help --version' ;;\n    ' '*) _rcg_words '{}' ;;\n{}  esac\n}}\n\n"
      "complete -F _rcg rcg\n",
      kListRevisions, kBashHelpers, values, join(commands, " "), words);
}

std::string zsh_quoted(std::string_view text) {
  std::string quoted = "'";
  for (const char c : text) quoted += c == '\'' ? std::string_view("'\\''") : std::string_view(&c, 1);
  return quoted + '\'';
}

std::string zsh_value(const Parameter& parameter) {
  const std::string message = ':' + with_backslashes(parameter.value, ":") + ':';
  switch (offer_for(parameter)) {
    case Offer::choices:
      return message + '(' + join(parameter.choices, " ") + ')';
    case Offer::files:
      return message + "_files";
    case Offer::folders:
      return message + "_files -/";
    case Offer::revisions:
      return message + "_rcg_revisions";
    case Offer::nothing:
      break;
  }
  return message + ' ';
}

std::string zsh_case(const Usage& usage) {
  std::vector<std::string> specs;
  for (const Parameter& option : usage.options) {
    const bool has_value = !option.value.empty();
    for (const std::string& name : option.names) {
      const char* joint = name.starts_with("--") ? "=" : "+";
      specs.push_back(
          zsh_quoted(fmt::format("{}{}{}[{}]{}", option.repeats ? "*" : "", name, has_value ? joint : "",
                                 with_backslashes(option.help, "\\[]:"), has_value ? zsh_value(option) : "")));
    }
  }
  for (const Parameter& positional : usage.positionals) {
    specs.push_back(zsh_quoted((positional.repeats ? "*" : "") + zsh_value(positional)));
  }
  return fmt::format("    {})\n      _arguments -S \\\n        {} ;;\n", usage.name, join(specs, " \\\n        "));
}

constexpr const char* kZshScript = R"sh(#compdef rcg

_rcg_revisions() {{
  compset -P '*..'
  compadd -- HEAD ${{(f)"$({0})"}}
}}

_rcg() {{
  local curcontext=$curcontext state state_descr line
  local -A opt_args
  local -a subcommands=({1})
  _arguments -C '-C+[{2}]:DIR:_files -/' '(- *)--help[List the commands]' '(- *)--version[Print the version]' \
    '(-):command:->command' '(-)*::argument:->argument' && return
  if [[ $state == command ]]; then
    _describe command subcommands
    return
  fi
  case $words[1] in
{3}  esac
}}

if [[ $zsh_eval_context[-1] == loadautofunc ]]; then _rcg "$@"; else compdef _rcg rcg; fi
)sh";

std::string zsh_script(const std::vector<Usage>& usages) {
  std::string commands;
  std::string cases;
  for (const Usage& usage : usages) {
    commands += "\n    " + zsh_quoted(usage.name + ':' + usage.summary);
    cases += zsh_case(usage);
  }
  return fmt::format(kZshScript, kListRevisions, commands, kFolderHelp, cases);
}

constexpr const char* kFishOpening = R"sh(function __rcg_command
    set -l words (commandline -opc)[2..]
    while contains -- "$words[1]" -C
        set words $words[3..]
    end
    test "$words[1]" = "$argv[1]"
end

function __rcg_revisions
    set -l start (string match -r -- '.*\.\.' (commandline -ct))
    string join \n -- "$start"HEAD "$start"({})
end

complete -c rcg -f
complete -c rcg -n __rcg_command -s C -x -a '(__fish_complete_directories)' -d '{}'
complete -c rcg -n __rcg_command -l help -d 'List the commands'
complete -c rcg -n __rcg_command -l version -d 'Print the version'
)sh";

std::string fish_quoted(std::string_view text) { return '\'' + with_backslashes(text, "\\'") + '\''; }

std::string fish_offer(const Parameter& parameter) {
  switch (offer_for(parameter)) {
    case Offer::choices:
      return "-f -a " + fish_quoted(join(parameter.choices, " "));
    case Offer::files:
      return "-F";
    case Offer::folders:
      return "-f -a '(__fish_complete_directories)'";
    case Offer::revisions:
      return "-f -a '(__rcg_revisions)'";
    case Offer::nothing:
      break;
  }
  return "-f";
}

std::string fish_script(const std::vector<Usage>& usages) {
  std::string script = fmt::format(kFishOpening, kListRevisions, kFolderHelp);
  for (const Usage& usage : usages) {
    script += fmt::format("\ncomplete -c rcg -n __rcg_command -a {} -d {}\n", usage.name, fish_quoted(usage.summary));
    for (const Parameter& option : usage.options) {
      script += fmt::format("complete -c rcg -n '__rcg_command {}'", usage.name);
      for (const std::string& name : option.names) {
        script += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
      }
      if (!option.value.empty()) script += " -r " + fish_offer(option);
      script += " -d " + fish_quoted(option.help) + '\n';
    }
    for (const Parameter& positional : usage.positionals) {
      const std::vector<std::string>& actions = usage.positionals.front().choices;
      std::string when;
      if (!actions.empty()) {
        when = fmt::format("; and {}__fish_seen_subcommand_from {}", positional.choices.empty() ? "" : "not ",
                           join(actions, " "));
      }
      script += fmt::format("complete -c rcg -n '__rcg_command {}{}' {}\n", usage.name, when, fish_offer(positional));
    }
  }
  return script;
}

}  // namespace

Action define_completion(Arguments& arguments) {
  const auto shell = std::make_shared<std::string>();
  arguments.choice("SHELL", *shell, {"bash", "zsh", "fish"}, "The shell to print the script for");
  arguments.examples("  source <(rcg completion bash)\n  rcg completion fish > ~/.config/fish/completions/rcg.fish");
  return [shell] {
    if (shell->empty()) throw Error("name the shell: `rcg completion bash`, `zsh` or `fish`");
    const auto script = *shell == "bash" ? bash_script : (*shell == "zsh" ? zsh_script : fish_script);
    print_verbatim(script(all_usages()));
    return Exit::passed;
  };
}

}  // namespace rcg::cli
