#include "repo/tree_diff.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "repo/paths.hpp"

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
    for (std::size_t side = 0; side < 2; ++side) {
      if (!ids[side].empty()) entries[side] = backend.read_tree(ids[side]);
    }
    // Most of two neighbouring trees is a common start and a common end.
    auto& [left, right] = entries;
    while (!left.empty() && !right.empty() && left.back() == right.back()) {
      left.pop_back();
      right.pop_back();
    }
    const auto common = static_cast<std::size_t>(std::ranges::mismatch(left, right).in1 - left.begin());

    std::map<std::pair<std::string_view, EntryKind>, Sides> by_name;
    for (std::size_t side = 0; side < 2; ++side) {
      for (std::size_t i = common; i < entries[side].size(); ++i) {
        by_name[{entries[side][i].name, entries[side][i].kind}][side] = entries[side][i].id;
      }
    }
    for (const auto& [key, sides] : by_name) {
      if (sides[0] == sides[1]) continue;
      if (key.second == EntryKind::folder) {
        pending.emplace_back(child_path(folder, key.first), sides);
      } else {
        paths.push_back(child_path(folder, key.first));
      }
    }
  }
  std::ranges::sort(paths);
  paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
  return paths;
}

}  // namespace rcg
