#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "rcg/repo/file_set.hpp"

namespace rcg {

class GitBackend;

// All paths are absolute and free of symlinks.
struct RepoLocation {
  std::filesystem::path work_tree;  // empty in a bare repository
  std::filesystem::path git_dir;
  std::filesystem::path common_dir;  // shared by linked worktrees
  std::filesystem::path index_file;
  std::string prefix;  // the opened path within the work tree: "" or "a/b"
};

struct Commit {
  std::string id;
  std::string tree;
  std::vector<std::string> parents;
  std::int64_t time = 0;  // the committer's, in seconds since 1970
  std::string author;
  std::string subject;

  bool operator==(const Commit&) const = default;
};

// What merging two commits would give.
struct Merge {
  std::unique_ptr<FileSet> files;      // what it has at a conflicted path is unspecified
  std::vector<std::string> conflicts;  // sorted
};

// Whether a branch such as "origin/main" is the default by its name alone.
bool is_usual_default_branch(std::string_view branch);

// Access to a git repository, through libgit2 where it reads the set-up correctly and git's plumbing
// elsewhere. RCG_GIT_BACKEND=plumbing never uses libgit2; =libgit2 fails where the default (auto) would fall back.
// A `revision` is whatever the user typed. Failures throw Error. Not thread-safe.
class Repository {
 public:
  // The repository that holds `path`, or nothing if it is outside git. Honours the variables git sets for hooks.
  static std::optional<Repository> open(const std::filesystem::path& path);

  const RepoLocation& location() const { return location_; }
  bool is_bare() const { return location_.work_tree.empty(); }
  ObjectFormat object_format() const;

  Commit resolve(const std::string& revision) const;
  // Nothing before the first commit.
  std::optional<Commit> head() const;
  // Throws if there is none, saying how to deepen a shallow clone.
  Commit merge_base(const std::string& revision, const std::string& other) const;
  // A commit is its own ancestor.
  bool is_ancestor(const std::string& ancestor, const std::string& descendant) const;
  // A revision such as "origin/main" or "master".
  std::optional<std::string> default_branch() const;
  // Whether the clone fetches a single branch, and so cannot know which is the default.
  bool is_single_branch() const;
  // The commits of `base..tip`, or without a base all that lead to `tip`. Parents come before their children.
  std::vector<Commit> commits(const std::optional<std::string>& base, const std::string& tip) const;
  bool is_shallow() const;
  // Whether a shallow clone ends at this commit, which then seems to have no parents.
  bool hides_parents(const Commit& commit) const;
  // What is being merged into HEAD: during `git merge`'s own hooks, and while a merge waits for its commit.
  std::vector<std::string> merge_heads() const;

  // The files, symlinks and submodules whose content differs. It reads only the trees that differ.
  std::vector<std::string> changed_paths(const Commit& commit, const Commit& other) const;

  // Leaves the repository as it is, and runs no merge driver.
  Merge merge(const std::string& revision, const std::string& other) const;

  // Where git looks for hooks, given core.hooksPath. It may not exist.
  std::filesystem::path hooks_folder() const;

  // Each set has `root` ("" or "a/b", such as the location's prefix) as its root, and is empty if that is no folder.
  std::unique_ptr<FileSet> files_at(const Commit& commit, const std::string& root = "") const;
  // What a commit would record: without `git add -N` entries, and with a diagnostic in place of an unmerged file.
  std::unique_ptr<FileSet> staged_files(const std::string& root = "") const;
  // Tracked and untracked files, but not ignored ones. Files outside a sparse checkout come from their blobs.
  // The paths of `ignored`, from `root`, are there all the same.
  std::unique_ptr<FileSet> work_tree_files(const std::string& root = "",
                                           const std::vector<std::string>& ignored = {}) const;
  // The same, with only those untracked files that `is_wanted`.
  using PathTest = std::function<bool(std::string_view path)>;
  std::unique_ptr<FileSet> tracked_files(const std::string& root, const PathTest& is_wanted) const;
  // The ignored files that `is_wanted`, from `root`. An ignored folder is searched only if it is wanted itself.
  std::vector<std::string> ignored_paths(const std::string& root, const PathTest& is_wanted) const;

  // Commits `changes` on top of `parent`, as the user, on a new branch. The work tree, index and HEAD stay as they are.
  // Their paths are from the top of the repository. It is signed if commit.gpgsign says so.
  // Throws if the branch exists, or if a path is or leads through a symlink or submodule.
  Commit commit_on_new_branch(const std::string& branch, const Commit& parent, const FileChanges& changes,
                              const std::string& message) const;

 private:
  friend const std::shared_ptr<GitBackend>& backend_of(const Repository& repository);

  Repository(RepoLocation location, std::shared_ptr<GitBackend> backend);

  void require_work_tree() const;

  RepoLocation location_;
  std::shared_ptr<GitBackend> backend_;
};

}  // namespace rcg
