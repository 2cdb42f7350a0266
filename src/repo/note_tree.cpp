#include "repo/note_tree.hpp"

#include "repo/git_file_sets.hpp"

namespace rcg {

NoteTree::NoteTree(const std::shared_ptr<GitBackend>& backend, const std::optional<Commit>& tip)
    : files_(tip ? tree_file_set(backend, tip->tree, "") : no_files(backend->object_format())) {}

std::string NoteTree::path_of(const std::string& commit) {
  std::string path = commit;
  for (std::size_t slash = 2; slash < path.size(); slash += 3) {
    if (files_->find(path)) return path;
    if (!files_->find(path.substr(0, slash))) break;
    path.insert(slash, "/");
  }
  return commit.substr(0, 2) + '/' + commit.substr(2);
}

std::optional<std::string> NoteTree::read(const std::string& commit) {
  const std::optional<FileEntry> entry = files_->find(path_of(commit));
  return entry ? files_->read(*entry, Objects::kAnySize) : std::nullopt;
}

std::map<std::string, std::string> NoteTree::blobs() {
  std::map<std::string, std::string> found;
  for (FileEntry& entry : files_->list([](std::string_view, EntryKind) { return true; }).entries) {
    std::erase(entry.path, '/');
    if (entry.path.size() == entry.blob.size()) found[entry.path] = entry.blob;
  }
  return found;
}

}  // namespace rcg
