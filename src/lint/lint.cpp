#include "rcg/lint/lint.hpp"

#include <algorithm>
#include <iterator>
#include <vector>

#include "lint/globs.hpp"
#include "lint/repetition.hpp"
#include "rcg/config/diagnostics.hpp"
#include "rcg/model/outside.hpp"
#include "rcg/stale/stale.hpp"
#include "rcg/stale/watch.hpp"

namespace rcg::lint {
namespace {

// Whether there were any.
bool add_to(policy::Assessment& assessment, std::vector<Diagnostic> found) {
  // This tree proves nothing of a file from outside it.
  std::erase_if(found,
                [](const Diagnostic& each) { return is_outside(each.place.file) || is_outside(each.evidence.file); });
  std::vector<Diagnostic>& diagnostics = assessment.snapshot.diagnostics;
  // A check that has the same evidence against the same line says more than a reader, and may have a correction.
  std::erase_if(diagnostics, [&](const Diagnostic& read) {
    return read.kind == "review" && std::ranges::any_of(found, [&](const Diagnostic& proved) {
             return proved.evidence.file == read.evidence.file && proved.place.file == read.place.file &&
                    proved.level >= read.level && proved.place.line >= read.place.line &&
                    proved.place.line <= read.place.end_line;
           });
  });
  diagnostics.insert(diagnostics.end(), found.begin(), found.end());
  std::ranges::sort(diagnostics);
  diagnostics.erase(std::unique(diagnostics.begin(), diagnostics.end()), diagnostics.end());
  return !found.empty();
}

bool lint_one_side(policy::Assessment& assessment, facts::Project& project) {
  const bool has_files = project.state().files != nullptr;
  std::vector<Diagnostic> found = find_repetition(assessment.snapshot.corpus);
  if (has_files) std::ranges::move(find_idle_globs(assessment, project), std::back_inserter(found));
  config::apply_diagnostic_levels(assessment.policy.config, found);
  if (has_files) std::ranges::move(stale::find_stale_statements(assessment, project), std::back_inserter(found));
  // That one of two copies is behind says more than that they differ.
  const std::vector<Diagnostic> all = found;
  std::erase_if(found, [&](const Diagnostic& drift) {
    return drift.code == "drifted_copy" && std::ranges::any_of(all, [&](const Diagnostic& other) {
             return other.kind == "mirror" &&
                    (other.place.file == drift.place.file || other.evidence.file == drift.place.file);
           });
  });
  return add_to(assessment, std::move(found));
}

}  // namespace

void add_diagnostics(policy::Assessment& assessment, const facts::State& state) {
  facts::Project project(state);
  project.look_back();
  lint_one_side(assessment, project);
}

void add_diagnostics(policy::Assessment& assessment, facts::Project& project) { lint_one_side(assessment, project); }

void add_diagnostics(policy::Assessment& base, const facts::State& before, policy::Assessment& head,
                     const facts::State& after) {
  facts::Project earlier(before);
  facts::Project project(after);
  if (before.files && after.files) project.look_back_to(earlier);
  // The base's only tell which of the head's are new.
  if (lint_one_side(head, project)) lint_one_side(base, earlier);
}

void add_losses(policy::Assessment& base, const facts::State& before, policy::Assessment& head,
                const facts::State& after) {
  if (!before.files || !after.files) return;
  facts::Project earlier(before);
  facts::Project project(after);
  project.look_back_to(earlier);
  stale::Watch watch;
  for (const RuleFile& file : head.snapshot.corpus.files) watch.add(file.mentions);
  const bool is_touched = watch.is_touched_by(project.recent_changes());
  const auto find = [&](policy::Assessment& assessment, facts::Project& around) {
    std::vector<Diagnostic> found =
        is_touched ? stale::find_stale_statements(assessment, around) : stale::find_lagging_copies(assessment, around);
    std::erase_if(
        found, [](const Diagnostic& each) { return each.code != "stale_fact" && !each.code.starts_with("removed_"); });
    return found;
  };
  if (add_to(head, find(head, project))) add_to(base, find(base, earlier));
}

}  // namespace rcg::lint
