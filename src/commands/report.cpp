#include "rcg/commands/report.hpp"

#include <algorithm>
#include <future>
#include <set>

#include "commands/arguments/task_context.hpp"
#include "commands/history/finding_origins.hpp"
#include "commands/history/provenance.hpp"
#include "commands/overview/explorer_targets.hpp"
#include "commands/quoting/stale_statement.hpp"
#include "rcg/commands/check.hpp"
#include "rcg/commands/diff.hpp"
#include "rcg/commands/explain.hpp"
#include "rcg/formats/agents.hpp"
#include "rcg/process/background.hpp"

namespace rcg::commands {
namespace {

// Explaining costs in proportion to targets, agents and rules. Counts, not time, keep the page the same everywhere.
constexpr std::size_t kRulesToExplain = 50'000;
constexpr std::size_t kFewestTargets = 8;
constexpr std::size_t kMostTargets = 30;

std::optional<results::LogResult> history_up_to(engine::Workspace& workspace, const policy::Assessment& subject,
                                                const std::optional<std::string>& since, const Progress& progress) {
  if (subject.commit.empty() && !workspace.has_work_tree() && !since) return std::nullopt;
  const Repository& repository = workspace.repository();
  const std::optional<Commit> tip = subject.commit.empty() ? repository.head() : repository.resolve(subject.commit);
  if (!tip) return std::nullopt;
  results::LogResult history = log(workspace, {since ? *since + ".." + tip->id : tip->id, true}, progress);
  if (!subject.commit.empty()) return history;

  const results::DiffResult change =
      compare(workspace, workspace.assess_at(*tip, "HEAD", engine::BadSettings::use_defaults), subject);
  if (change.base.snapshot.corpus_tree != subject.snapshot.corpus_tree ||
      change.base.score.value != subject.score.value) {
    history.entries.push_back({{.subject = "Not committed yet"},
                               effect_of({std::make_shared<policy::Assessment>(change.base),
                                          std::make_shared<policy::Assessment>(change.head), change.diff})});
  }
  return history;
}

std::set<std::string> paths_in(FileSet& files) {
  // Only the names are wanted, and a file that passes the filter is hashed.
  std::set<std::string> paths;
  files.list([&](std::string_view path, EntryKind kind) {
    if (kind == EntryKind::file) paths.emplace(path);
    return false;
  });
  return paths;
}

// The whole corpus, and then what each agent has of it.
std::vector<policy::Assessment> views_of(engine::Workspace& workspace, engine::Input input,
                                         const policy::Assessment& whole) {
  std::set<std::string> agents;
  for (const RuleFile& file : whole.snapshot.corpus.files) agents.insert(file.agents.begin(), file.agents.end());
  std::vector<policy::Assessment> views{whole};
  for (const std::string& agent : formats::agent_names()) {
    input.agent = agent;
    if (agents.contains(agent)) views.push_back(workspace.engine().assess(input));
  }
  return views;
}

results::AgentView explained(policy::Assessment subject, const std::vector<std::string>& targets) {
  results::AgentView view{subject.policy.config.agent, "All agents"};
  if (!view.name.empty()) {
    view.title = formats::describe_agent(view.name).title;
    view.precedence = formats::describe_agent(view.name).precedence;
  }
  const extract::Extractor reader(subject.policy.glossary);
  const std::vector<Finding> findings = findings_for_agents(subject);
  for (const std::string& target : targets) {
    view.explanations.push_back(
        explain::explain(subject.snapshot.corpus, findings, work_of({target}, subject), reader));
  }
  view.corpus = std::move(subject.snapshot.corpus);
  return view;
}

// Only the statements that the page quotes are looked up.
void add_writings(Provenance& provenance, results::OverviewResult& result) {
  const auto add = [&](const Statement& statement) {
    const std::pair key(statement.place, statement.column);
    if (result.writings.contains(key)) return;
    if (const auto commit = provenance.writing_of(statement)) result.writings.emplace(key, *commit);
  };
  const Corpus& corpus = result.check.subject.snapshot.corpus;
  for (const Finding& finding : result.check.subject.all_findings()) {
    for (const Side* side : {&finding.a, &finding.b}) add(corpus.statements[side->statement]);
  }
  for (const auto& [stale, statement] : result.stale_statements) add(corpus.statements[statement]);
  for (const results::ReaderVerdict& verdict : result.verdicts) {
    for (const auto* side : {&verdict.a, &verdict.b}) add(side->front());
  }
  std::set<std::size_t> explained;
  for (const explain::Explanation& explanation : result.agents.front().explanations) {
    for (const explain::Firing& firing : explanation.rules) explained.insert(firing.rule);
    for (const explain::SetAside& aside : explanation.set_aside) explained.insert(aside.rule);
  }
  for (const std::size_t rule : explained) add(corpus.statements[rule]);
}

void add_provenance(engine::Workspace& workspace, const engine::Input& input, results::OverviewResult& result) {
  const policy::Assessment& subject = result.check.subject;
  Provenance provenance(workspace, input, result.history.has_value());
  result.verdicts = provenance.verdicts_on(subject);
  for (const Diagnostic& each : subject.snapshot.diagnostics) {
    if (each.kind.empty()) continue;
    if (const auto statement = statement_of(each, subject.snapshot.corpus)) result.stale_statements[each] = *statement;
  }
  if (!result.history) return;
  result.newest = line_of(workspace.repository().resolve(subject.commit.empty() ? "HEAD" : subject.commit));
  for (const auto& [finding, entry] : origins_of(workspace, subject, *result.history)) {
    const results::CommitLine& commit = result.history->entries[entry].commit;
    // The oldest commit of a shallow clone only seems to add what it has.
    if (commit.id.empty() || !workspace.repository().hides_parents(workspace.repository().resolve(commit.id)))
      result.origins[finding] = commit;
  }
  add_writings(provenance, result);
}

}  // namespace

results::OverviewResult overview(engine::Workspace& workspace, const OverviewRequest& request,
                                 const Progress& progress) {
  const std::string folder = (workspace.root_on_disk() / "").parent_path().filename().string();
  results::OverviewResult result{request.name.value_or(folder), check(workspace, request.state)};
  const policy::Assessment& subject = result.check.subject;
  std::vector<std::string> named = request.targets;
  for (std::string& path : named) path = work_of({path}, subject).target;
  if (request.with_history) result.history = history_up_to(workspace, subject, request.since, progress);

  const engine::Input input = workspace.input(request.state);
  std::vector<policy::Assessment> views = views_of(workspace, input, subject);
  std::size_t rule_count = 1;
  for (const policy::Assessment& view : views) rule_count += view.snapshot.corpus.rules().size();
  result.targets = choose_targets(subject.snapshot, paths_in(*input.files), named,
                                  std::clamp(kRulesToExplain / rule_count, kFewestTargets, kMostTargets));
  std::vector<std::future<results::AgentView>> agents;
  agents.reserve(views.size());
  for (policy::Assessment& view : views) {
    agents.push_back(in_background([view = std::move(view), &targets = result.targets.explained]() mutable {
      return explained(std::move(view), targets);
    }));
  }
  for (auto& agent : agents) result.agents.push_back(agent.get());
  result.loading = commands::agents(workspace, request.state);
  add_provenance(workspace, input, result);
  return result;
}

}  // namespace rcg::commands
