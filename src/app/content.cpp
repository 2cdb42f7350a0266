#include "app/content.hpp"

#include <algorithm>
#include <iterator>
#include <vector>

#include "app/repetition.hpp"
#include "app/stale_names.hpp"
#include "rcg/config/diagnostics.hpp"

namespace rcg::app {
namespace {

// Whether it found any.
bool add_content_to(report::Assessment& assessment, const Project& project, const Earlier& before = {}) {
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

void add_content_diagnostics(report::Assessment& assessment, const Project& project) {
  add_content_to(assessment, project);
}

void add_content_diagnostics(report::DiffResult& result, const Project& before, const Project& after) {
  ProjectTree old_tree(before);
  const Earlier earlier{before.files ? &old_tree : nullptr, result.base.snapshot.corpus.files};
  // The base's only tell which of the head's are new.
  if (add_content_to(result.head, after, earlier)) add_content_to(result.base, before);
}

}  // namespace rcg::app
