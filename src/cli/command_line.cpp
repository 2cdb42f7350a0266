#include "cli/command_line.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <filesystem>
#include <map>
#include <span>

#include "cli/command_table.hpp"
#include "cli/help.hpp"
#include "cli/output.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/text.hpp"

namespace rcg::cli {
namespace {

// An option of this many commands is described once.
constexpr int kSharedFrom = 4;

void add_folder_option(CLI::App& app, std::string& folder) {
  app.add_option("-C", folder, kFolderHelp)->option_text("DIR");
}

void enter(const std::string& folder) {
  std::error_code error;
  if (!folder.empty()) std::filesystem::current_path(folder, error);
  if (error) throw Error(fmt::format("cannot enter '{}': {}", folder, error.message()));
}

Action define(CLI::App& app, const Command& command, std::string& folder) {
  CLI::App& subcommand = *app.add_subcommand(command.name, command.summary);
  Arguments arguments(subcommand);
  Action action = command.define(arguments);
  add_folder_option(subcommand, folder);
  return action;
}

Parameter parameter_of(const CLI::Option& option) {
  Parameter parameter{.value = option.get_option_text(), .help = option.get_description()};
  for (const std::string& name : option.get_snames()) parameter.names.push_back('-' + name);
  for (const std::string& name : option.get_lnames()) parameter.names.push_back("--" + name);
  if (option.get_group() != CLI::OptionDefaults().get_group()) parameter.heading = option.get_group();
  parameter.repeats = option.get_expected_max() > 1;
  if (option.get_items_expected_max() == 0) return parameter;
  if (parameter.value.empty()) parameter.value = option.get_positional() ? option.get_name() : option.get_type_name();
  // Placeholders are in capitals.
  if (!parameter.value.empty() && is_lower(parameter.value.front())) {
    for (const std::string_view choice : split(parameter.value, '|')) parameter.choices.emplace_back(choice);
  }
  return parameter;
}

Usage usage_of(const Task& task, const Command& command) {
  CLI::App app;
  std::string folder;
  const Action owner_of_values = define(app, command, folder);
  const CLI::App& subcommand = *app.get_subcommand(command.name);
  Usage usage{task.title, command.name, command.summary};
  for (const CLI::Option* option : subcommand.get_options()) {
    (option->get_positional() ? usage.positionals : usage.options).push_back(parameter_of(*option));
  }
  const std::string footer = subcommand.get_footer();
  for (const std::string_view line : split(footer, '\n')) {
    if (line.starts_with("  ")) usage.examples.emplace_back(line.substr(2));
  }
  return usage;
}

Exit parse_and_run(int argc, const char* const* argv) {
  CLI::App app(kPurpose, "rcg");
  app.set_version_flag("--version", "rcg " RCG_VERSION);
  app.require_subcommand(0, 1);
  std::string folder;
  add_folder_option(app, folder);
  const std::vector<Task> tasks = all_tasks();
  std::map<std::string, Action> actions;
  for (const Task& task : tasks) {
    for (const Command& command : task.commands) {
      // Defining options takes time, which the hook should not spend on other commands.
      if (contains(std::span(argv, argv + argc), std::string_view(command.name)))
        actions[command.name] = define(app, command, folder);
    }
  }

  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForVersion& version) {
    print_result(fmt::format("{}\n", version.what()));
    return Exit::passed;
  } catch (const CLI::Success&) {
    print_result(app.get_subcommands().empty() ? overview(tasks) : app.get_subcommands().front()->help("rcg"));
    return Exit::passed;
  } catch (const CLI::ParseError& error) {
    const auto chosen = app.get_subcommands();
    if (const auto rest = app.remaining(); chosen.empty() && !rest.empty() && !rest[0].starts_with('-')) {
      throw Error(fmt::format("unknown command '{}'; `rcg --help` lists the commands", rest[0]));
    }
    throw Error(
        fmt::format("{} (see `rcg {}--help`)", error.what(), chosen.empty() ? "" : chosen[0]->get_name() + ' '));
  }
  if (app.get_subcommands().empty()) {
    print_aside(overview(tasks));
    return Exit::trouble;
  }
  enter(folder);
  return actions.at(app.get_subcommands().front()->get_name())();
}

}  // namespace

void Arguments::flag(const std::string& names, bool& value, const std::string& help) {
  command_.add_flag(names, value, help);
}

void Arguments::text(const std::string& names, std::optional<std::string>& value, const std::string& help,
                     const std::string& placeholder) {
  const auto keep = [&value](const std::string& given) { value = given; };
  command_.add_option_function<std::string>(names, keep, help)->type_name(placeholder);
}

void Arguments::list(const std::string& names, std::vector<std::string>& values, const std::string& help) {
  command_.add_option(names, values, help)->type_name("");
}

void Arguments::choice(const std::string& names, std::string& value, const std::vector<std::string>& choices,
                       const std::string& help) {
  command_.add_option(names, value, help)
      ->check(CLI::IsMember(choices))
      ->take_last()
      ->option_text(fmt::to_string(fmt::join(choices, "|")));
}

void Arguments::fraction(const std::string& names, std::optional<double>& value, const std::string& help) {
  const auto keep = [&value, names](const double& given) {
    const bool in_range = given >= 0 && given <= 1;  // false for NaN, which CLI::Range lets through
    if (!in_range) throw CLI::ValidationError(names, "must be between 0 and 1");
    value = given;
  };
  command_.add_option_function<double>(names, keep, help)->option_text("0..1");
}

void Arguments::positive(const std::string& names, std::optional<double>& value, const std::string& help,
                         const std::string& placeholder) {
  const auto keep = [&value, names](const double& given) {
    const bool in_range = given > 0 && given <= 1e9;
    if (!in_range) throw CLI::ValidationError(names, "must be above 0, and at most a billion");
    value = given;
  };
  command_.add_option_function<double>(names, keep, help)->option_text(placeholder);
}

void Arguments::bounded(const std::string& names, std::size_t& value, std::size_t least, std::size_t most,
                        const std::string& help, const std::string& placeholder) {
  command_.add_option(names, value, help)->check(CLI::Range(least, most))->take_last()->option_text(placeholder);
}

void Arguments::repeated(const std::string& names, std::vector<std::string>& values, const std::string& help,
                         const std::string& placeholder) {
  command_.add_option(names, values, help)->allow_extra_args(false)->option_text(placeholder);
}

void Arguments::under_heading(const std::string& heading, const std::function<void()>& declare) {
  const std::string usual = command_.option_defaults()->get_group();
  command_.option_defaults()->group(heading);
  declare();
  command_.option_defaults()->group(usual);
}

void Arguments::exclusive(const std::string& name, const std::string& other) {
  command_.get_option(name)->excludes(other);
}

void Arguments::examples(const std::string& lines) { command_.footer("Examples:\n" + lines); }

std::vector<Usage> all_usages() {
  std::vector<Usage> usages;
  for (const Task& task : all_tasks()) {
    if (*task.title == '\0') continue;
    for (const Command& command : task.commands) usages.push_back(usage_of(task, command));
  }
  std::map<Parameter, int> uses;
  for (const Usage& usage : usages) {
    for (const Parameter& option : usage.options) ++uses[option];
  }
  for (Usage& usage : usages) {
    for (Parameter& option : usage.options) option.is_shared = uses.at(option) >= kSharedFrom;
  }
  return usages;
}

Exit run(int argc, const char* const* argv) {
  try {
    return parse_and_run(argc, argv);
  } catch (const std::exception& error) {
    print_message("error", error.what());
    return Exit::trouble;
  }
}

}  // namespace rcg::cli
