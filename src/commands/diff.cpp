#include <fmt/format.h>

#include <set>
#include <tuple>

#include "commands/history/merge_preview.hpp"
#include "commands/history/range.hpp"
#include "commands/history/renamed_folders.hpp"
#include "commands/review/change.hpp"
#include "rcg/commands/diff.hpp"
#include "rcg/config/diagnostics.hpp"
#include "rcg/diff/reach.hpp"
#include "rcg/lint/lint.hpp"
#include "rcg/policy/acceptance.hpp"
#include "rcg/policy/gate.hpp"
#include "rcg/policy/loosening.hpp"
#include "rcg/review/loosening.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/text.hpp"

namespace rcg::commands {
namespace {

// The two states to compare.
struct Ends {
  engine::Input base;
  engine::Input head;
  std::vector<Diagnostic> remarks;
  std::optional<Diagnostic> if_unchanged;
};

engine::Input base_at(const engine::Workspace& workspace, const Commit& commit, const std::string& label) {
  // Or no change that repairs the configuration could ever pass.
  return workspace.input_at(commit, label, engine::BadSettings::use_defaults);
}

engine::Input merge_base_of(const engine::Workspace& workspace, const std::string& from, const std::string& to) {
  const Commit commit = workspace.repository().merge_base(from, to);
  return base_at(workspace, commit, fmt::format("{:.10} (merge base with {})", commit.id, from));
}

Diagnostic same_revision(const std::string& why) {
  return {{},
          "same_revision",
          Level::note,
          why + ", so there is no change to check. `rcg check` checks the rules as they are"};
}

Ends between_commits(const engine::Workspace& workspace, const Range& range) {
  const Repository& repository = workspace.repository();
  const Commit from = repository.resolve(range.from);
  const Commit to = repository.resolve(range.to);
  Ends ends{
      range.from_merge_base ? merge_base_of(workspace, range.from, range.to) : base_at(workspace, from, range.from),
      workspace.input_at(to, range.to)};
  if (ends.base.commit == to) {
    // As when a script's variable is not set.
    if (range.lacks_a_side)
      throw Error("a side of this range is empty, so it would compare a commit with itself; name both");
    ends.remarks.push_back(same_revision(fmt::format("{} has no commit that {} lacks", range.to, range.from)));
  } else if (!range.from_merge_base && !repository.is_ancestor(from.id, to.id)) {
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

// A clone of one branch takes that branch for the default.
std::optional<std::string> known_default_branch(const Repository& repository) {
  std::optional<std::string> branch = repository.default_branch();
  const bool is_doubtful = branch && !is_usual_default_branch(*branch) && repository.is_single_branch();
  return is_doubtful ? std::nullopt : branch;
}

Ends with_uncommitted(const engine::Workspace& workspace, const Comparison& comparison) {
  const Repository& repository = workspace.repository();
  Ends ends;
  if (comparison.range) {
    ends.base = base_at(workspace, repository.resolve(*comparison.range), *comparison.range);
  } else if (const std::optional<Commit> head = repository.head(); !head) {
    ends.base = workspace.input_before_first_commit();
  } else if (const auto branch = comparison.staged ? std::nullopt : known_default_branch(repository)) {
    ends.base = merge_base_of(workspace, *branch, "HEAD");
    if (ends.base.commit == head)
      ends.if_unchanged =
          same_revision(fmt::format("HEAD has no commit that {} lacks, and no rule file is edited", *branch));
  } else {
    ends.base = base_at(workspace, *head, "HEAD");
    if (!comparison.staged) {
      ends.remarks.push_back({{},
                              "no_default_branch",
                              Level::warning,
                              "found no default branch, so compared with HEAD and checked none of this branch's "
                              "commits. Fetch the base, and name it: `rcg diff BRANCH...HEAD`"});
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
  const auto identity_of = [](const Diagnostic& diagnostic) {
    const bool is_unread = diagnostic.level == Level::error && config::leaves_file_unread(diagnostic);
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
    } else if (diagnostic.level == Level::error || config::leaves_file_unread(diagnostic)) {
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
  std::ranges::move(review::loosenings(base, head, head_corpus), std::back_inserter(found));
  return found;
}

diff::Diff diff_of_sides(const results::DiffResult& result) {
  return diff::compare(result.base.snapshot, result.head.snapshot,
                       {result.base.accepted_findings(), result.head.accepted_findings()});
}

bool honours_only_old_acceptances(const results::DiffResult& result) {
  return result.policy_from_base && result.allowed_by.empty();
}

// Before the change's own acceptances are taken back.
void note_awaiting_allowance(results::DiffResult& result) {
  std::set<Place> own;
  for (const policy::Loosening& loosening : result.loosenings) {
    if (loosening.kind == "acceptance") own.insert(loosening.place);
  }
  for (const auto& [finding, sources] : result.head.accepted) {
    for (const policy::AcceptanceSource& source : sources) {
      if (own.contains(source.place)) result.awaiting_allowance.emplace(finding.id, source.reason);
    }
  }
}

// A finding is new wherever it was not met before, even if it is old or accepted.
void introduce_spread(results::DiffResult& result, const policy::RenamedFolders& renamed) {
  result.spread =
      policy::spread_of(result.base, result.head, result.diff, renamed, honours_only_old_acceptances(result));
  const auto has_spread = [&](const policy::AcceptedFinding& accepted) {
    return result.spread.contains(accepted.finding.id);
  };
  if (std::ranges::any_of(result.head.accepted, has_spread)) {
    policy::reopen(result.head, has_spread);
    result.diff = diff_of_sides(result);
  }
  std::vector<diff::FindingChange>& introduced = result.diff.introduced;
  for (std::size_t i = 0; i < result.head.snapshot.findings.size(); ++i) {
    if (!result.spread.contains(result.head.snapshot.findings[i].id)) continue;
    const auto place = std::ranges::lower_bound(introduced, i, {}, &diff::FindingChange::finding);
    if (place == introduced.end() || place->finding != i) introduced.insert(place, {i});
  }
}

// Completes a result that has its two sides.
results::DiffResult judged(engine::Workspace& workspace, results::DiffResult result, const Ends* ends = nullptr) {
  if (honours_only_old_acceptances(result)) note_awaiting_allowance(result);
  std::ranges::move(policy::limit_acceptances(result.base, result.head, honours_only_old_acceptances(result)),
                    std::back_inserter(result.diagnostics));
  result.diff = diff_of_sides(result);
  introduce_spread(result, ends != nullptr ? renamed_folders(result, *ends->base.files, *ends->head.files)
                                           : policy::RenamedFolders());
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
  results::DiffResult result{.diagnostics = ends.remarks,
                             .policy_from_base = comparison.policy_from_base,
                             .allowed_by = comparison.allowed_by};
  result.loosenings = loosenings_between(base.policy, base.snapshot.corpus, head.policy, head.snapshot.corpus);
  if (ends.if_unchanged && base.snapshot.corpus_tree == head.snapshot.corpus_tree)
    result.diagnostics.push_back(*ends.if_unchanged);
  if (comparison.policy_from_base && !result.loosenings.empty()) {
    engine::Input held = ends.head;
    held.held_to = &base;
    head = engine.parse(held);
  }
  if (comparison.judge)
    std::ranges::move(review_change(workspace, comparison, base.snapshot.corpus, head),
                      std::back_inserter(result.diagnostics));
  const semantic::Focus focus = engine.focus_on_change(base.snapshot.corpus, head.snapshot.corpus);
  // The head goes first, as it has the better claim on a budget of calls. The base only tells what is not new.
  result.head = engine.analyse(std::move(head), focus);
  lend_verdicts(result.head, base);
  result.base = engine.analyse(std::move(base), focus);
  if (comparison.with_lint || result.head.policy.config.require_review)
    result.unread = count_unread(result.head, &result.base.snapshot.corpus, result.diagnostics);
  const facts::State before = workspace.project_of(ends.base);
  const facts::State after = workspace.project_of(ends.head);
  if (comparison.with_lint) {
    lint::add_diagnostics(result.base, before, result.head, after);
  } else {
    lint::add_losses(result.base, before, result.head, after);
  }
  workspace.store().start_flush();
  result = judged(workspace, std::move(result), &ends);
  if (comparison.with_lint)
    result.related =
        related::related_to(result.base.snapshot, result.head.snapshot, result.head.all_findings(), result.diff);
  return result;
}

Ends ends_of(const engine::Workspace& workspace, const Comparison& comparison) {
  const std::optional<Range> range = parse_range(comparison.range.value_or(""));
  if (range && comparison.staged) throw Error("--staged compares the index with one revision, not with a range");
  return range ? between_commits(workspace, *range) : with_uncommitted(workspace, comparison);
}

}  // namespace

results::DiffResult compare(engine::Workspace& workspace, const Comparison& comparison) {
  return compare_ends(workspace, ends_of(workspace, comparison), comparison);
}

std::pair<engine::Input, engine::Input> states_compared(const engine::Workspace& workspace,
                                                        const Comparison& comparison) {
  const Ends ends = ends_of(workspace, comparison);
  return {ends.base, ends.head};
}

results::DiffResult compare(engine::Workspace& workspace, policy::Assessment base, policy::Assessment head) {
  auto loosenings = loosenings_between(base.policy, base.snapshot.corpus, head.policy, head.snapshot.corpus);
  return judged(workspace, {.base = std::move(base), .head = std::move(head), .loosenings = std::move(loosenings)});
}

results::DiffResult compare_with_merge(engine::Workspace& workspace, const std::string& into, const std::string& from,
                                       const Comparison& comparison) {
  const Repository& repository = workspace.repository();
  const MergePreview merge = preview_merge(repository, into, from);
  Ends ends{base_at(workspace, repository.resolve(into), into),
            workspace.input_of(merge.files, fmt::format("{} merged with {}", into, from)), merge.diagnostics};
  if (repository.is_ancestor(from, into))
    ends.remarks.push_back(same_revision(fmt::format("{} has no commit that {} lacks", from, into)));
  results::DiffResult result = compare_ends(workspace, ends, comparison);

  engine::Engine& engine = workspace.engine();
  const semantic::Focus focus = engine.focus_on_change(result.base.snapshot.corpus, result.head.snapshot.corpus);
  engine::ParsedCorpus merged_in = engine.parse(base_at(workspace, repository.resolve(from), from));
  lend_verdicts(result.head, merged_in);
  policy::Assessment other = engine.analyse(std::move(merged_in), focus);
  note_findings_of_neither(result, compare(workspace, std::move(other), result.head));
  return result;
}

std::vector<diff::FindingChange> introduced_by_both(const results::DiffResult& own, const results::DiffResult& other) {
  std::set<std::string_view> ids;
  for (const diff::FindingChange& change : other.diff.introduced)
    ids.insert(other.head.snapshot.findings[change.finding].id);
  std::vector<diff::FindingChange> both;
  for (const diff::FindingChange& change : own.diff.introduced) {
    const std::string& id = own.head.snapshot.findings[change.finding].id;
    // Each parent may have had the part of its reach that the other lacked.
    const bool is_only_joined = own.spread.contains(id) && other.spread.contains(id) &&
                                !diff::have_common_part(own.spread.at(id), other.spread.at(id));
    if (ids.contains(id) && !is_only_joined) both.push_back(change);
  }
  return both;
}

}  // namespace rcg::commands
