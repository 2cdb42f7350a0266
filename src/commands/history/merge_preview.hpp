#pragma once

#include <memory>
#include <string>
#include <vector>

#include "rcg/repo/repository.hpp"
#include "rcg/results/results.hpp"

namespace rcg::commands {

struct MergePreview {
  std::shared_ptr<FileSet> files;
  std::vector<Diagnostic> diagnostics;
};

// Throws Error if git would leave a conflict in a file that the rules depend on.
MergePreview preview_merge(const Repository& repository, const std::string& into, const std::string& from);

// Adds a note on each finding that `merged` introduces and that the other branch did not have by itself either.
void note_findings_of_neither(results::DiffResult& merged, const results::DiffResult& from_other);

}  // namespace rcg::commands
