#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "repo/git_backend.hpp"

namespace rcg {

// The notes at one commit of a notes ref. git files the note of abcdef… as abcdef…, ab/cdef…, ab/cd/ef… and so on.
class NoteTree {
 public:
  NoteTree(const std::shared_ptr<GitBackend>& backend, const std::optional<Commit>& tip);

  // Where the note is, or where a new one should go.
  std::string path_of(const std::string& commit);
  std::optional<std::string> read(const std::string& commit);
  // By commit.
  std::map<std::string, std::string> blobs();

 private:
  std::unique_ptr<FileSet> files_;
};

}  // namespace rcg
