#pragma once

#include <optional>
#include <string>
#include <vector>

#include "repo/git_backend.hpp"

namespace rcg {

struct NewCommit {
  std::optional<std::string> base_tree;
  const FileChanges& changes;
  std::vector<std::string> parents;
  std::string signature;  // of both author and committer
  std::string message;
};

// Writes the tree that `changes` make of `base`, with its blobs, and returns its id.
std::string write_tree(GitBackend& backend, const std::optional<std::string>& base, const FileChanges& changes);

// Writes the commit with the blobs and trees that it needs, and returns its id. No ref moves.
std::string write_commit(GitBackend& backend, const NewCommit& commit);

}  // namespace rcg
