#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "rcg/repo/repository.hpp"

namespace rcg {

class GitProgram;
class ObjectsAtHand;
class Process;

struct ChangedFile {
  std::string path;
  std::string old_blob;  // empty if it is added
  std::string new_blob;  // empty if it is deleted
};

struct CommitChanges {
  std::string commit;
  std::vector<ChangedFile> files;
};

// Reads a repository's past from the objects that are at hand: it never makes a partial clone fetch. Failures throw
// Error. Any thread may call leading_to and read_blob at any time.
class ChangeLog {
 public:
  enum class Extent { whole, shallow, partial };

  explicit ChangeLog(const Repository& repository);
  ChangeLog(const ChangeLog&) = delete;
  ChangeLog& operator=(const ChangeLog&) = delete;
  ~ChangeLog();

  // A clone that is both is partial.
  Extent extent();
  // What `tip` and its first parents changed, the newest first. It ends with the commit that passes either limit, or
  // anywhere once it `is_abandoned`.
  std::vector<CommitChanges> leading_to(const std::string& tip, std::size_t most_commits, std::size_t most_files,
                                        const std::atomic<bool>& is_abandoned);
  // The paths that may differ between a commit and the index, or the work tree. None is untracked.
  std::vector<std::string> paths_changed_since(const Commit& commit, bool staged);
  // Where that answer is git's, lets it work in the meantime. It must look at every file of a work tree.
  void expect_question_about(const Commit& commit, bool staged);
  // Nothing if it is too large, or not at hand.
  std::optional<std::string> read_blob(const std::string& id, std::size_t max_bytes);
  // Here or on any remote.
  bool has_branch(const std::string& name);

 private:
  Repository repository_;
  std::unique_ptr<GitProgram> git_;
  std::unique_ptr<ObjectsAtHand> objects_;
  std::unique_ptr<Process> comparison_;
  std::optional<Extent> extent_;
};

}  // namespace rcg
