#include "rcg/commands/init.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "commands/hook/templates.hpp"
#include "commands/setup/agent_files.hpp"
#include "rcg/commands/decide.hpp"
#include "rcg/config/policy.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/text.hpp"

namespace rcg::commands {
namespace {

constexpr std::string_view kStarterConfig = R"(# Settings for rcg. The values in comments are the defaults.
version: 1

# Globs of rule files that rcg does not find by itself, and of those to leave out.
# include: []
# exclude: []

# `rcg check` fails under this score; 0 sets no minimum. The hook and `rcg diff` judge only what a change adds.
# min_score: 0

# What else fails the gate, what only warns, and what is off: levels, or names from `rcg checks`.
# fail_on: []
# warn_on: []
# turn_off: []
)";

constexpr std::string_view kAgentsRemark =
    "# The agents that the team uses, so that the others raise nothing. Without this, every agent counts.";

constexpr const char* kWorkflowPath = ".github/workflows/rcg.yml";

// No `paths` filter: any file can be imported, and a required check that is skipped stays pending.
constexpr std::string_view kStarterWorkflow = R"(name: Rule coherence

on:
  pull_request:
  pull_request_review:
    types: [submitted, dismissed]

permissions:
  contents: read
  pull-requests: write

jobs:
  rcg:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: {}
)";

constexpr const char* kGitHook = "the git hook";

bool project_has(const SetupEdits& edits, std::string_view path) {
  return std::filesystem::exists(std::filesystem::symlink_status(edits.root() / path));
}

void write_config(const InitPlan& plan, SetupEdits& edits) {
  for (const std::string_view path : config::config_paths) {
    if (project_has(edits, path)) return edits.say(fmt::format("kept {}", path));
  }
  std::string text(kStarterConfig);
  if (!plan.agents.empty())
    text += fmt::format("\n{}\n{}agents: [{}]\n", kAgentsRemark, plan.sets_agents ? "" : "# ", join(plan.agents, ", "));
  const std::string path(config::config_paths[0]);
  edits.attempt(path, [&] { edits.write_whole(path, text); });
}

// Whether it sets nothing, and has no comment of the user's.
bool is_starter_config(const std::string& text) {
  const std::vector<std::string_view> starter = split(kStarterConfig, '\n');
  return text.starts_with(starter.front()) && std::ranges::all_of(split(text, '\n'), [&](std::string_view line) {
           return contains(starter, line) || line == kAgentsRemark ||
                  (line.starts_with("# agents: [") && line.ends_with(']'));
         });
}

void write_workflow(const std::string& action, SetupEdits& edits) {
  if (project_has(edits, kWorkflowPath)) return edits.say(fmt::format("kept {}", kWorkflowPath));
  if (action.empty()) {
    return edits.say(
        "wrote no workflow, as this build does not know where its Action is: `rcg init --action OWNER/REPOSITORY@REF` "
        "writes one");
  }
  edits.attempt(kWorkflowPath, [&] { edits.write_whole(kWorkflowPath, fmt::format(kStarterWorkflow, action)); });
}

// With whichever Action.
bool is_starter_workflow(const std::string& text) {
  const std::vector<std::string_view> words = split_words(text);
  return !words.empty() && text == fmt::format(kStarterWorkflow, words.back());
}

void accept_baseline(engine::Workspace& workspace, SetupEdits& edits) {
  const results::AcceptResult accepted = accept(workspace, {.all = true});
  for (const config::Acceptance& entry : accepted.added) edits.note("accepted " + entry.finding);
  edits.say(accepted.added.empty()
                ? "found nothing to accept"
                : fmt::format("accepted today's findings in {}: {}", accepted.file, accepted.added.size()));
  edits.report().diagnostics = accepted.diagnostics;
}

// `rcg accept --all` gives the same reason, so only the journal tells which entries are the baseline.
void withdraw_baseline(const std::string& path, SetupEdits& edits) {
  const std::string text = edits.read_if_in_reach(path);
  if (text.empty()) return;
  std::vector<int> lines;
  for (const config::Acceptance& entry : config::parse_accepted(text, path)) {
    if (entry.reason == kBaselineReason && edits.has_noted("accepted " + entry.finding)) lines.push_back(entry.line);
  }
  if (lines.empty()) return edits.say(fmt::format("kept {}, to which `rcg init` added nothing in this clone", path));
  const std::string rest = config::edit_accepted(text, path, {}, lines);
  if (trim(rest) == trim(config::edit_accepted("", path, {})) && edits.remove(path))
    return edits.say("removed " + path);
  edits.write(path, rest);
  edits.say(fmt::format("removed the baseline from {}: {}", path, lines.size()));
}

}  // namespace

void require_action_name(const std::string& action) {
  const auto is_plain = [](char c) { return is_alnum(c) || has_text("-_./@", {&c, 1}); };
  const std::vector<std::string_view> parts = split(action, '@');
  const bool is_remote = parts.size() == 2 && has_text(parts[0], "/") && !parts[1].empty();
  if (!std::ranges::all_of(action, is_plain) || !(is_remote || action.starts_with("./"))) {
    throw Error(fmt::format("'{}' names no Action: write OWNER/REPOSITORY@REF, or ./FOLDER", action));
  }
}

std::string default_action() { return std::string(published_action()); }

InitReport set_up(engine::Workspace& workspace, const InitPlan& plan) {
  const Repository& repository = workspace.repository();
  SetupEdits edits(repository);
  write_config(plan, edits);
  if (plan.git_hook) {
    edits.attempt("the git hooks", [&] {
      const bool is_new = !has_git_hook(repository);
      edits.say(install_hooks(repository, plan.program, plan.notes));
      if (is_new) edits.note_added(kGitHook);
    });
  }
  // Before the agents' files, which git does not track yet.
  if (plan.baseline) edits.attempt("today's findings", [&] { accept_baseline(workspace, edits); });
  add_agent_hooks(plan.hooked_agents, edits);
  add_skills(plan.skilled_agents, edits);
  if (plan.workflow) write_workflow(plan.action, edits);
  edits.save_journal();
  std::vector<std::string> ignored = edits.written();
  const std::unique_ptr<FileSet> visible = repository.work_tree_files();
  std::erase_if(ignored, [&](const std::string& path) { return visible->find(path).has_value(); });
  if (!ignored.empty())
    edits.say("git ignores some of these; to share them, run: git add --force " + join(ignored, " "));
  return edits.report();
}

InitReport undo_set_up(const Repository& repository) {
  SetupEdits edits(repository);
  remove_agent_hooks(edits);
  remove_skills(edits);
  edits.remove_if_unchanged(kWorkflowPath, is_starter_workflow);
  for (const std::string_view path : config::accepted_paths)
    edits.attempt(std::string(path), [&] { withdraw_baseline(std::string(path), edits); });
  edits.remove_if_unchanged(std::string(config::config_paths[0]), is_starter_config);
  if (edits.may_have_added(kGitHook)) {
    edits.attempt("the git hooks", [&] { edits.say(uninstall_hooks(repository)); });
  } else if (has_git_hook(repository)) {
    edits.say("kept the git hook, which `rcg init` did not install; `rcg hook uninstall` removes it");
  }
  if (edits.report().failures.empty()) edits.clear_journal();
  if (edits.report().steps.empty() && edits.report().failures.empty()) edits.say("found nothing of `rcg init` to undo");
  return edits.report();
}

}  // namespace rcg::commands
