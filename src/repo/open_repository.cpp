#include <fmt/format.h>

#include <algorithm>

#include "rcg/process/process.hpp"
#include "repo/git_backend.hpp"
#include "repo/path_within.hpp"

namespace rcg {
namespace {

namespace fs = std::filesystem;

enum class BackendChoice { automatic, libgit2, plumbing };

BackendChoice backend_choice() {
  const std::string name = env_value("RCG_GIT_BACKEND").value_or("auto");
  if (name == "auto") return BackendChoice::automatic;
  if (name == "libgit2") return BackendChoice::libgit2;
  if (name == "plumbing") return BackendChoice::plumbing;
  throw Error(fmt::format("RCG_GIT_BACKEND is '{}', but must be auto, libgit2 or plumbing", name));
}

// Spares a plain folder the cost of starting libgit2 and git.
bool may_be_in_repository(fs::path folder) {
  std::error_code ignored;
  for (;; folder = folder.parent_path()) {
    if (fs::exists(folder / ".git", ignored) || fs::exists(folder / "HEAD", ignored)) return true;
    if (folder == folder.root_path()) return false;
  }
}

// This file can move the work tree or make the repository bare.
bool has_worktree_config(const RepoLocation& location) { return fs::exists(location.git_dir / "config.worktree"); }

std::optional<FoundRepo> discover(const fs::path& folder, BackendChoice choice) {
  if (!may_be_in_repository(folder)) return std::nullopt;
  if (choice == BackendChoice::libgit2) return discover_with_libgit2(folder);
  if (choice == BackendChoice::plumbing) return discover_with_plumbing(folder);
  std::optional<FoundRepo> found;
  try {
    found = discover_with_libgit2(folder);
  } catch (const Error&) {
    return discover_with_plumbing(folder);
  }
  // "Not found" is also how libgit2 refuses another user's repository, so git has the last word.
  return found && !has_worktree_config(found->location) ? found : discover_with_plumbing(folder);
}

// The repository that GIT_DIR and GIT_WORK_TREE name, unless they are about some other place than `folder`.
std::optional<FoundRepo> named_by_environment(const fs::path& folder, BackendChoice choice) {
  const std::optional<std::string> git_dir = env_value("GIT_DIR");
  if (git_dir && !env_value("GIT_WORK_TREE")) {
    // A hook in a linked worktree gets only GIT_DIR. If it changes folder, git would take that for the top.
    std::optional<FoundRepo> found = discover(folder, choice);
    if (found && found->location.git_dir == fs::weakly_canonical(fs::absolute(*git_dir))) return found;
  }
  FoundRepo named = locate_from_environment();
  if (folder == fs::current_path() || path_within(folder, named.location.work_tree)) return named;
  return std::nullopt;
}

fs::path index_file_of(const RepoLocation& location) {
  fs::path usual = location.git_dir / "index";
  const std::optional<std::string> named = env_value("GIT_INDEX_FILE");
  if (!named) return usual;
  // git reads a relative name after it has moved to the top of the work tree.
  fs::path file = fs::weakly_canonical((location.work_tree.empty() ? fs::current_path() : location.work_tree) / *named);
  if (file != usual && !fs::exists(file)) {
    throw Error(fmt::format("GIT_INDEX_FILE names {}, which does not exist", file.string()));
  }
  return file;
}

std::unique_ptr<GitBackend> open_libgit2(const FoundRepo& found) {
  for (const char* name : {"GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_COMMON_DIR",
                           "GIT_GRAFT_FILE", "GIT_SHALLOW_FILE", "GIT_REPLACE_REF_BASE"}) {
    if (env_value(name)) throw Error(fmt::format("libgit2 would ignore {}", name));
  }
  if (found.format != ObjectFormat::sha1) throw Error("libgit2 cannot read a SHA-256 repository");
  return libgit2_backend(found);
}

std::unique_ptr<GitBackend> open_backend(const FoundRepo& found, BackendChoice choice) {
  if (choice == BackendChoice::libgit2) return open_libgit2(found);
  if (choice == BackendChoice::plumbing || has_worktree_config(found.location)) {
    return plumbing_backend(found.location, found.format);
  }
  try {
    return fallback_backend(open_libgit2(found), plumbing_backend(found.location, found.format));
  } catch (const Error&) {
    return plumbing_backend(found.location, found.format);
  }
}

bool tracks(FoundRepo repository, const fs::path& file, BackendChoice choice) {
  const std::optional<std::string> path = path_within(file, repository.location.work_tree);
  if (!path) return false;
  repository.location.index_file = repository.location.git_dir / "index";
  const std::vector<IndexEntry> index = open_backend(repository, choice)->index();
  return std::any_of(index.begin(), index.end(), [&](const IndexEntry& entry) { return entry.path == *path; });
}

// A bare repository can be committed to another one. It is then content, and its configuration, which can name
// commands and a work tree anywhere on disk, must not take effect.
FoundRepo owner_of(const FoundRepo& found, const fs::path& folder, BackendChoice choice) {
  const fs::path& git_dir = found.location.git_dir;
  if (!path_within(folder, git_dir)) return found;
  for (fs::path above = git_dir; above != above.root_path();) {
    above = above.parent_path();
    if (!fs::exists(above / ".git")) continue;
    const std::optional<FoundRepo> outer = discover(above, choice);
    return outer && tracks(*outer, git_dir / "HEAD", choice) ? *outer : found;
  }
  return found;
}

}  // namespace

std::optional<Repository> Repository::open(const fs::path& path) {
  std::error_code failure;
  const fs::path target = fs::canonical(path, failure);
  if (failure) throw Error(fmt::format("cannot open '{}': {}", path.string(), failure.message()));
  const fs::path folder = fs::is_directory(target) ? target : target.parent_path();
  const BackendChoice choice = backend_choice();

  const bool environment_names_repository = env_value("GIT_DIR") || env_value("GIT_WORK_TREE");
  std::optional<FoundRepo> found = environment_names_repository ? named_by_environment(folder, choice) : std::nullopt;
  const bool environment_applies = found || !environment_names_repository;
  if (!found) found = discover(folder, choice);
  if (!found) return std::nullopt;

  found = owner_of(*found, folder, choice);

  RepoLocation& location = found->location;
  location.index_file = environment_applies ? index_file_of(location) : location.git_dir / "index";
  location.prefix = path_within(target, location.work_tree).value_or("");
  return Repository(location, open_backend(*found, choice));
}

}  // namespace rcg
