#include <fmt/format.h>

#include <algorithm>

#include "commands/editing/decision_record.hpp"
#include "commands/editing/project_files.hpp"
#include "commands/editing/rule_edit.hpp"
#include "rcg/commands/decide.hpp"
#include "rcg/commands/diff.hpp"
#include "rcg/model/location.hpp"
#include "rcg/policy/acceptance.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/paths.hpp"
#include "rcg/support/text.hpp"

namespace rcg::commands {
namespace {

void require_clear_choice(const Record& record) {
  std::string problem = record.problem;
  if (record.chosen.size() > 1) problem = "more than one option is ticked; keep one";
  if (problem.empty() && record.chosen.at(0).wording.empty() && record.chosen[0].option != Option::deprecate) {
    problem = "the ticked option needs its wording, in the code block below it";
  }
  if (record.rules[0].empty() || record.rules[1].empty())
    problem = "the code blocks under `## Rule A` and `## Rule B` must hold the two rules";
  if (!problem.empty()) throw Error(fmt::format("{}: {}", record.file, problem));
}

const Finding* finding_of(const Record& record, const policy::Assessment& subject) {
  policy::AcceptanceIndex index({record.as_acceptance()}, subject.policy.glossary);
  const std::vector<Finding>& findings = subject.snapshot.findings;
  const auto found = std::ranges::find_if(findings, [&](const Finding& finding) {
    return finding.severity != Severity::info && !index.covering(subject.snapshot.corpus, finding).empty();
  });
  return found == findings.end() ? nullptr : &*found;
}

// Gathers what the records ask for, on top of a commit.
class DecisionPlan {
 public:
  DecisionPlan(const policy::Assessment& base, std::unique_ptr<FileSet> files)
      : base_(base), corpus_(base.snapshot.corpus), files_(std::move(files)) {}

  void add(const Record& record, const Finding& finding) {
    const Decision& decision = record.chosen.front();
    changes_[record.file] = marked_as_applied(record);
    if (decision.option == Option::mark_intentional) {
      accepted_.push_back(
          policy::acceptance_of(corpus_, finding, fmt::format("{} ({})", decision.wording, record.name())));
      return;
    }
    std::vector<std::size_t> members = finding.a.members();
    std::ranges::copy(finding.b.members(), std::back_inserter(members));
    const auto named = std::ranges::find(members, record.rules.at(decision.side), [&](std::size_t rule) {
      return single_spaced(corpus_.statements[rule].text);
    });
    if (named == members.end())
      throw Error(
          fmt::format("{}: the rule to change has been reworded since; update its text in the record", record.file));
    const RuleEdit edit{decision.option == Option::deprecate ? "" : decision.wording, record.name()};
    for (const std::size_t rule : members) {
      if (corpus_.statements[rule].id != corpus_.statements[*named].id) continue;
      const RuleEdit& known = edits_.emplace(rule, edit).first->second;
      if (known.wording == edit.wording) continue;
      throw Error(fmt::format("{} and {} change the rule at {} in different ways; untick one", known.record,
                              edit.record, where(rule)));
    }
  }

  FileChanges changes() && {
    // From the last rule to the first, so that the others keep their lines.
    for (const auto& [index, edit] : edits_) {
      const Statement& rule = corpus_.statements[index];
      std::optional<std::string>& bytes = changes_[rule.place.file];
      bytes = with_rule_replaced(*corpus_.file(rule.place.file), bytes ? *bytes : read_file(*files_, rule.place.file),
                                 rule, edit.wording);
      if (!bytes)
        throw Error(fmt::format("{}: rcg cannot safely change the rule at {}; untick the option and edit it by hand",
                                edit.record, where(index)));
    }
    const std::string& list = base_.policy.accepted_file;
    if (!accepted_.empty()) changes_[list] = config::edit_accepted(read_file(*files_, list), list, accepted_);
    return std::move(changes_);
  }

 private:
  struct RuleEdit {
    std::string wording;  // empty: delete
    std::string record;
  };

  std::string where(std::size_t rule) const { return location_of(corpus_.statements[rule].place); }

  const policy::Assessment& base_;
  const Corpus& corpus_;
  std::unique_ptr<FileSet> files_;
  std::map<std::size_t, RuleEdit, std::greater<>> edits_;
  std::vector<config::Acceptance> accepted_;
  FileChanges changes_;
};

std::string decisions_message(const std::vector<Record>& records) {
  std::string message = records.size() == 1 ? fmt::format("Resolve rule conflict {}\n\n", records[0].name())
                                            : fmt::format("Resolve {} rule conflicts\n\n", records.size());
  for (const Record& record : records) {
    std::string option(name_of(record.chosen[0].option));
    std::ranges::replace(option, '_', ' ');
    message += fmt::format("{}: {}. {}\n", record.name(), option, record.chosen[0].wording);
  }
  return message;
}

}  // namespace

results::AppliedResult apply_records(engine::Workspace& workspace, const RecordsRequest& request) {
  const Repository& repository = workspace.repository();
  const Commit head = repository.resolve("HEAD");
  const policy::Assessment base = workspace.assess_at(head, "HEAD");
  const std::string folder = folder_in_project(request.folder);
  results::AppliedResult result{.folder = folder};
  DecisionPlan plan(base, repository.files_at(head, workspace.root()));
  std::vector<Record> applied;
  for (Record& record : read_records(workspace.root_on_disk(), folder)) {
    if (!record.is_open() || (record.chosen.empty() && record.problem.empty())) continue;
    require_clear_choice(record);
    const Finding* finding = finding_of(record, base);
    if (finding == nullptr) {
      result.diagnostics.push_back(
          {{record.file},
           "record_skipped",
           Level::warning,
           "HEAD does not have this conflict: it is resolved or accepted, or its rules are not committed"});
      continue;
    }
    plan.add(record, *finding);
    result.applied.push_back({record.name(), record.file, finding->id, std::string(name_of(record.chosen[0].option))});
    applied.push_back(std::move(record));
  }
  if (applied.empty()) return result;

  FileChanges changes;
  for (auto& [path, bytes] : std::move(plan).changes()) changes[in_folder(workspace.root(), path)] = std::move(bytes);
  result.branch = request.branch.value_or("rcg/" + ascii_lower(applied.front().name()));
  const Commit commit = repository.commit_on_new_branch(result.branch, head, changes, decisions_message(applied));
  result.commit = commit.id;

  // The wording is the person's own, and is committed whether or not it works.
  const results::DiffResult outcome = compare(workspace, base, workspace.assess_at(commit, result.branch));
  for (const Record& record : applied) {
    if (finding_of(record, outcome.head) == nullptr) continue;
    result.diagnostics.push_back(
        {{record.file}, "still_open", Level::warning, "the conflict is still there on the new branch"});
  }
  for (const diff::FindingChange& change : outcome.diff.introduced) {
    const Finding& finding = outcome.head.snapshot.findings[change.finding];
    if (finding.severity == Severity::info) continue;
    result.diagnostics.push_back(
        {outcome.head.snapshot.corpus.statements[finding.b.statement].place, "new_finding", Level::warning,
         fmt::format("the new wording brings finding {}; see `rcg diff HEAD...{}`", finding.id, result.branch)});
  }
  std::ranges::copy(outcome.diagnostics, std::back_inserter(result.diagnostics));
  return result;
}

}  // namespace rcg::commands
