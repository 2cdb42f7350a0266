#include "cli/command_line.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <filesystem>
#include <map>

#include "cli/output.hpp"
#include "rcg/support/error.hpp"

namespace rcg::cli {
namespace {

void add_folder_option(CLI::App& app, std::string& folder) {
  app.add_option("-C", folder, "Run as if started in DIR")->option_text("DIR");
}

void enter(const std::string& folder) {
  std::error_code error;
  if (!folder.empty()) std::filesystem::current_path(folder, error);
  if (error) throw Error(fmt::format("cannot enter '{}': {}", folder, error.message()));
}

Exit parse_and_run(const std::vector<Command>& commands, int argc, const char* const* argv) {
  CLI::App app("Finds contradictions in the files that instruct AI coding agents.", "rcg");
  app.set_version_flag("--version", "rcg " RCG_VERSION);
  app.require_subcommand(0, 1);
  std::string folder;
  add_folder_option(app, folder);
  std::map<const CLI::App*, Action> actions;
  for (const Command& command : commands) {
    CLI::App* subcommand = app.add_subcommand(command.name, command.summary);
    if (*command.summary == '\0') subcommand->group("");
    Arguments arguments(*subcommand);
    actions[subcommand] = command.define(arguments);
    add_folder_option(*subcommand, folder);
  }
  app.footer("Exit status: 0 passed, 1 the gate failed, 2 rcg could not do the job.");

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& help_or_version) {
    app.exit(help_or_version);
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
    print_aside(app.help());
    return Exit::trouble;
  }
  enter(folder);
  return actions.at(app.get_subcommands().front())();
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

void Arguments::exclusive(const std::string& name, const std::string& other) {
  command_.get_option(name)->excludes(other);
}

void Arguments::examples(const std::string& lines) { command_.footer("Examples:\n" + lines); }

Exit run(const std::vector<Command>& commands, int argc, const char* const* argv) {
  try {
    return parse_and_run(commands, argc, argv);
  } catch (const std::exception& error) {
    print_message("error", error.what());
    return Exit::trouble;
  }
}

}  // namespace rcg::cli
