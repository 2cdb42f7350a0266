#pragma once

#include <cstddef>
#include <filesystem>
#include <future>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "rcg/repo/repository.hpp"
#include "repo/objects.hpp"
#include "repo/shortcuts.hpp"
#include "repo/tree_diff.hpp"

struct git_repository;

namespace rcg {

struct IndexEntry {
  std::string path;
  EntryKind kind = EntryKind::file;
  std::string id;
  bool intent_to_add = false;
  bool skip_worktree = false;
  bool unmerged = false;
};

struct Untracked {
  std::vector<std::string> paths;  // a nested repository is one path, ending in '/'
  std::vector<std::string> unreadable_folders;
};

struct MergedTree {
  std::shared_ptr<GitBackend> objects;  // the repository's, and the merge's own, which go with it
  std::string tree;
  std::vector<std::string> conflicts;
};

enum class Role { author, committer };

// What rcg needs from git. An empty result means "there is none"; "cannot tell" throws Error.
// Paths are relative to the top of the work tree.
class GitBackend : public Objects {
 public:
  // Null without libgit2.
  virtual Shortcuts* shortcuts() = 0;
  TreeDiff& tree_diff() { return tree_diff_; }

  virtual ObjectFormat object_format() const = 0;
  virtual std::optional<std::string> config(const std::string& key) = 0;
  virtual std::optional<std::string> symbolic_target(const std::string& ref) = 0;

  virtual std::optional<Commit> find_commit(const std::string& revision) = 0;
  virtual std::optional<std::string> merge_base(const std::string& id, const std::string& other_id) = 0;
  // In any order.
  virtual std::vector<Commit> commits(const std::optional<std::string>& base_id, const std::string& tip_id) = 0;

  virtual MergedTree merge(const std::string& id, const std::string& other_id) = 0;

  // An unmerged path appears once for each of its stages.
  virtual std::vector<IndexEntry> index() = 0;
  // Git works on it until it is asked for.
  virtual std::future<Untracked> untracked(const std::string& folder) = 0;
  // The id of `bytes` after git's built-in conversions for `path`. Filter drivers are commands, and are never run.
  virtual std::string converted_id(const std::string& path, const std::string& bytes) = 0;

  // "Name <address> seconds zone", if the user has set an identity.
  virtual std::optional<std::string> signature(Role role) = 0;
  // `type` is "blob", "tree" or "commit".
  virtual void write_objects(const std::string& type, const std::vector<std::string>& contents) = 0;
  // Throws unless the ref is at `expected` (without one, absent) and can be locked.
  virtual void update_ref(const std::string& ref, const std::string& id,
                          const std::optional<std::string>& expected) = 0;

 private:
  TreeDiff tree_diff_{*this};
};

const std::shared_ptr<GitBackend>& backend_of(const Repository& repository);

// A repository that has been found. Only the location's folders are filled in.
struct FoundRepo {
  RepoLocation location;
  ObjectFormat format = ObjectFormat::sha1;
  std::shared_ptr<git_repository> opened;  // if libgit2 found it
};

// These search upwards from a folder, whatever GIT_DIR and GIT_WORK_TREE say.
std::optional<FoundRepo> discover_with_libgit2(const std::filesystem::path& folder);
std::optional<FoundRepo> discover_with_plumbing(const std::filesystem::path& folder);
// The repository that GIT_DIR and GIT_WORK_TREE name.
FoundRepo locate_from_environment();

std::unique_ptr<GitBackend> libgit2_backend(const FoundRepo& found);
std::unique_ptr<GitBackend> plumbing_backend(const RepoLocation& location, ObjectFormat format);
// Asks `plumbing` whatever `libgit2` fails at or is known to get wrong.
std::unique_ptr<GitBackend> fallback_backend(std::unique_ptr<GitBackend> libgit2, std::unique_ptr<GitBackend> plumbing);

}  // namespace rcg
