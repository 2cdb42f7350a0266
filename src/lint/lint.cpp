#include "rcg/lint/lint.hpp"

#include <algorithm>
#include <iterator>
#include <vector>

#include "lint/repetition.hpp"
#include "lint/stale_names.hpp"
#include "rcg/config/diagnostics.hpp"

namespace rcg::lint {
namespace {

// Whether it found any.
bool lint_one_side(policy::Assessment& assessment, const Project& project, const Earlier& before = {}) {
  std::vector<Diagnostic> found = find_repetition(assessment.snapshot.corpus);
  if (project.files) {
    ProjectTree tree(project);
    std::ranges::move(find_stale_names(assessment, tree, before), std::back_inserter(found));
  }
  config::apply_diagnostic_levels(assessment.policy.config, found);
  std::vector<Diagnostic>& diagnostics = assessment.snapshot.diagnostics;
  diagnostics.insert(diagnostics.end(), found.begin(), found.end());
  std::ranges::sort(diagnostics);
  diagnostics.erase(std::unique(diagnostics.begin(), diagnostics.end()), diagnostics.end());
  return !found.empty();
}

}  // namespace

void add_diagnostics(policy::Assessment& assessment, const Project& project) { lint_one_side(assessment, project); }

void add_diagnostics(policy::Assessment& base, const Project& before, policy::Assessment& head, const Project& after) {
  ProjectTree old_tree(before);
  const Earlier earlier{before.files ? &old_tree : nullptr, base.snapshot.corpus.files};
  // The base's only tell which of the head's are new.
  if (lint_one_side(head, after, earlier)) lint_one_side(base, before);
}

}  // namespace rcg::lint
