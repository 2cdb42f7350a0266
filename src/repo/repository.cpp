#include "rcg/repo/repository.hpp"

#include <fmt/format.h>

#include <fstream>
#include <future>
#include <iterator>
#include <set>
#include <unordered_map>
#include <utility>

#include "rcg/process/platform.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/paths.hpp"
#include "rcg/support/text.hpp"
#include "repo/commit_writer.hpp"
#include "repo/git_backend.hpp"
#include "repo/git_file_sets.hpp"
#include "repo/git_program.hpp"

namespace rcg {
namespace {

constexpr std::string_view deepen_advice =
    "this is a shallow clone: run `git fetch --unshallow` (in GitHub Actions, check out with `fetch-depth: 0`)";

constexpr const char* usual_default_branches[] = {"main", "master", "trunk"};

// "refs/heads/main" to "main", "refs/remotes/origin/main" to "origin/main".
std::string short_ref_name(const std::string& ref) { return ref.substr(ref.find('/', ref.find('/') + 1) + 1); }

// The backends walk in different orders. Among commits whose parents are done, the oldest goes first.
std::vector<Commit> parents_first(std::vector<Commit> commits) {
  struct Node {
    Commit* commit = nullptr;
    std::size_t parents_left = 0;
    std::vector<Node*> children;
  };
  std::unordered_map<std::string_view, Node> nodes(commits.size());
  for (Commit& commit : commits) nodes[commit.id].commit = &commit;

  std::set<std::pair<std::int64_t, std::string_view>> ready;
  for (auto& [id, node] : nodes) {
    for (const std::string& parent_id : node.commit->parents) {
      if (const auto parent = nodes.find(parent_id); parent != nodes.end()) {
        parent->second.children.push_back(&node);
        ++node.parents_left;
      }
    }
    if (node.parents_left == 0) ready.emplace(node.commit->time, id);
  }

  std::vector<Commit*> order;
  while (!ready.empty()) {
    const Node& node = nodes.at(ready.extract(ready.begin()).value().second);
    order.push_back(node.commit);
    for (Node* child : node.children) {
      if (--child->parents_left == 0) ready.emplace(child->commit->time, child->commit->id);
    }
  }
  std::vector<Commit> ordered;
  ordered.reserve(order.size());
  for (Commit* commit : order) ordered.push_back(std::move(*commit));
  return ordered;
}

std::vector<std::string> ids_listed_in(const std::filesystem::path& file) {
  std::ifstream stream(file);
  return {std::istream_iterator<std::string>(stream), {}};
}

bool has_only_tracked_files(GitBackend& backend) {
  return backend.shortcuts() != nullptr && backend.shortcuts()->has_only_tracked_files();
}

// `adjust` is called once the set is first used, and git has answered.
template <class Adjust>
std::future<Untracked> untracked_below(GitBackend& backend, const std::string& root, Adjust adjust) {
  auto asked = has_only_tracked_files(backend) ? std::future<Untracked>() : backend.untracked(root);
  return std::async(std::launch::deferred, [asked = std::move(asked), adjust = std::move(adjust)]() mutable {
    Untracked found = asked.valid() ? asked.get() : Untracked();
    adjust(found);
    return found;
  });
}

}  // namespace

const std::shared_ptr<GitBackend>& backend_of(const Repository& repository) { return repository.backend_; }

bool is_usual_default_branch(std::string_view branch) { return contains(usual_default_branches, name_of_file(branch)); }

Repository::Repository(RepoLocation location, std::shared_ptr<GitBackend> backend)
    : location_(std::move(location)), backend_(std::move(backend)) {}

ObjectFormat Repository::object_format() const { return backend_->object_format(); }

Commit Repository::resolve(const std::string& revision) const {
  // git would take these for an option and an exclusion.
  if (revision.empty() || revision.starts_with('-') || revision.starts_with('^')) {
    throw Error(fmt::format("'{}' is not a revision: name a branch, tag or commit", revision));
  }
  if (std::optional<Commit> commit = backend_->find_commit(revision)) return *commit;

  const std::string name = revision.substr(0, revision.find_first_of("~^"));
  const std::string branch = short_ref_name(backend_->symbolic_target("HEAD").value_or(""));
  std::string cause = "no branch, tag or commit has that name";
  if ((name == "HEAD" || name == "@" || name == branch) && !head()) {
    cause = fmt::format("branch '{}' has no commits yet", branch);
  } else if (name != revision && backend_->find_commit(name)) {
    cause = fmt::format("'{}' has no such ancestor", name);
  } else if (backend_->find_commit("refs/remotes/origin/" + revision)) {
    throw Error(fmt::format("unknown revision '{0}': did you mean 'origin/{0}'?", revision));
  }
  if (is_shallow()) cause += fmt::format("; {}", deepen_advice);
  throw Error(fmt::format("unknown revision '{}': {}", revision, cause));
}

std::optional<Commit> Repository::head() const { return backend_->find_commit("HEAD"); }

Commit Repository::merge_base(const std::string& revision, const std::string& other) const {
  const std::string id = resolve(revision).id;
  if (const std::optional<std::string> base = backend_->merge_base(id, resolve(other).id)) return resolve(*base);
  throw Error(fmt::format("'{}' and '{}' have no merge base; {}", revision, other,
                          is_shallow() ? deepen_advice : "their histories are unrelated"));
}

bool Repository::is_ancestor(const std::string& ancestor, const std::string& descendant) const {
  const std::string id = resolve(ancestor).id;
  return backend_->merge_base(id, resolve(descendant).id) == id;
}

std::optional<std::string> Repository::default_branch() const {
  const auto usable_name = [&](const std::string& ref) -> std::optional<std::string> {
    const std::optional<Commit> tip = backend_->find_commit(ref);
    if (!tip) return std::nullopt;
    // A tag of the same name would win over the branch.
    return backend_->find_commit(short_ref_name(ref)) == tip ? short_ref_name(ref) : ref;
  };
  const auto branch_named = [&](const std::string& branch) {
    const std::optional<std::string> remote = usable_name("refs/remotes/origin/" + branch);
    return remote ? remote : usable_name("refs/heads/" + branch);
  };

  const std::optional<std::string> declared =
      backend_->symbolic_target(is_bare() ? "HEAD" : "refs/remotes/origin/HEAD");
  if (auto name = declared ? usable_name(*declared) : std::nullopt) return name;
  for (const char* usual : usual_default_branches) {
    if (auto name = branch_named(usual)) return name;
  }
  const std::optional<std::string> configured = backend_->config("init.defaultBranch");
  return configured ? branch_named(*configured) : std::nullopt;
}

bool Repository::is_single_branch() const {
  const std::optional<std::string> fetched =
      GitProgram(location_).lookup({"config", "--get-all", "remote.origin.fetch"});
  return fetched && !has_text(*fetched, "refs/heads/*");
}

std::vector<Commit> Repository::commits(const std::optional<std::string>& base, const std::string& tip) const {
  const std::optional<std::string> base_id = base ? std::optional(resolve(*base).id) : std::nullopt;
  return parents_first(backend_->commits(base_id, resolve(tip).id));
}

bool Repository::hides_parents(const Commit& commit) const {
  return commit.parents.empty() && contains(ids_listed_in(location_.common_dir / "shallow"), commit.id);
}

std::vector<std::string> Repository::merge_heads() const {
  std::vector<std::string> heads = ids_listed_in(location_.git_dir / "MERGE_HEAD");
  if (!heads.empty()) return heads;
  // pre-merge-commit runs before MERGE_HEAD is written, but with a variable GITHEAD_<id> for each head.
  constexpr std::string_view prefix = "GITHEAD_";
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view name = split(*entry, '=').front();
    if (name.starts_with(prefix)) heads.emplace_back(name.substr(prefix.size()));
  }
  return heads;
}

std::vector<std::string> Repository::changed_paths(const Commit& commit, const Commit& other) const {
  std::vector<std::string> paths;
  const auto add = [&](std::string path, const StoredEntry& before, const StoredEntry& after) {
    if (before.raw_id != after.raw_id || before.kind != after.kind) paths.push_back(std::move(path));
  };
  backend_->tree_diff().compare(commit.tree, other.tree, add);
  return paths;
}

Merge Repository::merge(const std::string& revision, const std::string& other) const {
  merge_base(revision, other);
  MergedTree merged = backend_->merge(resolve(revision).id, resolve(other).id);
  const std::set<std::string> conflicts(merged.conflicts.begin(), merged.conflicts.end());
  return {tree_file_set(std::move(merged.objects), merged.tree, ""), {conflicts.begin(), conflicts.end()}};
}

// libgit2 ignores core.hooksPath.
std::filesystem::path Repository::hooks_folder() const {
  return GitProgram(location_).lookup({"rev-parse", "--path-format=absolute", "--git-path", "hooks"}).value();
}

std::unique_ptr<FileSet> Repository::files_at(const Commit& commit, const std::string& root) const {
  return tree_file_set(backend_, commit.tree, root);
}

std::unique_ptr<FileSet> Repository::staged_files(const std::string& root) const {
  require_work_tree();
  return staged_file_set(backend_, root);
}

std::unique_ptr<FileSet> Repository::work_tree_files(const std::string& root,
                                                     const std::vector<std::string>& ignored) const {
  require_work_tree();
  const auto add_ignored = [root, ignored](Untracked& untracked) {
    for (const std::string& path : ignored) untracked.paths.push_back(in_folder(root, path));
  };
  return work_tree_file_set(backend_, location_.work_tree, root, untracked_below(*backend_, root, add_ignored));
}

std::unique_ptr<FileSet> Repository::tracked_files(const std::string& root, const PathTest& is_wanted) const {
  require_work_tree();
  const auto keep_wanted = [root, is_wanted](Untracked& untracked) {
    untracked.unreadable_folders.clear();
    std::erase_if(untracked.paths,
                  [&](const std::string& path) { return !is_below(path, root) || !is_wanted(path_from(root, path)); });
  };
  return work_tree_file_set(backend_, location_.work_tree, root, untracked_below(*backend_, root, keep_wanted));
}

std::vector<std::string> Repository::ignored_paths(const std::string& root, const PathTest& is_wanted) const {
  require_work_tree();
  if (has_only_tracked_files(*backend_)) return {};
  const GitProgram git(location_);
  std::set<std::string> files;
  std::vector<std::string> folders;
  const auto list = [&](const char* depth, const std::vector<std::string>& places) {
    std::vector<std::string> arguments{"ls-files", "-z", "--others", "--ignored", "--exclude-standard", depth, "--"};
    arguments.insert(arguments.end(), places.begin(), places.end());
    const std::string listed = git.output(arguments);
    for (std::string_view path : git_records(listed, '\0')) {
      const bool is_folder = path.ends_with('/');
      if (is_folder) path.remove_suffix(1);
      if (!is_below(path, root) || !is_wanted(path_from(root, path))) continue;
      if (is_folder) {
        folders.emplace_back(path);
      } else {
        files.insert(path_from(root, path));
      }
    }
  };
  list("--directory", {root.empty() ? "." : root});
  if (!folders.empty()) list("--no-directory", std::exchange(folders, {}));
  return {files.begin(), files.end()};
}

Commit Repository::commit_on_new_branch(const std::string& branch, const Commit& parent, const FileChanges& changes,
                                        const std::string& message) const {
  const std::string ref = "refs/heads/" + branch;
  if (branch.starts_with('-') || branch == "HEAD") throw Error(fmt::format("'{}' is not a valid branch name", branch));
  if (backend_->find_commit(ref))
    throw Error(fmt::format("branch '{}' exists already; merge and delete it, or name another", branch));
  if (!backend_->signature(Role::author) || !backend_->signature(Role::committer))
    throw Error("git does not know who you are: set user.name and user.email");
  const GitProgram git(location_);
  // commit-tree does not read this setting itself.
  const bool is_signed = git.lookup({"config", "--type=bool", "commit.gpgsign"}) == "true";
  const std::string id(trim(git.output({"commit-tree", is_signed ? "--gpg-sign" : "--no-gpg-sign", "-p", parent.id,
                                        write_tree(*backend_, parent.tree, changes)},
                                       fmt::format("{}\n", trim(message)))));
  backend_->update_ref(ref, id, std::nullopt);
  return resolve(id);
}

bool Repository::is_shallow() const { return std::filesystem::exists(location_.common_dir / "shallow"); }

void Repository::require_work_tree() const {
  if (is_bare()) {
    throw Error(
        fmt::format("{} is bare: it has no work tree or index, so name a revision", location_.git_dir.string()));
  }
}

}  // namespace rcg
