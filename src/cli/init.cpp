#include "rcg/commands/init.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <memory>

#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "cli/output.hpp"
#include "cli/setting_up.hpp"
#include "rcg/formats/agents.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/escape.hpp"
#include "rcg/support/text.hpp"

namespace rcg::cli {
namespace {

using AgentsInUse = std::vector<commands::AgentInUse>;

struct InitOptions {
  bool yes = false;
  bool undo = false;
  bool baseline = false;
  bool notes = false;
  bool agent_hook = false;
  bool skill = false;
  bool no_hook = false;
  bool no_agent_hook = false;
  bool no_skill = false;
  bool no_workflow = false;
  std::optional<std::string> agents;
  std::optional<std::string> action;
  CommonOptions common;
};

bool user_agrees(const std::string& question, bool by_default) {
  for (std::string line;;) {
    print_result(fmt::format("{} [{}] ", printable(question), by_default ? "Y/n" : "y/N"));
    if (!std::getline(std::cin, line)) throw Error("no answer, so nothing was written; `rcg init --yes` asks nothing");
    const std::string answer = ascii_lower(trim(line));
    if (answer.empty()) return by_default;
    if (answer == "y" || answer == "yes" || answer == "n" || answer == "no") return answer.starts_with('y');
  }
}

std::string_view title_of_agent(const commands::AgentInUse& agent) { return formats::describe_agent(agent.name).title; }

AgentsInUse agents_for(const InitOptions& options, const Repository& repository, const policy::Assessment& today) {
  if (options.agents) {
    std::vector<std::string> names;
    for (const std::string_view name : split(*options.agents, ',')) names.emplace_back(trim(name));
    return commands::agents_named(names, "--agents");
  }
  if (options.common.agent) return commands::agents_named({*options.common.agent}, "--agent");
  return commands::agents_in_use(repository, today);
}

commands::Steps what_was_found(const AgentsInUse& agents, const std::string& manager) {
  std::vector<std::string> names;
  for (const commands::AgentInUse& agent : agents)
    names.push_back(fmt::format("{} ({})", title_of_agent(agent), agent.sign));
  commands::Steps steps{names.empty() ? "agents: found none; --agents names them" : "agents: " + join(names, ", ")};
  if (!manager.empty()) steps.push_back("hook manager: " + manager);
  return steps;
}

std::size_t count_blocking(const policy::Assessment& today) {
  return static_cast<std::size_t>(std::ranges::count_if(today.snapshot.findings, &Finding::blocking));
}

// Every question comes before anything is written. A flag is an answer, and without a terminal the agents' own files
// are changed only on request.
commands::InitPlan plan_for(const InitOptions& options, const AgentsInUse& agents, const policy::Assessment& today) {
  const bool asks = !options.yes && isatty(STDIN_FILENO) == 1 && isatty(STDOUT_FILENO) == 1;
  const auto wants = [&](bool is_asked_for, bool unasked, const std::string& question) {
    return is_asked_for || (asks ? user_agrees(question, true) : unasked);
  };
  commands::InitPlan plan{.sets_agents = options.agents.has_value(),
                          .notes = options.notes,
                          .program = own_program(),
                          .action = options.action.value_or(commands::default_action())};
  plan.git_hook =
      !options.no_hook && wants(options.notes, true, "Stop commits that add a contradiction, with a git hook?");
  std::vector<std::string> hosts;
  for (const commands::AgentInUse& agent : agents) {
    plan.agents.push_back(agent.name);
    if (agent.hook_file.empty()) continue;
    hosts.push_back(agent.name);
    const std::string question = fmt::format("Tell {} what its rule edits contradict, with a hook in {}?",
                                             title_of_agent(agent), agent.hook_file);
    if (!options.no_agent_hook && wants(options.agent_hook, options.yes, question))
      plan.hooked_agents.push_back(agent.name);
  }
  if (hosts.empty() && (options.agent_hook || options.skill))
    throw Error("found no agent to set up: name some of claude, codex, copilot, cursor and gemini with --agents");
  if (!hosts.empty() && !options.no_skill &&
      wants(options.skill, options.yes, "Add the skill that has an agent review all the rules?"))
    plan.skilled_agents = hosts;
  plan.workflow = !options.no_workflow &&
                  wants(options.action || plan.action.empty(), true, "Check pull requests, with a GitHub workflow?");
  plan.baseline =
      options.baseline || (asks && count_blocking(today) > 0 &&
                           user_agrees(fmt::format("Accept today's blocking findings ({}), so that `rcg check` passes?",
                                                   count_blocking(today)),
                                       false));
  if (!asks && !options.yes && !hosts.empty() && !options.agent_hook && !options.no_agent_hook)
    print_steps({"without a terminal, the agents' hook and skill are added only with --agent-hook and --skill"});
  return plan;
}

Exit print_init_report(const commands::InitReport& report) {
  print_steps(report.steps);
  for (const Diagnostic& diagnostic : report.diagnostics) print_diagnostic(diagnostic);
  for (const std::string& failure : report.failures) print_message("error", failure);
  return report.failures.empty() ? Exit::passed : Exit::trouble;
}

commands::Steps standing_of(const policy::Assessment& today) {
  commands::Steps steps{
      "", fmt::format("rule files: {}, rules: {}, blocking findings: {}", today.snapshot.corpus.files.size(),
                      today.score.rule_count, count_blocking(today))};
  if (count_blocking(today) > 0) {
    steps.emplace_back("They stop no commit. `rcg check` shows them, and `rcg init --baseline` accepts them all.");
  }
  return steps;
}

Exit run_init(const InitOptions& options) {
  if (options.undo) return print_init_report(commands::undo_set_up(current_repository()));
  engine::Workspace workspace({}, {.agent = options.common.agent});
  const Repository& repository = workspace.repository();
  // Whatever is wrong with the arguments or the settings shows before anything is written.
  if (options.action) commands::require_action_name(*options.action);
  const policy::Assessment before = workspace.assess({});
  const AgentsInUse agents = agents_for(options, repository, before);
  print_steps(what_was_found(agents, commands::hook_manager_of(repository)));

  const commands::InitPlan plan = plan_for(options, agents, before);
  const Exit exit = print_init_report(commands::set_up(workspace, plan));
  print_steps(standing_of(workspace.assess({})));
  print_store_notes(workspace);
  print_steps(
      {fmt::format("Commit the new files{}. `rcg init --undo` takes them out again.",
                   plan.git_hook ? "; git hooks are not cloned, so each clone runs `rcg hook install` once" : "")});
  return exit;
}

}  // namespace

Action define_init(Arguments& arguments) {
  const auto options = std::make_shared<InitOptions>();
  arguments.flag("-y,--yes", options->yes, "Ask nothing: add the git hook, the agent hook, the skill and the workflow");
  arguments.flag("--undo", options->undo, "Take out what `rcg init` added");
  arguments.flag("--baseline", options->baseline, "Accept today's findings, so that `rcg check` passes too");
  arguments.flag("--notes", options->notes, "Also keep refs/notes/rcg current after each commit");
  arguments.flag("--agent-hook", options->agent_hook, "Add the hook that tells an agent what its edit contradicts");
  arguments.flag("--skill", options->skill, "Add the skill that has an agent review the rules");
  arguments.flag("--no-hook", options->no_hook, "Install no git hook");
  arguments.flag("--no-agent-hook", options->no_agent_hook, "Add no hook to an agent's settings");
  arguments.flag("--no-skill", options->no_skill, "Add no skill");
  arguments.flag("--no-workflow", options->no_workflow, "Write no GitHub workflow");
  arguments.text("--agents", options->agents, "The agents that the team uses, in place of those found", "NAME,...");
  arguments.text("--action", options->action, "The Action that the workflow uses", "OWNER/REPOSITORY@REF");
  options->common.declare_agent(arguments);
  arguments.exclusive("--notes", "--no-hook");
  arguments.exclusive("--agent-hook", "--no-agent-hook");
  arguments.exclusive("--skill", "--no-skill");
  arguments.exclusive("--action", "--no-workflow");
  for (const char* other : {"--baseline", "--notes", "--agent-hook", "--skill", "--no-hook", "--no-agent-hook",
                            "--no-skill", "--no-workflow", "--agents", "--action", "--agent"})
    arguments.exclusive("--undo", other);
  arguments.examples(
      "  rcg init\n  rcg init --yes --agents claude,cursor\n  rcg init --baseline --no-workflow\n  rcg init --undo");
  return [options] { return run_init(*options); };
}

}  // namespace rcg::cli
