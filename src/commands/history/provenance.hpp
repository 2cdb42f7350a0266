#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "rcg/engine/workspace.hpp"
#include "rcg/facts/project.hpp"
#include "rcg/results/provenance.hpp"

namespace rcg::commands {

// When the files of one state came to say what they say.
class Provenance {
 public:
  // Without `looks_back`, history tells nothing.
  Provenance(engine::Workspace& workspace, const engine::Input& input, bool looks_back);

  // The commit that wrote these words, wherever they were moved since.
  std::optional<results::CommitLine> writing_of(const Statement& statement);
  // Those on stale statements are left out, since they are diagnostics.
  std::vector<results::ReaderVerdict> verdicts_on(const policy::Assessment& subject);

 private:
  std::optional<results::CommitLine> writing_of(const std::string& file, const std::string& text);

  engine::Workspace& workspace_;
  facts::Project project_;
  std::map<std::string, results::CommitLine> commits_;
};

}  // namespace rcg::commands
