#pragma once

#include <memory>
#include <string>
#include <vector>

#include "rcg/app/workspace.hpp"

namespace rcg::app {

struct TrialMerge {
  std::shared_ptr<FileSet> files;
  std::vector<Diagnostic> diagnostics;
};

// Throws Error if git would leave a conflict in a file that the rules depend on.
TrialMerge trial_merge(const Repository& repository, const std::string& into, const std::string& from);

// Adds a note on each finding that `merged` introduces and that the other branch did not have by itself either.
void note_findings_of_neither(report::DiffResult& merged, const report::DiffResult& from_other);

}  // namespace rcg::app
