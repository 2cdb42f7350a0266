#include <fmt/format.h>

#include <set>
#include <tuple>

#include "commands/history/merge_preview.hpp"
#include "commands/history/range.hpp"
#include "rcg/commands/diff.hpp"
#include "rcg/lint/lint.hpp"
#include "rcg/policy/gate.hpp"
#include "rcg/policy/loosening.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/text.hpp"

namespace rcg::commands {
namespace {

// The two states to compare.
struct Ends {
  engine::Input base;
  engine::Input head;
  std::vector<Diagnostic> remarks;
};

engine::Input base_at(const engine::Workspace& workspace, const Commit& commit, const std::string& label) {
  // Or no change that repairs the configuration could ever pass.
  return workspace.input_at(commit, label, engine::BadSettings::use_defaults);
}

engine::Input merge_base_of(const engine::Workspace& workspace, const std::string& from, const std::string& to) {
  const Commit commit = workspace.repository().merge_base(from, to);
  return base_at(workspace, commit, fmt::format("{:.10} (merge base with {})", commit.id, from));
}

Ends between_commits(const engine::Workspace& workspace, const Range& range) {
  const Repository& repository = workspace.repository();
  const Commit from = repository.resolve(range.from);
  const Commit to = repository.resolve(range.to);
  if (range.from_merge_base) return {merge_base_of(workspace, range.from, range.to), workspace.input_at(to, range.to)};
  Ends ends{base_at(workspace, from, range.from), workspace.input_at(to, range.to)};
  if (!repository.is_ancestor(from.id, to.id)) {
    ends.remarks.push_back(
        {{},
         "not_an_ancestor",
         Level::note,
         fmt::format("{0} is not an ancestor of {1}, so what {0} gained since they parted shows here as undone. "
                     "`rcg diff {0}...{1}` shows only what {1} did",
                     range.from, range.to)});
  }
  return ends;
}

Ends with_uncommitted(const engine::Workspace& workspace, const Comparison& comparison) {
  const Repository& repository = workspace.repository();
  Ends ends;
  if (comparison.range) {
    ends.base = base_at(workspace, repository.resolve(*comparison.range), *comparison.range);
  } else if (const std::optional<Commit> head = repository.head(); !head) {
    ends.base = workspace.input_before_first_commit();
  } else if (const auto branch = comparison.staged ? std::nullopt : repository.default_branch()) {
    ends.base = merge_base_of(workspace, *branch, "HEAD");
  } else {
    ends.base = base_at(workspace, *head, "HEAD");
    if (!comparison.staged) {
      ends.remarks.push_back({{},
                              "no_default_branch",
                              Level::note,
                              "found no default branch, so compared with HEAD; `rcg diff BRANCH` names another base"});
    }
  }
  ends.head = workspace.input({.staged = comparison.staged});
  return ends;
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

// Only pairs with a changed rule were put to the judge, so each of these is about the change.
bool is_unjudged(const Diagnostic& diagnostic) { return diagnostic.code.starts_with("unjudged_"); }

void add_diagnostics_of_change(results::DiffResult& result) {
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
    if (is_unjudged(diagnostic)) result.diagnostics.emplace_back(diagnostic).message.insert(0, "before this change: ");
  }
  for (const Diagnostic& diagnostic : result.head.snapshot.diagnostics) {
    const bool is_old = !before.extract(identity_of(diagnostic)).empty();
    if (hides_rules_of(result.base.snapshot.corpus, diagnostic)) {
      result.diagnostics.push_back({diagnostic.place, diagnostic.code, Level::error,
                                    "after this change its rules are no longer checked: " + diagnostic.message});
    } else if (!is_old || diagnostic.code == "empty_corpus" || is_unjudged(diagnostic)) {
      result.diagnostics.push_back(diagnostic);
    } else if (diagnostic.level == Level::error) {
      // Not this change's fault, but the diff is blind to that file.
      result.diagnostics.push_back(
          {diagnostic.place, diagnostic.code, Level::warning, "as before this change: " + diagnostic.message});
    }
  }
}

std::vector<policy::Loosening> loosenings_between(const config::Policy& base, const Corpus& base_corpus,
                                                  const config::Policy& head, const Corpus& head_corpus) {
  std::vector<policy::Loosening> found = policy::loosenings(base, head);
  std::ranges::move(policy::loosenings(base_corpus, head_corpus, head.config), std::back_inserter(found));
  return found;
}

// Completes a result that has its two sides.
results::DiffResult judged(engine::Workspace& workspace, results::DiffResult result) {
  std::ranges::move(policy::limit_acceptances(result.base, result.head, result.policy_from_base),
                    std::back_inserter(result.diagnostics));
  result.diff = diff::compare(result.base.snapshot, result.head.snapshot,
                              {result.base.accepted_findings(), result.head.accepted_findings()});
  result.score_delta = policy::score_delta(result.base, result.head, result.diff.closed_by_acceptance);
  workspace.stats().rules_compared += result.diff.comparisons;

  add_diagnostics_of_change(result);
  result.status = policy::status_of(result.diagnostics);
  for (const diff::FindingChange& change : result.diff.introduced) {
    result.status = std::max(result.status, policy::status_of(result.head.snapshot.findings[change.finding]));
  }
  return result;
}

results::DiffResult compare_ends(engine::Workspace& workspace, const Ends& ends, const Comparison& comparison) {
  engine::Engine& engine = workspace.engine();
  engine::ParsedCorpus base = engine.parse(ends.base);
  engine::ParsedCorpus head = engine.parse(ends.head);
  results::DiffResult result{.diagnostics = ends.remarks, .policy_from_base = comparison.policy_from_base};
  result.loosenings = loosenings_between(base.policy, base.snapshot.corpus, head.policy, head.snapshot.corpus);
  if (comparison.policy_from_base && !result.loosenings.empty()) {
    engine::Input held = ends.head;
    held.held_to = &base;
    head = engine.parse(held);
  }
  const semantic::Focus focus = engine.focus_on_change(base.snapshot.corpus, head.snapshot.corpus);
  // The head goes first, as it has the better claim on a budget of calls. The base only tells what is not new.
  result.head = engine.analyse(std::move(head), focus);
  result.base = engine.analyse(std::move(base), focus);
  if (comparison.with_lint) {
    lint::add_diagnostics(result.base, {ends.base.project, ends.base.root}, result.head,
                          {ends.head.project, ends.head.root});
  }
  return judged(workspace, std::move(result));
}

}  // namespace

results::DiffResult compare(engine::Workspace& workspace, const Comparison& comparison) {
  const std::optional<Range> range = parse_range(comparison.range.value_or(""));
  if (range && comparison.staged) throw Error("--staged compares the index with one revision, not with a range");
  return compare_ends(workspace, range ? between_commits(workspace, *range) : with_uncommitted(workspace, comparison),
                      comparison);
}

results::DiffResult compare(engine::Workspace& workspace, policy::Assessment base, policy::Assessment head) {
  auto loosenings = loosenings_between(base.policy, base.snapshot.corpus, head.policy, head.snapshot.corpus);
  return judged(workspace, {.base = std::move(base), .head = std::move(head), .loosenings = std::move(loosenings)});
}

results::DiffResult compare_with_merge(engine::Workspace& workspace, const std::string& into, const std::string& from,
                                       bool policy_from_base) {
  const Repository& repository = workspace.repository();
  const MergePreview merge = preview_merge(repository, into, from);
  const Ends ends{base_at(workspace, repository.resolve(into), into),
                  workspace.input_of(merge.files, fmt::format("{} merged with {}", into, from)), merge.diagnostics};
  results::DiffResult result = compare_ends(workspace, ends, {.policy_from_base = policy_from_base});

  engine::Engine& engine = workspace.engine();
  const semantic::Focus focus = engine.focus_on_change(result.base.snapshot.corpus, result.head.snapshot.corpus);
  policy::Assessment other = engine.analyse(engine.parse(base_at(workspace, repository.resolve(from), from)), focus);
  note_findings_of_neither(result, compare(workspace, std::move(other), result.head));
  return result;
}

std::vector<diff::FindingChange> introduced_by_both(const results::DiffResult& own, const results::DiffResult& other) {
  std::set<std::string_view> ids;
  for (const diff::FindingChange& change : other.diff.introduced)
    ids.insert(other.head.snapshot.findings[change.finding].id);
  std::vector<diff::FindingChange> both;
  for (const diff::FindingChange& change : own.diff.introduced) {
    if (ids.contains(own.head.snapshot.findings[change.finding].id)) both.push_back(change);
  }
  return both;
}

}  // namespace rcg::commands
