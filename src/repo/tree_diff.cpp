#include "repo/tree_diff.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "rcg/support/paths.hpp"

namespace rcg {

std::vector<std::string> paths_that_differ(GitBackend& backend, const std::string& tree, const std::string& other) {
  using Sides = std::array<std::string, 2>;  // a side without the folder has no id
  std::vector<std::pair<std::string, Sides>> pending;
  if (tree != other) pending.emplace_back("", Sides{tree, other});
  std::vector<std::string> paths;
  while (!pending.empty()) {
    const auto [folder, ids] = std::move(pending.back());
    pending.pop_back();
    std::array<std::vector<TreeEntry>, 2> entries;
    if (ids[0].empty() || ids[1].empty()) {
      entries[ids[0].empty() ? 1 : 0] = backend.read_tree(ids[0] + ids[1]);
    } else {
      entries = backend.read_tree_pair(ids[0], ids[1]);
    }

    std::map<std::pair<std::string_view, EntryKind>, Sides> by_name;
    for (std::size_t side = 0; side < 2; ++side) {
      for (const TreeEntry& entry : entries[side]) by_name[{entry.name, entry.kind}][side] = entry.id;
    }
    for (const auto& [key, sides] : by_name) {
      if (sides[0] == sides[1]) continue;
      if (key.second == EntryKind::folder) {
        pending.emplace_back(in_folder(folder, key.first), sides);
      } else {
        paths.push_back(in_folder(folder, key.first));
      }
    }
  }
  std::ranges::sort(paths);
  paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
  return paths;
}

}  // namespace rcg
