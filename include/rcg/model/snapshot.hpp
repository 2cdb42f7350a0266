#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "rcg/model/diagnostic.hpp"
#include "rcg/model/finding.hpp"
#include "rcg/model/rule.hpp"
#include "rcg/model/rule_file.hpp"

namespace rcg {

struct Corpus {
  std::vector<RuleFile> files;  // sorted by path
  std::vector<Rule> rules;      // in the order of `files`, then as extracted
};

// An edge of the precedence graph. It joins two files or, for an explicit priority or name, two rules.
struct Supersedes {
  enum class Basis { deeper_file, declared, priority, constitution };

  Place winner;  // line 0: the whole file
  Place loser;
  Basis basis = Basis::declared;

  auto operator<=>(const Supersedes&) const = default;
};

struct Analysis {
  std::vector<Finding> findings;  // the gravest first
  std::vector<Supersedes> supersedes;
  std::vector<Diagnostic> diagnostics;
};

// Everything known about one corpus.
struct Snapshot {
  std::string corpus_tree;
  Corpus corpus;
  std::vector<Finding> findings;
  std::vector<Supersedes> supersedes;
  std::vector<Diagnostic> diagnostics;  // from discovery, parsing, extraction and detection, sorted
};

}  // namespace rcg
