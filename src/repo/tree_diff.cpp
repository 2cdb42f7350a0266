#include "repo/tree_diff.hpp"

#include <algorithm>
#include <vector>

#include "rcg/support/paths.hpp"
#include "repo/object_id.hpp"

namespace rcg {
namespace {

// Git sorts a folder as "name/".
int compare_in_git_order(const StoredEntry& one, const StoredEntry& other) {
  const std::size_t shared = std::min(one.name.size(), other.name.size());
  if (const int order = one.name.substr(0, shared).compare(other.name.substr(0, shared)); order != 0) return order;
  const auto next_of = [&](const StoredEntry& entry) -> int {
    if (shared < entry.name.size()) return static_cast<unsigned char>(entry.name[shared]);
    return entry.kind == EntryKind::folder ? '/' : 0;
  };
  return next_of(one) - next_of(other);
}

// Takes the next entry that is not the same on both sides. Both are empty at the end.
std::array<StoredEntry, 2> take_difference(std::array<std::string_view, 2>& rest, const std::string& id,
                                           const std::string& other_id) {
  // Nearly all are the same, and need no parsing.
  for (std::size_t name_end = 0; (name_end = rest[0].find('\0')) != std::string_view::npos;) {
    const std::string_view entry = rest[0].substr(0, name_end + 1 + id.size() / 2);
    if (!rest[1].starts_with(entry)) break;
    for (std::string_view& side : rest) side.remove_prefix(entry.size());
  }
  std::array<StoredEntry, 2> entries;
  if (!rest[0].empty()) entries[0] = first_entry_of(rest[0], id);
  if (!rest[1].empty()) entries[1] = first_entry_of(rest[1], other_id);
  if (const int order = rest[0].empty() || rest[1].empty() ? 0 : compare_in_git_order(entries[0], entries[1]))
    entries[order < 0 ? 1 : 0] = {};
  for (const std::size_t side : {0, 1}) rest[side].remove_prefix(entries[side].bytes.size());
  return entries;
}

}  // namespace

TreeDiff::Pair TreeDiff::load(const std::string& folder, const std::array<std::string, 2>& ids) {
  Pair& last = last_compared_[folder];
  const auto tree_of = [&](const std::string& id) {
    for (const auto& known : last) {
      if (known && known->id == id) return known;
    }
    return std::make_shared<const Tree>(Tree{id, id.empty() ? "" : objects_.read_whole(id, "tree")});
  };
  return last = {tree_of(ids[0]), tree_of(ids[1])};
}

void TreeDiff::compare(const std::string& before, const std::string& after, const Visit& visit) {
  struct Folder {
    std::string path;
    Pair trees;
    std::array<std::string_view, 2> rest;
  };
  // No recursion, as nothing bounds the depth of a tree.
  std::vector<Folder> open;
  const auto enter = [&](std::string path, const std::array<std::string, 2>& ids) {
    if (ids[0] == ids[1]) return;
    const Pair trees = load(path, ids);
    open.push_back({std::move(path), trees, {trees[0]->bytes, trees[1]->bytes}});
  };
  enter("", {before, after});
  while (!open.empty()) {
    Folder& folder = open.back();
    const auto [was, is] = take_difference(folder.rest, folder.trees[0]->id, folder.trees[1]->id);
    const StoredEntry& either = was.bytes.empty() ? is : was;
    if (either.bytes.empty()) {
      open.pop_back();
    } else if (either.kind == EntryKind::folder) {
      enter(in_folder(folder.path, either.name), {hex_id(was.raw_id), hex_id(is.raw_id)});
    } else if (was.raw_id != is.raw_id || was.kind != is.kind || was.executable != is.executable) {
      visit(in_folder(folder.path, either.name), was, is);
    }
  }
}

}  // namespace rcg
