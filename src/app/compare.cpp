#include <fmt/format.h>

#include <set>
#include <tuple>

#include "app/content.hpp"
#include "app/gate.hpp"
#include "app/range.hpp"
#include "app/self_excuse.hpp"
#include "app/semantic_pass.hpp"
#include "app/trial_merge.hpp"
#include "rcg/app/use_cases.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/text.hpp"

namespace rcg::app {
namespace {

report::Assessment base_at(Workspace& workspace, const Commit& commit, const std::string& label) {
  // Or no change that repairs the configuration could ever pass.
  return workspace.at(commit, label, BadSettings::use_defaults);
}

report::Assessment merge_base_of(Workspace& workspace, const std::string& from, const std::string& to) {
  const Commit commit = workspace.repository().merge_base(from, to);
  return base_at(workspace, commit, fmt::format("{:.10} (merge base with {})", commit.id, from));
}

report::DiffResult between_commits(Workspace& workspace, const Range& range) {
  const Repository& repository = workspace.repository();
  const Commit from = repository.resolve(range.from);
  const Commit to = repository.resolve(range.to);
  if (range.from_merge_base) return {merge_base_of(workspace, range.from, range.to), workspace.at(to, range.to)};
  report::DiffResult result{base_at(workspace, from, range.from), workspace.at(to, range.to)};
  if (!repository.is_ancestor(from.id, to.id)) {
    result.diagnostics.push_back(
        {{},
         "not_an_ancestor",
         Level::note,
         fmt::format("{0} is not an ancestor of {1}, so what {0} gained since they parted shows here as undone. "
                     "`rcg diff {0}...{1}` shows only what {1} did",
                     range.from, range.to)});
  }
  return result;
}

report::DiffResult with_uncommitted(Workspace& workspace, const Comparison& comparison) {
  const Repository& repository = workspace.repository();
  report::DiffResult result;
  if (comparison.range) {
    result.base = base_at(workspace, repository.resolve(*comparison.range), *comparison.range);
  } else if (const std::optional<Commit> head = repository.head(); !head) {
    result.base = workspace.before_first_commit();
  } else if (const auto branch = comparison.staged ? std::nullopt : repository.default_branch()) {
    result.base = merge_base_of(workspace, *branch, "HEAD");
  } else {
    result.base = base_at(workspace, *head, "HEAD");
    if (!comparison.staged) {
      result.diagnostics.push_back(
          {{},
           "no_default_branch",
           Level::note,
           "found no default branch, so compared with HEAD; `rcg diff BRANCH` names another base"});
    }
  }
  result.head = comparison.staged ? workspace.staged() : workspace.on_disk();
  return result;
}

// A file that may be another product's is passed over without an error. One that held rules until now is not such a
// file.
bool hides_rules_of(const Corpus& base, const Diagnostic& diagnostic) {
  constexpr std::string_view kUnread[] = {"not_a_rule_list", "too_large", "not_utf8", "invalid_policy"};
  return diagnostic.level != Level::error && contains(kUnread, diagnostic.code) &&
         std::ranges::any_of(base.statements, [&](const Statement& rule) {
           return rule.is_rule && rule.place.file == diagnostic.place.file;
         });
}

void add_diagnostics_of_change(report::DiffResult& result) {
  // Lines shift, and the message of an error in reading may hold one.
  const auto identity_of = [&](const Diagnostic& diagnostic) {
    const bool is_unread =
        diagnostic.level == Level::error && !result.head.policy.config.diagnostics.contains(diagnostic.code);
    return std::tuple(diagnostic.place.file, diagnostic.code, diagnostic.level, is_unread ? "" : diagnostic.message);
  };
  std::multiset<decltype(identity_of({}))> before;
  for (const Diagnostic& diagnostic : result.base.snapshot.diagnostics) {
    before.insert(identity_of(diagnostic));
    if (diagnostic.code == "invalid_settings") result.diagnostics.push_back(diagnostic);
  }
  for (const Diagnostic& diagnostic : result.head.snapshot.diagnostics) {
    const bool is_old = !before.extract(identity_of(diagnostic)).empty();
    if (hides_rules_of(result.base.snapshot.corpus, diagnostic)) {
      result.diagnostics.push_back({diagnostic.place, diagnostic.code, Level::error,
                                    "after this change its rules are no longer checked: " + diagnostic.message});
    } else if (!is_old || diagnostic.code == "empty_corpus") {
      result.diagnostics.push_back(diagnostic);
    } else if (diagnostic.level == Level::error) {
      // Not this change's fault, but the diff is blind to that file.
      result.diagnostics.push_back(
          {diagnostic.place, diagnostic.code, Level::warning, "as before this change: " + diagnostic.message});
    }
  }
}

std::vector<Finding> accepted_in(const report::Assessment& assessment) {
  std::vector<Finding> findings;
  findings.reserve(assessment.accepted.size());
  for (const report::AcceptedFinding& accepted : assessment.accepted) findings.push_back(accepted.finding);
  return findings;
}

report::DiffResult judged(Workspace& workspace, report::DiffResult result) {
  add_semantic_findings(workspace, result);
  limit_acceptances(result);
  result.diff =
      diff::compare(result.base.snapshot, result.head.snapshot, {accepted_in(result.base), accepted_in(result.head)});
  workspace.stats().rules_compared += result.diff.comparisons;

  add_diagnostics_of_change(result);
  result.status = status_of(result.diagnostics);
  for (const diff::FindingChange& change : result.diff.introduced) {
    result.status = std::max(result.status, status_of(result.head.snapshot.findings[change.finding]));
  }
  return result;
}

}  // namespace

report::DiffResult compare(Workspace& workspace, report::Assessment base, report::Assessment head) {
  report::DiffResult result{std::move(base), std::move(head)};
  result.loosenings = loosenings_between(result.base, result.head);
  return judged(workspace, std::move(result));
}

report::DiffResult compare_with_merge(Workspace& workspace, const std::string& into, const std::string& from,
                                      bool policy_from_base) {
  const Repository& repository = workspace.repository();
  const TrialMerge merge = trial_merge(repository, into, from);
  const auto merged = [&] { return workspace.of(*merge.files, fmt::format("{} merged with {}", into, from)); };
  report::DiffResult result{base_at(workspace, repository.resolve(into), into), merged(), {}, merge.diagnostics};
  result.loosenings = loosenings_between(result.base, result.head);
  result.policy_from_base = policy_from_base;
  if (policy_from_base && !result.loosenings.empty()) result.head = workspace.held_to(result.base, merged);
  add_content_diagnostics(result, workspace.project_of(result.base, false), {merge.files, workspace.root()});
  result = judged(workspace, std::move(result));
  note_findings_of_neither(result, compare(workspace, base_at(workspace, repository.resolve(from), from), result.head));
  return result;
}

report::DiffResult compare(Workspace& workspace, const Comparison& comparison) {
  const std::optional<Range> range = parse_range(comparison.range.value_or(""));
  if (range && comparison.staged) throw Error("--staged compares the index with one revision, not with a range");
  report::DiffResult result = range ? between_commits(workspace, *range) : with_uncommitted(workspace, comparison);
  result.loosenings = loosenings_between(result.base, result.head);
  result.policy_from_base = comparison.policy_from_base;
  if (comparison.policy_from_base && !result.loosenings.empty()) {
    result.head = workspace.held_to(result.base, [&] {
      if (range) return workspace.at(workspace.repository().resolve(range->to), range->to);
      return comparison.staged ? workspace.staged() : workspace.on_disk();
    });
  }
  if (comparison.content_diagnostics) {
    const Project before = result.base.commit.empty() ? Project() : workspace.project_of(result.base, false);
    add_content_diagnostics(result, before, workspace.project_of(result.head, comparison.staged));
  }
  return judged(workspace, std::move(result));
}

}  // namespace rcg::app
