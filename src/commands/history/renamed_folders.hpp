#pragma once

#include "rcg/model/file_set.hpp"
#include "rcg/policy/spread.hpp"
#include "rcg/results/results.hpp"

namespace rcg::commands {

// The folders that moved with their rules and their other files, so that the rules govern the same files as before.
policy::RenamedFolders renamed_folders(const results::DiffResult& change, FileSet& base, FileSet& head);

}  // namespace rcg::commands
