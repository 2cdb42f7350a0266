#include "rcg/app/overview.hpp"

#include <algorithm>
#include <future>
#include <set>

#include "app/occasion.hpp"
#include "app/targets.hpp"
#include "app/timeline.hpp"
#include "rcg/app/explain.hpp"
#include "rcg/formats/agents.hpp"

namespace rcg::app {
namespace {

// Explaining costs in proportion to targets, agents and rules. Counts, not time, keep the page the same everywhere.
constexpr std::size_t kRulesToExplain = 50'000;
constexpr std::size_t kFewestTargets = 8;
constexpr std::size_t kMostTargets = 30;

std::optional<report::LogResult> history_up_to(Workspace& workspace, const report::Assessment& subject,
                                               const std::optional<std::string>& since, const Progress& progress) {
  if (subject.commit.empty() && !workspace.has_work_tree() && !since) return std::nullopt;
  const Repository& repository = workspace.repository();
  const std::optional<Commit> tip = subject.commit.empty() ? repository.head() : repository.resolve(subject.commit);
  if (!tip) return std::nullopt;
  report::LogResult history = log(workspace, {since ? *since + ".." + tip->id : tip->id, true}, progress);
  if (!subject.commit.empty()) return history;

  const report::DiffResult change = compare(workspace, workspace.at(*tip, "HEAD", BadSettings::use_defaults), subject);
  if (change.base.snapshot.corpus_tree != subject.snapshot.corpus_tree ||
      change.base.score.value != subject.score.value) {
    history.entries.push_back({{.subject = "Not committed yet"},
                               effect_of({std::make_shared<report::Assessment>(change.base),
                                          std::make_shared<report::Assessment>(change.head), change.diff})});
  }
  return history;
}

std::set<std::string> paths_in(Workspace& workspace, const State& state) {
  std::unique_ptr<FileSet> files;
  if (state.revision) {
    files = workspace.repository().files_at(workspace.repository().resolve(*state.revision), workspace.root());
  } else if (state.staged) {
    files = workspace.repository().staged_files(workspace.root());
  } else if (workspace.has_work_tree()) {
    files = workspace.repository().work_tree_files(workspace.root());
  } else {
    files = folder_files(workspace.root_on_disk());
  }
  // Only the names are wanted, and a file that passes the filter is hashed.
  std::set<std::string> paths;
  files->list([&](std::string_view path, EntryKind kind) {
    if (kind == EntryKind::file) paths.emplace(path);
    return false;
  });
  return paths;
}

// The whole corpus, and then what each agent has of it.
std::vector<report::Assessment> views_of(Workspace& workspace, const State& state, const report::Assessment& whole) {
  std::set<std::string> agents;
  for (const RuleFile& file : whole.snapshot.corpus.files) agents.insert(file.agents.begin(), file.agents.end());
  std::vector<report::Assessment> views{whole};
  for (const std::string& agent : formats::agent_names()) {
    if (agents.contains(agent)) views.push_back(rules(*workspace.narrowed_to(agent), state).subject);
  }
  return views;
}

report::AgentView explained(report::Assessment subject, const std::vector<std::string>& targets) {
  report::AgentView view{subject.policy.config.agent, "All agents"};
  if (!view.name.empty()) {
    view.title = formats::describe_agent(view.name).title;
    view.precedence = formats::describe_agent(view.name).precedence;
  }
  // With one reader for all targets, each rule is read once.
  const extract::FragmentReader reader(subject.policy.glossary);
  const std::vector<Finding> findings = findings_met(subject);
  for (const std::string& target : targets) {
    view.explanations.push_back(
        explain::explain(subject.snapshot.corpus, findings, work_of({target}, subject), reader));
  }
  view.corpus = std::move(subject.snapshot.corpus);
  return view;
}

}  // namespace

report::OverviewResult overview(Workspace& workspace, const OverviewRequest& request, const Progress& progress) {
  const std::string folder = (workspace.root_on_disk() / "").parent_path().filename().string();
  report::OverviewResult result{request.name.value_or(folder), check(workspace, request.state)};
  const report::Assessment& subject = result.check.subject;
  std::vector<std::string> named = request.targets;
  for (std::string& path : named) path = work_of({path}, subject).target;
  if (request.with_history) result.history = history_up_to(workspace, subject, request.since, progress);

  std::vector<report::Assessment> views = views_of(workspace, request.state, subject);
  std::size_t rule_count = 1;
  for (const report::Assessment& view : views) rule_count += view.snapshot.corpus.rules().size();
  result.targets = choose_targets(subject.snapshot, paths_in(workspace, request.state), named,
                                  std::clamp(kRulesToExplain / rule_count, kFewestTargets, kMostTargets));
  std::vector<std::future<report::AgentView>> agents;
  agents.reserve(views.size());
  for (report::Assessment& view : views) {
    agents.push_back(std::async(explained, std::move(view), std::cref(result.targets.explained)));
  }
  for (auto& agent : agents) result.agents.push_back(agent.get());
  return result;
}

}  // namespace rcg::app
