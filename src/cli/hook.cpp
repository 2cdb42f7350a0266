#include <fmt/format.h>

#include <memory>

#include "cli/agent_hook.hpp"
#include "cli/commands.hpp"
#include "cli/judge_options.hpp"
#include "cli/options.hpp"
#include "cli/output.hpp"
#include "cli/setting_up.hpp"
#include "cli/surroundings.hpp"
#include "rcg/config/limits.hpp"
#include "rcg/config/policy.hpp"
#include "rcg/process/background.hpp"
#include "rcg/process/leave_to_exit.hpp"
#include "rcg/repo/hook_context.hpp"
#include "rcg/report/commit.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/escape.hpp"
#include "rcg/support/text.hpp"

namespace rcg::cli {
namespace {

constexpr std::string_view kMendTheFile =
    "\nrcg stopped this commit. Mend the file and `git add` it, or skip the check once: git commit --no-verify\n";

constexpr std::string_view kHaveItRead =
    "\nrcg stopped this commit. Have the change read (`rcg review next --staged`) and `git add .rcg/review`, or skip "
    "the check once: git commit --no-verify\n";
// Someone is waiting at the terminal.
constexpr std::size_t kSecondsForJudge = 120;

struct HookOptions {
  std::string action;
  bool notes = false;
  bool strict = false;
  CommonOptions common;
};

std::string ways_out(const results::DiffResult& result, const std::optional<std::string>& reviewer) {
  std::vector<std::string> ids;
  for (const diff::FindingChange& change : result.diff.introduced) {
    const Finding& finding = result.head.snapshot.findings[change.finding];
    if (finding.blocking) ids.push_back(finding.id);
  }
  const bool is_unread = std::ranges::count(result.diagnostics, "unread_rules", &Diagnostic::code) > 0;
  if (ids.empty()) return std::string(is_unread ? kHaveItRead : kMendTheFile);
  return fmt::format(
      "\nrcg stopped this commit. You can:\n"
      "  - reword or delete one of the rules, and `git add` the file\n"
      "  - keep both on purpose: rcg accept {} --reason \"...\" && git add :/{}\n"
      "  - skip the check once: git commit --no-verify\n{}",
      join(ids, " "), result.head.policy.accepted_file,
      reviewer ? fmt::format("To accept what the judge found, record it first: rcg review --staged --judge {}\n",
                             printable(*reviewer))
               : "");
}

// A judge that fails is no fault of the commit, so the commit is then checked without it, and need not have been read.
results::DiffResult judged_with(engine::Workspace& workspace, const std::optional<commands::ReviewJudge>& judge,
                                results::DiffResult offline) {
  try {
    return commands::judge_commit(workspace, judge);
  } catch (const Error& error) {
    print_message("warning",
                  fmt::format("the change was not reviewed: {}\nOnly the offline checks have run.", error.what()));
    for (Diagnostic& diagnostic : offline.diagnostics) {
      if (diagnostic.code == "unread_rules") diagnostic.level = Level::warning;
    }
    offline.status = commands::status_of_commit(offline);
    return offline;
  }
}

Exit conclude(engine::Workspace& workspace, results::DiffResult result, const CommonOptions& options,
              const std::optional<std::string>& reviewer) {
  print_store_notes(workspace);
  if (options.stats) print_work(workspace.stats());
  const bool fails = result.status == policy::Status::fail;
  if (fails) {
    print_result(report::render(result, "text", {.colour = wants_colour("auto")}) + ways_out(result, reviewer));
  } else {
    print_aside(report::note_on_commit(result, {}));
  }
  leave_to_exit(std::move(result));
  workspace.engine().leave_files_to_exit();
  return fails ? Exit::gate_failed : Exit::passed;
}

Exit gate_with_judge(const CommonOptions& options, const std::string& name, results::DiffResult offline) {
  JudgeOptions reviewer{name};
  reviewer.is_trusted = git_setting_is_on(std::string(kTrustSetting.names));
  ModelOptions models{.session = {.timeout_seconds = kSecondsForJudge, .retries = 1, .max_tokens = 0}};
  const std::optional<commands::ReviewJudge> judge = reviewer.choose(models);
  engine::Workspace workspace({}, {.agent = options.agent, .models = models.for_session()});
  return conclude(workspace, judged_with(workspace, judge, std::move(offline)), options, name);
}

Exit gate_commit(const CommonOptions& options) {
  if (commands::is_surely_harmless_commit()) {
    if (options.stats) print_work({});
    return Exit::passed;
  }
  // Only git can read all of its settings, and most users name no judge, so the checks do not wait for the answer.
  auto setting = in_background([] { return git_setting(std::string(kReviewSetting.names)); });
  engine::Workspace workspace({}, {.agent = options.agent});
  results::DiffResult result = commands::judge_commit(workspace);
  const std::optional<std::string> reviewer = setting.get();
  if (!reviewer) return conclude(workspace, std::move(result), options, reviewer);
  print_store_notes(workspace);
  return gate_with_judge(options, *reviewer, std::move(result));
}

// Otherwise a typo in the settings would turn the check off, for this commit and for all after it.
bool is_fault_of_commit(const std::exception& error) {
  if (dynamic_cast<const config::SettingsError*>(&error) == nullptr) return false;
  const auto staged = changes_since("HEAD").staged;
  return !staged || std::ranges::any_of(*staged, config::is_settings_file, &ChangedFile::path);
}

Exit run_hook(const HookOptions& options) {
  try {
    return gate_commit(options.common);
  } catch (const std::exception& error) {
    const std::string cause = fmt::format("could not check the rules: {}\n", error.what());
    if (is_fault_of_commit(error)) {
      print_message("error", cause + std::string(trim(kMendTheFile)));
      return Exit::gate_failed;
    }
    if (options.strict || git_setting_is_on(std::string(kStrictSetting.names))) {
      throw Error(cause + "The hook is strict, so the commit is stopped; `git commit --no-verify` skips the check.");
    }
    print_message("warning", cause + "The commit goes ahead; `git config rcg.strict true` would stop it.");
    return Exit::passed;
  }
}

}  // namespace

Action define_hook(Arguments& arguments) {
  const auto options = std::make_shared<HookOptions>();
  arguments.choice("ACTION", options->action, {"install", "uninstall", "run", "agent"},
                   "Add the git hooks, take them away, judge what is staged, or answer a coding agent's hook");
  arguments.flag("--notes", options->notes, "install: also keep refs/notes/rcg current after each commit");
  arguments.flag("--strict", options->strict, "run: fail if rcg cannot check, as with `git config rcg.strict true`");
  arguments.flag("--stats", options->common.stats, "run, agent: print work counters to stderr");
  options->common.declare_agent(arguments);
  arguments.examples(
      "  rcg hook install\n  rcg hook install --notes\n  rcg hook uninstall\n  rcg hook agent < payload.json");
  return [options] {
    const std::string& action = options->action;
    if (action.empty()) throw Error("say what to do: `rcg hook install`, `uninstall`, `run` or `agent`");
    if (options->strict && action == "install") throw Error("for a strict hook, run `git config rcg.strict true`");
    require_action(options->notes, "--notes", action, "install");
    require_action(options->strict, "--strict", action, "run");
    require_action(options->common.stats && action != "agent", "--stats", action, "run");
    require_action(options->common.agent.has_value(), "--agent", action, "run");
    if (action == "run") return run_hook(*options);
    if (action == "agent") return answer_agent(options->common.stats);
    const Repository repository = current_repository();
    print_steps(action == "install" ? commands::install_hooks(repository, own_program(), options->notes)
                                    : commands::uninstall_hooks(repository));
    return Exit::passed;
  };
}

}  // namespace rcg::cli
