#pragma once

#include <array>
#include <functional>
#include <memory>
#include <string>
#include <unordered_map>

#include "repo/objects.hpp"
#include "repo/tree_object.hpp"

namespace rcg {

// Compares trees as `git diff-tree -r` does, and in its order. It skips equal subtrees: for one change among 100,000
// files, git_diff_tree_to_tree takes 200 times as long.
class TreeDiff {
 public:
  // Told of each file, symlink or submodule that differs. The side that lacks it has an empty entry.
  using Visit = std::function<void(std::string path, const StoredEntry& before, const StoredEntry& after)>;

  explicit TreeDiff(Objects& objects) : objects_(objects) {}

  // An empty id stands for no tree.
  void compare(const std::string& before, const std::string& after, const Visit& visit);

 private:
  struct Tree {
    std::string id;
    std::string bytes;
  };
  using Pair = std::array<std::shared_ptr<const Tree>, 2>;

  Pair load(const std::string& folder, const std::array<std::string, 2>& ids);

  Objects& objects_;
  // By folder. Along a history, one side of a comparison was a side of the last.
  std::unordered_map<std::string, Pair> last_compared_;
};

}  // namespace rcg
