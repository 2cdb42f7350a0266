#include "commands/history/renamed_folders.hpp"

#include <algorithm>
#include <set>

#include "rcg/formats/resolve.hpp"
#include "rcg/support/paths.hpp"

namespace rcg::commands {
namespace {

bool has_other_files_of(const std::string& from, FileSet& base, const std::string& to, FileSet& head) {
  const auto governed_in = [](FileSet& files, const std::string& folder) {
    // Only the names are wanted, and a file that passes the filter is hashed.
    std::set<std::string> names;
    files.list(
        [&](std::string_view path, EntryKind) {
          if (!formats::is_candidate(path)) names.insert(path_from(folder, path));
          return false;
        },
        folder);
    return names;
  };
  const std::set<std::string> before = governed_in(base, from);
  const std::set<std::string> after = governed_in(head, to);
  const auto kept = std::ranges::count_if(after, [&](const std::string& name) { return before.contains(name); });
  return static_cast<std::size_t>(kept) * 2 > after.size();
}

}  // namespace

policy::RenamedFolders renamed_folders(const results::DiffResult& change, FileSet& base, FileSet& head) {
  std::set<std::pair<std::string, std::string>> moves;
  for (const diff::Edit& edit : change.diff.changed) {
    std::string from = change.base.snapshot.corpus.statements[edit.base].place.file;
    std::string to = change.head.snapshot.corpus.statements[edit.head].place.file;
    while (from != to && name_of_file(from) == name_of_file(to)) {
      from = folder_of(from);
      to = folder_of(to);
      if (!from.empty() && !to.empty()) moves.emplace(from, to);
    }
  }
  policy::RenamedFolders renamed;
  for (const auto& [from, to] : moves) {
    if (!head.find(from) && !base.find(to) && has_other_files_of(from, base, to, head)) renamed.emplace(from, to);
  }
  return renamed;
}

}  // namespace rcg::commands
