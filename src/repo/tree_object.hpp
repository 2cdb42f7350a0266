#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "rcg/model/file_set.hpp"
#include "repo/objects.hpp"

namespace rcg {

// One entry within the bytes of a tree.
struct StoredEntry {
  std::string_view bytes;  // "MODE NAME\0ID"
  std::string_view name;
  std::string_view raw_id;
  EntryKind kind = EntryKind::file;
  bool executable = false;
};

// Throws Error, which names the tree, if `entries` do not start with a whole one.
StoredEntry first_entry_of(std::string_view entries, const std::string& tree_id);

struct TreeEntry {
  std::string name;
  EntryKind kind = EntryKind::file;
  std::string id;
  bool executable = false;
};

std::vector<TreeEntry> read_tree(Objects& objects, const std::string& id);

}  // namespace rcg
