#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "rcg/model/diagnostic.hpp"
#include "rcg/model/finding.hpp"
#include "rcg/model/rule_file.hpp"
#include "rcg/model/statement.hpp"

namespace rcg {

struct Corpus {
  std::vector<RuleFile> files;        // sorted by path
  std::vector<Statement> statements;  // in the order of `files`, then as extracted

  // Null if no file has that path.
  const RuleFile* file(std::string_view path) const {
    const auto found = std::ranges::lower_bound(files, path, {}, &RuleFile::path);
    return found != files.end() && found->path == path ? &*found : nullptr;
  }

  // Indices of the statements that are rules.
  std::vector<std::size_t> rules() const {
    std::vector<std::size_t> indices;
    for (std::size_t i = 0; i < statements.size(); ++i) {
      if (statements[i].is_rule) indices.push_back(i);
    }
    return indices;
  }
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
  std::vector<Finding> leads;
};

// Everything known about one corpus.
struct Snapshot {
  std::string corpus_tree;
  Corpus corpus;
  std::vector<Finding> findings;
  std::vector<Supersedes> supersedes;
  std::vector<Diagnostic> diagnostics;  // from discovery, parsing, extraction and the checks, sorted
  std::vector<Finding> leads;           // suspicions, which are shown as related rules and never as findings
};

}  // namespace rcg
