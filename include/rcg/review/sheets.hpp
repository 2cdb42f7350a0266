#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "rcg/model/file_set.hpp"
#include "rcg/model/snapshot.hpp"

namespace rcg::review {

// One text as a reader is shown it, however many files hold it.
struct Sheet {
  std::vector<const RuleFile*> files;
  std::vector<std::string> lines;       // line N is at N - 1
  std::vector<std::size_t> statements;  // of all its files
  bool is_verbatim = true;              // or else its lines hold only their statements
};

// They point into `corpus`, whose files are in `files`. A file without statements has none.
std::vector<Sheet> sheets_of(const Corpus& corpus, FileSet& files);

}  // namespace rcg::review
