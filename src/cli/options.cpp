#include "cli/options.hpp"

#include <fmt/format.h>

#include <variant>

#include "cli/output.hpp"
#include "rcg/formats/agents.hpp"
#include "rcg/process/leave_to_exit.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/text.hpp"

namespace rcg::cli {

void CommonOptions::declare_format(Arguments& arguments, Formats offered) {
  std::vector<std::string> names{"text", "json"};
  if (offered == Formats::markdown_too) names.emplace_back("markdown");
  if (offered == Formats::for_ci_too) names = report::format_names();
  arguments.choice("--format", format, names, "The report's format (default: text)");
}

void CommonOptions::declare_agent(Arguments& arguments) {
  arguments.text("--agent", agent, "Only what this agent loads: " + join(formats::agent_names(), ", "), "NAME");
}

void CommonOptions::declare_all(Arguments& arguments) { arguments.flag("--all", all, "Shorten no list"); }

void CommonOptions::declare_colour(Arguments& arguments) {
  arguments.choice("--color", colour, {"auto", "always", "never"}, "auto: on a terminal, unless NO_COLOR is set");
}

void CommonOptions::declare_stats(Arguments& arguments) {
  arguments.flag("--stats", stats, "Print work counters to stderr");
}

void CommonOptions::declare_no_cache(Arguments& arguments) {
  arguments.flag("--no-cache", no_cache, "Neither read nor write the store");
}

report::Options CommonOptions::for_report() const { return {.colour = wants_colour(colour), .all = all}; }

void CommonOptions::print_answer(engine::Workspace& workspace, const std::function<std::string()>& work) const {
  std::string text;
  try {
    text = work();
  } catch (...) {
    print_store_notes(workspace);
    throw;
  }
  print_store_notes(workspace);
  if (format == "github") {
    print_verbatim(text);
  } else {
    print_result(text);
  }
  if (stats) print_work(workspace.stats());
}

void require_action(bool is_given, const std::string& option, const std::string& action, const std::string& wanted) {
  if (is_given && action != wanted) throw Error(fmt::format("{} goes with `{}`, not `{}`", option, wanted, action));
}

void print_store_notes(const engine::Workspace& workspace) {
  for (const std::string& note : workspace.notes()) print_message("note", note);
}

void print_work(const engine::Stats& stats) {
  for (const auto& [name, count] : stats.named()) print_aside(fmt::format("{}: {}\n", name, count));
}

void EngineOptions::declare_models(Arguments& arguments) {
  semantic.declare(arguments);
  models.declare(arguments);
}

void EngineOptions::declare_gate(Arguments& arguments) {
  arguments.repeated("--fail-on", fail_on, "Also fail on this check or diagnostic, or on the level reported or warning",
                     "NAME");
  arguments.repeated("--warn-on", warn_on, "Report this check or diagnostic, or the level blocking, without failing",
                     "NAME");
  arguments.repeated("--turn-off", turn_off, "Do not report this check or diagnostic", "NAME");
}

void EngineOptions::declare_with(Arguments& arguments) {
  arguments.repeated(
      "--with", outside,
      "Also read rules from outside: a shared policy, or ~ for your global files. NAME=FILE names them in "
      "reports, and constitution=FILE lets no rule outrank them",
      "FILE");
}

engine::Overrides EngineOptions::overrides() const {
  std::vector<config::GateChoice> gate;
  const auto choose = [&](const std::vector<std::string>& lists, config::Effect effect) {
    for (const std::string& list : lists) {
      for (const std::string_view name : split(list, ',')) gate.push_back({std::string(trim(name)), effect});
    }
  };
  choose(fail_on, config::Effect::fail);
  choose(warn_on, config::Effect::warn);
  choose(turn_off, config::Effect::off);
  return {.agent = agent,
          .gate = std::move(gate),
          .outside = outside,
          .audience = engine::audience_of_format(format),
          .models = models.for_session(),
          .extractor = models.extractor_name(),
          .semantic = semantic.settings(models)};
}

void EngineOptions::print_with_usage(engine::Workspace& workspace, const std::function<std::string()>& work) const {
  print_answer(workspace, [&] {
    const std::string text = work();
    return models.conclude(workspace.models().usage(), format == "json", stats).value_or(text);
  });
}

void Reporting::declare(Arguments& arguments, Formats offered) {
  declare_format(arguments, offered);
  declare_agent(arguments);
  declare_all(arguments);
  declare_colour(arguments);
  arguments.choice("--precedence", precedence, {"default", "strict"},
                   "strict: report every unranked pair of rules that can fire together (default: the setting)");
  arguments.text("--links", links,
                 "markdown: link each line as URL/COMMIT/PATH (default: ../blob, as in a comment on GitHub)", "URL");
  declare_stats(arguments);
}

Exit Reporting::answer(const engine::Location& location,
                       const std::function<results::Result(engine::Workspace&)>& question) const {
  engine::Overrides chosen = overrides();
  chosen.min_score = min_score;
  if (!precedence.empty()) chosen.strict_precedence = precedence == "strict";
  engine::Workspace workspace(location, chosen, !no_cache);
  report::Options options = for_report();
  options.root = workspace.root();
  if (links) options.links = *links;
  results::Result result;
  print_with_usage(workspace, [&] {
    result = question(workspace);
    return report::render(result, format, options);
  });
  const Exit status = std::visit([](const auto& each) { return exit_for(each); }, result);
  leave_to_exit(std::move(result));
  workspace.engine().leave_files_to_exit();
  return models.session.dry_run ? Exit::passed : status;
}

void Subject::declare_root(Arguments& arguments) {
  arguments.text("--root", path, "The corpus root, as in `rcg check DIR` (default: the whole work tree)", "DIR");
}

void Subject::declare_path(Arguments& arguments) {
  arguments.text("PATH", path, "The corpus root, or a single file (default: the whole work tree)");
}

void Subject::declare(Arguments& arguments) {
  declare_path(arguments);
  declare_state(arguments);
}

void Subject::declare_state(Arguments& arguments) {
  arguments.text("--rev", state.revision, "Read a revision, not the files on disk", "REV");
  arguments.flag("--staged", state.staged, "Read the index, not the files on disk");
  arguments.exclusive("--rev", "--staged");
}

}  // namespace rcg::cli
