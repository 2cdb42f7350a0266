#pragma once

#include "rcg/repo/repository.hpp"
#include "repo/libgit2_support.hpp"
#include "repo/shortcuts.hpp"

namespace rcg::libgit2 {

// Loads the index again only when its file has changed.
class IndexFile {
 public:
  explicit IndexFile(std::filesystem::path path) : path_(std::move(path)) {}

  git_index* load();

 private:
  std::filesystem::path path_;
  Owned<git_index> index_{nullptr, git_index_free};
};

std::optional<std::string> read_object(git_odb* objects, const std::string& id, std::string_view type,
                                       std::size_t max_bytes);

// The arguments must outlive the result.
std::unique_ptr<Shortcuts> shortcuts_of(git_repository* repository, const RepoLocation& location, IndexFile& index);

}  // namespace rcg::libgit2
