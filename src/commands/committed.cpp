#include "rcg/commands/committed.hpp"

#include <algorithm>

#include "rcg/model/outside.hpp"
#include "rcg/support/paths.hpp"

namespace rcg::commands {

void adopt_head_if_unchanged(const engine::Workspace& workspace, policy::Assessment& assessment) {
  if (!assessment.commit.empty() || !workspace.has_work_tree()) return;
  const std::optional<Commit> head = workspace.repository().head();
  if (!head) return;
  const auto files = workspace.repository().files_at(*head);
  const auto is_committed = [&](const RuleFile& file) {
    if (is_outside(file.path)) return true;
    const std::optional<FileEntry> entry = files->find(in_folder(workspace.root(), file.path));
    return entry && entry->blob == file.blob;
  };
  if (std::ranges::all_of(assessment.snapshot.corpus.files, is_committed)) assessment.commit = head->id;
}

}  // namespace rcg::commands
