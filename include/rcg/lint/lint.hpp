#pragma once

#include <memory>
#include <string>

#include "rcg/model/file_set.hpp"
#include "rcg/policy/assessment.hpp"

// Diagnostics about repeated rules and stale names. Most need the whole tree, so they are no part of a snapshot,
// nothing stores them, and the hook does not look for them.
namespace rcg::lint {

// All the files around a corpus, and not only its rules.
struct Project {
  std::shared_ptr<FileSet> files;  // null where a lone file belongs to no known project
  std::string corpus_root;         // within `files`: "" or "a/b"
};

void add_diagnostics(policy::Assessment& assessment, const Project& project);

// The same for both sides of a change.
void add_diagnostics(policy::Assessment& base, const Project& before, policy::Assessment& head, const Project& after);

}  // namespace rcg::lint
