#include "rcg/commands/fix.hpp"

#include <algorithm>
#include <map>

#include "commands/editing/project_files.hpp"
#include "rcg/commands/check.hpp"
#include "rcg/repo/text_diff.hpp"
#include "rcg/stale/corrections.hpp"
#include "rcg/support/paths.hpp"

namespace rcg::commands {

results::FixResult fix(engine::Workspace& workspace, bool is_dry_run) {
  std::map<std::string, std::vector<Diagnostic>> by_file;
  const results::CheckResult checked = check(workspace, {});
  for (const Diagnostic& diagnostic : checked.subject.snapshot.diagnostics) {
    if (!diagnostic.kind.empty()) by_file[diagnostic.place.file].push_back(diagnostic);
  }

  results::FixResult result{is_dry_run};
  std::map<std::string, std::string> rewritten;
  for (auto& [path, diagnostics] : by_file) {
    // A sparse checkout may lack it.
    const std::optional<std::string> bytes = read_project_file(workspace.root_on_disk(), path);
    stale::CorrectedFile file(bytes.value_or(""));
    std::stable_partition(diagnostics.begin(), diagnostics.end(), stale::is_corrected_first);
    for (const Diagnostic& diagnostic : diagnostics) {
      const bool is_corrected = bytes && !diagnostic.corrections.empty() && file.apply(diagnostic.corrections);
      (is_corrected ? result.corrected : result.left).push_back(diagnostic);
    }
    if (!bytes || file.bytes() == *bytes) continue;
    rewritten[path] = file.bytes();
    result.diff += unified_diff(in_folder(workspace.root(), path), *bytes, rewritten[path]);
  }
  if (is_dry_run) return result;
  for (const auto& [path, bytes] : rewritten) write_project_file(workspace.root_on_disk(), path, bytes);
  return result;
}

}  // namespace rcg::commands
