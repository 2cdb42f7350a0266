#include <fmt/format.h>

#include <filesystem>
#include <functional>
#include <map>

#include "commands/arguments/finding_id.hpp"
#include "commands/arguments/task_context.hpp"
#include "commands/history/finding_origins.hpp"
#include "commands/history/judgements.hpp"
#include "commands/history/lineage.hpp"
#include "commands/history/provenance.hpp"
#include "commands/history/timeline.hpp"
#include "rcg/commands/history.hpp"
#include "rcg/engine/finding_id.hpp"
#include "rcg/lint/lint.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/text.hpp"

namespace rcg::commands {
namespace {

struct Blamed {
  bool is_finding = false;
  std::size_t index = 0;
};

std::vector<Blamed> rules_at_line(const Corpus& corpus, const std::string& target, const std::string& prefix) {
  const std::size_t colon = target.rfind(':');
  const double line = parse_number(target.substr(colon + 1));
  // Reports name files from the top of the work tree, and people from where they stand.
  for (const std::string& folder : {prefix, std::string()}) {
    const std::string path =
        resolved_path(corpus, (std::filesystem::path(folder) / target.substr(0, colon)).lexically_normal());
    std::vector<Blamed> found;
    for (std::size_t i = 0; i < corpus.statements.size(); ++i) {
      const Place& place = corpus.statements[i].place;
      if (place.file == path && place.line <= line && line <= place.end_line) found.push_back({false, i});
    }
    // What instructs nobody can still be stale, or have a verdict.
    const auto is_rule = [&](Blamed each) { return corpus.statements[each.index].is_rule; };
    if (std::ranges::any_of(found, is_rule)) std::erase_if(found, std::not_fn(is_rule));
    if (!found.empty()) return found;
  }
  throw Error(fmt::format("there is no rule at {}: `rcg rules` lists them", target));
}

// The sides of the finding that had this id until a reader dismissed it.
std::vector<Blamed> dismissed_as(const std::string& id, const Corpus& corpus,
                                 const std::vector<results::ReaderVerdict>& verdicts) {
  const auto blamed = [&](const Statement& side) {
    return Blamed{false,
                  static_cast<std::size_t>(std::ranges::find(corpus.statements, side) - corpus.statements.begin())};
  };
  for (const results::ReaderVerdict& verdict : verdicts) {
    for (const Statement& a : verdict.a) {
      for (const Statement& b : verdict.b) {
        if (engine::finding_id_of(a, b).starts_with(id)) return {blamed(a), blamed(b)};
      }
    }
  }
  return {};
}

// One finding, or one or more rules.
std::vector<Blamed> find_blamed(const policy::Assessment& subject, const std::vector<results::ReaderVerdict>& verdicts,
                                const std::string& target, const std::string& prefix) {
  const Snapshot& snapshot = subject.snapshot;
  if (has_text(target, ":")) return rules_at_line(snapshot.corpus, target, prefix);
  if (target.size() < kShortestId || has_text(target, ".") || has_text(target, "/"))
    throw Error("give FILE:LINE, or at least four digits of an id");
  const std::string start = typed_id(target);
  std::map<std::string, Blamed> matches;
  for (std::size_t i = 0; i < snapshot.findings.size(); ++i) {
    if (snapshot.findings[i].id.starts_with(start)) matches.try_emplace(snapshot.findings[i].id, Blamed{true, i});
  }
  for (const std::size_t i : snapshot.corpus.rules()) {
    const std::string& id = snapshot.corpus.statements[i].id;
    if (id.starts_with(start)) matches.try_emplace(id, Blamed{false, i});
  }
  if (matches.size() == 1) return {matches.begin()->second};
  if (!matches.empty()) throw Error(fmt::format("{} ids start with '{}': give more digits", matches.size(), target));
  if (std::vector<Blamed> sides = dismissed_as(start, snapshot.corpus, verdicts); !sides.empty()) return sides;
  throw Error(
      fmt::format("no finding or rule has the id '{}' ({}): `rcg check` and `rcg rules` show ids, and --rev "
                  "looks in an older commit",
                  target, subject.label));
}

// Follows one rule or finding back until no parent has it.
class Tracer {
 public:
  // `start` is the work tree, whose parent is `tip`, or else it is `tip`.
  Tracer(engine::Workspace& workspace, Timeline::Assessed start, std::optional<Commit> tip, const Progress& progress)
      : workspace_(workspace), timeline_(workspace), start_(std::move(start)), progress_(progress) {
    if (!tip) return;
    commit_count_ = timeline_.load(tip->id).size();
    first_ = start_->commit.empty() ? Commit{.parents = {tip->id}} : *tip;
  }

  // The newest first; the last is the commit that added it.
  std::vector<results::BlameResult::Event> trace(Blamed blamed) {
    std::vector<results::BlameResult::Event> events;
    Commit commit = first_;
    Timeline::Assessed state = start_;
    for (std::size_t walked = 1;; ++walked) {
      progress_(std::min(walked, commit_count_), commit_count_);
      if (const Commit* same = parent_with_same_rules(commit)) {
        commit = *same;
        continue;
      }
      const std::optional<Source> source = source_of(blamed, commit, *state);
      if (const char* kind = source ? source->origin.event : "added") {
        const Statement rule = blamed.is_finding ? Statement() : state->snapshot.corpus.statements[blamed.index];
        events.push_back({line_of(commit), kind, rule.place, rule.text});
      }
      if (!source) break;
      commit = *source->commit;
      state = source->state;
      blamed.index = source->origin.index;
    }
    if (workspace_.repository().hides_parents(commit)) boundaries_[commit.id] = commit;
    return events;
  }

  bool is_boundary(const std::string& commit) const { return boundaries_.contains(commit); }

  std::vector<Diagnostic> diagnostics() const {
    std::vector<Diagnostic> all = timeline_.diagnostics();
    for (const auto& each : boundaries_) all.push_back(shallow_boundary(each.second, "so what it has may be older"));
    return all;
  }

 private:
  struct Source {
    const Commit* commit = nullptr;
    Timeline::Assessed state;
    Lineage::Origin origin;
  };

  const Commit* parent_with_same_rules(const Commit& commit) {
    if (commit.id.empty()) return nullptr;
    for (const std::string& id : commit.parents) {
      if (timeline_.same_rules(commit, timeline_.commit(id))) return &timeline_.commit(id);
    }
    return nullptr;
  }

  // A merge did not touch what it took unchanged from any one parent.
  std::optional<Source> source_of(Blamed blamed, const Commit& commit, const policy::Assessment& state) {
    std::optional<Source> best;
    for (const std::string& id : commit.parents) {
      const Timeline::Assessed before = with_all_findings(*timeline_.at(timeline_.commit(id), state));
      const diff::Diff diff = diff::compare(before->snapshot, state.snapshot);
      workspace_.stats().rules_compared += diff.comparisons;
      const Lineage lineage{before->snapshot, state.snapshot, diff};
      const auto origin = blamed.is_finding ? lineage.of_finding(blamed.index) : lineage.of_rule(blamed.index);
      if (origin && (!best || origin->event == nullptr)) best = {&timeline_.commit(id), before, *origin};
      if (origin && origin->event == nullptr) break;
    }
    return best;
  }

  engine::Workspace& workspace_;
  Timeline timeline_;
  Timeline::Assessed start_;
  const Progress& progress_;
  Commit first_;
  std::size_t commit_count_ = 0;
  std::map<std::string, Commit> boundaries_;
};

}  // namespace

results::BlameResult blame(engine::Workspace& workspace, const BlameQuery& query, const Progress& progress) {
  const Repository& repository = workspace.repository();
  const bool of_commit = query.revision || repository.is_bare();
  const std::string revision = query.revision.value_or("HEAD");
  const std::optional<Commit> tip = of_commit ? repository.resolve(revision) : repository.head();
  const engine::Input input =
      of_commit ? workspace.input_at(*tip, revision, engine::BadSettings::use_defaults) : workspace.input({});
  policy::Assessment subject = workspace.engine().assess(input);
  lint::add_diagnostics(subject, workspace.project_of(input));
  const std::vector<results::ReaderVerdict> verdicts = Provenance(workspace, input, true).verdicts_on(subject);
  const Timeline::Assessed start = with_all_findings(subject);
  const Snapshot& snapshot = start->snapshot;
  std::vector<Blamed> blamed = find_blamed(*start, verdicts, query.target, repository.location().prefix);

  Tracer tracer(workspace, start, tip, progress);
  results::BlameResult result;
  if (tip) result.newest = line_of(*tip);
  if (const Blamed first = blamed.front(); first.is_finding) {
    result.finding = brief_of(snapshot, first.index);
    result.introduced_by = tracer.trace(first).back().commit;
    blamed = {{false, snapshot.findings[first.index].a.statement}, {false, snapshot.findings[first.index].b.statement}};
  }
  for (const Blamed each : blamed) {
    const Statement& rule = snapshot.corpus.statements[each.index];
    result.rules.push_back({rule.id, rule.place, rule.text, tracer.trace(each)});
    result.rules.back().or_earlier = tracer.is_boundary(result.rules.back().events.back().commit.id);
  }
  add_judgements(subject, verdicts, result);
  if (!result.finding) result.introduced_by = result.rules.front().events.back().commit;
  result.or_earlier = tracer.is_boundary(result.introduced_by.id);
  result.diagnostics = tracer.diagnostics();
  std::ranges::copy_if(snapshot.diagnostics, std::back_inserter(result.diagnostics), [&](const Diagnostic& diagnostic) {
    return engine::is_model_gap(diagnostic) && !contains(result.diagnostics, diagnostic);
  });
  return result;
}

}  // namespace rcg::commands
