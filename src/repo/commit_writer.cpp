#include "repo/commit_writer.hpp"

#include <fmt/format.h>

#include <map>

#include "rcg/support/error.hpp"
#include "rcg/support/text.hpp"
#include "repo/object_id.hpp"

namespace rcg {
namespace {

std::string_view mode_of(const TreeEntry& entry) {
  if (entry.kind == EntryKind::folder) return "40000";
  if (entry.kind == EntryKind::symlink) return "120000";
  if (entry.kind == EntryKind::submodule) return "160000";
  return entry.executable ? "100755" : "100644";
}

void require_plain_path(const std::string& path) {
  for (const std::string_view name : split(path, '/')) {
    if (name.empty() || name == "." || name == ".." || ascii_lower(name) == ".git" ||
        name.find('\0') != std::string_view::npos) {
      throw Error(fmt::format("cannot commit '{}': git allows no such path", path));
    }
  }
}

// Rebuilds only the trees on the way to a changed file.
class TreeEditor {
 public:
  using Change = FileChanges::const_iterator;

  explicit TreeEditor(GitBackend& backend) : backend_(backend), format_(backend.object_format()) {}

  // The changes are those below one folder, whose path is `name_start` long. An emptied folder has no tree.
  std::optional<std::string> edit(const std::optional<std::string>& tree, Change change, Change end,
                                  std::size_t name_start) {
    std::map<std::string, TreeEntry> entries;
    if (tree) {
      for (const TreeEntry& entry : read_tree(backend_, *tree)) entries[entry.name] = entry;
    }
    while (change != end) {
      const auto& [path, content] = *change;
      const std::size_t slash = path.find('/', name_start);
      const std::string name = path.substr(name_start, slash - name_start);
      const EntryKind kind = slash == std::string::npos ? EntryKind::file : EntryKind::folder;
      TreeEntry& entry = entries.try_emplace(name, TreeEntry{name, kind}).first->second;
      if (entry.kind != kind) {
        throw Error(fmt::format("cannot commit '{}': '{}' is not a plain {}", path, path.substr(0, slash),
                                kind == EntryKind::file ? "file" : "folder"));
      }
      const auto first = change++;
      if (kind == EntryKind::file) {
        entry.id = content ? blob_id(blobs_.emplace_back(*content), format_) : "";
      } else {
        while (change != end && change->first.starts_with(path.substr(0, slash + 1))) ++change;
        entry.id =
            edit(entry.id.empty() ? std::nullopt : std::optional(entry.id), first, change, slash + 1).value_or("");
      }
      if (entry.id.empty()) entries.erase(name);
    }
    if (entries.empty() && name_start > 0) return std::nullopt;
    return object_id("tree", trees_.emplace_back(serialise(entries)), format_);
  }

  void write() {
    backend_.write_objects("blob", blobs_);
    backend_.write_objects("tree", trees_);
  }

 private:
  std::string serialise(const std::map<std::string, TreeEntry>& entries) const {
    std::map<std::string, const TreeEntry*> in_git_order;
    for (const auto& [name, entry] : entries)
      in_git_order[entry.kind == EntryKind::folder ? name + '/' : name] = &entry;
    std::string bytes;
    for (const auto& [key, entry] : in_git_order) {
      bytes += fmt::format("{} {}{}{}", mode_of(*entry), entry->name, '\0', raw_id_of(entry->id, format_));
    }
    return bytes;
  }

  GitBackend& backend_;
  ObjectFormat format_;
  std::vector<std::string> blobs_;
  std::vector<std::string> trees_;
};

}  // namespace

std::string write_tree(GitBackend& backend, const std::optional<std::string>& base, const FileChanges& changes) {
  for (const auto& change : changes) require_plain_path(change.first);
  TreeEditor editor(backend);
  std::string id = editor.edit(base, changes.begin(), changes.end(), 0).value();
  editor.write();
  return id;
}

std::string write_commit(GitBackend& backend, const NewCommit& commit) {
  std::string text = "tree " + write_tree(backend, commit.base_tree, commit.changes);
  for (const std::string& parent : commit.parents) text += "\nparent " + parent;
  text += fmt::format("\nauthor {0}\ncommitter {0}\n\n{1}\n", commit.signature, trim(commit.message));
  backend.write_objects("commit", {text});
  return object_id("commit", text, backend.object_format());
}

}  // namespace rcg
