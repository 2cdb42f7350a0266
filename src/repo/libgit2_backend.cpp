#include <fmt/format.h>
#include <git2/sys/mempack.h>
#include <git2/sys/repository.h>

#include "rcg/process/process.hpp"
#include "rcg/support/paths.hpp"
#include "repo/git_backend.hpp"
#include "repo/libgit2_shortcuts.hpp"
#include "repo/libgit2_support.hpp"
#include "repo/object_id.hpp"
#include "repo/path_within.hpp"

namespace rcg {
namespace libgit2 {
namespace {

// libgit2 would show history as it was before `git replace` or a graft.
void require_unreplaced_history(git_repository* repository, const RepoLocation& location) {
  const auto refs = get(git_reference_iterator_free, git_reference_iterator_glob_new, repository, "refs/replace/*");
  const char* name = nullptr;
  if (git_reference_next_name(&name, refs.get()) != GIT_ITEROVER ||
      std::filesystem::exists(location.common_dir / "info/grafts")) {
    throw Error("libgit2 would ignore this repository's replaced commits");
  }
}

std::shared_ptr<git_repository> open_git_dir(const FoundRepo& found) {
  initialise();
  const RepoLocation& location = found.location;
  std::shared_ptr<git_repository> repository = found.opened;
  if (!repository) {
    repository = get(git_repository_free, git_repository_open_ext, location.git_dir.c_str(),
                     GIT_REPOSITORY_OPEN_NO_SEARCH | GIT_REPOSITORY_OPEN_NO_DOTGIT, nullptr);
  }
  require_unreplaced_history(repository.get(), location);
  const char* assumed = git_repository_workdir(repository.get());
  if (!location.work_tree.empty() && (assumed == nullptr || assumed != location.work_tree / "")) {
    check(git_repository_set_workdir(repository.get(), location.work_tree.c_str(), 0));
  }
  // Like `git hash-object`, convert line ends without regard to the index, which may be in a format libgit2 rejects.
  check(git_repository_set_index(repository.get(), get(git_index_free, git_index_new).get()));
  return repository;
}

class Backend final : public GitBackend {
 public:
  explicit Backend(const FoundRepo& found) : location_(found.location), repository_(open_git_dir(found)) {}

  Shortcuts* shortcuts() override { return shortcuts_.get(); }

  ObjectFormat object_format() const override { return ObjectFormat::sha1; }

  std::optional<std::string> config(const std::string& key) override {
    const auto settings = get(git_config_free, git_repository_config_snapshot, repository());
    const char* value = nullptr;
    const int status = git_config_get_string(&value, settings.get(), key.c_str());
    if (status == GIT_ENOTFOUND) return std::nullopt;
    check(status);
    return value;
  }

  std::optional<std::string> symbolic_target(const std::string& ref) override {
    const auto reference = find(git_reference_free, git_reference_lookup, repository(), ref.c_str());
    if (!reference || git_reference_type(reference.get()) != GIT_REFERENCE_SYMBOLIC) return std::nullopt;
    return git_reference_symbolic_target(reference.get());
  }

  std::optional<Commit> find_commit(const std::string& revision) override {
    if (revision.find_first_of("~^") != std::string::npos) require_full_history();
    git_object* named = nullptr;
    int status = git_revparse_single(&named, repository(), revision.c_str());
    if (status == GIT_EINVALIDSPEC || (status == GIT_ENOTFOUND && !is_ref(revision))) return std::nullopt;
    // Either the ref's object is missing, or another process has made the ref just now.
    if (status == GIT_ENOTFOUND) status = git_revparse_single(&named, repository(), revision.c_str());
    check(status);
    const Owned<git_object> object(named, git_object_free);
    if (git_object_type(named) == GIT_OBJECT_TREE || git_object_type(named) == GIT_OBJECT_BLOB) return std::nullopt;
    const auto peeled = get(git_object_free, git_object_peel, named, GIT_OBJECT_COMMIT);
    const auto commit = get(git_commit_free, git_commit_lookup, repository(), git_object_id(peeled.get()));
    for (unsigned i = 0; is_shallow() && i < git_commit_parentcount(commit.get()); ++i) {
      if (!find(git_commit_free, git_commit_parent, commit.get(), i)) require_full_history();
    }
    return describe(git_commit_id(commit.get()));
  }

  std::optional<std::string> merge_base(const std::string& id, const std::string& other_id) override {
    require_full_history();
    const git_oid one = to_oid(id);
    const git_oid other = to_oid(other_id);
    git_oid base;
    const int status = git_merge_base(&base, repository(), &one, &other);
    if (status == GIT_ENOTFOUND) return std::nullopt;
    check(status);
    return to_hex(&base);
  }

  std::vector<Commit> commits(const std::optional<std::string>& base_id, const std::string& tip_id) override {
    require_full_history();
    const auto walk = get(git_revwalk_free, git_revwalk_new, repository());
    git_oid oid = to_oid(tip_id);
    check(git_revwalk_push(walk.get(), &oid));
    if (base_id) {
      oid = to_oid(*base_id);
      check(git_revwalk_hide(walk.get(), &oid));
    }
    std::vector<Commit> found;
    for (int status = 0; (status = git_revwalk_next(&oid, walk.get())) != GIT_ITEROVER;) {
      check(status);
      found.push_back(describe(&oid));
    }
    return found;
  }

  std::optional<std::string> read(const std::string& id, std::string_view type, std::size_t max_bytes) override {
    return read_object(get(git_odb_free, git_repository_odb, repository()).get(), id, type, max_bytes);
  }

  MergedTree merge(const std::string& id, const std::string& other_id) override {
    require_full_history();
    const auto overlay = std::make_shared<Backend>(FoundRepo{location_});
    git_repository* const scratch = overlay->repository();
    git_odb_backend* memory = nullptr;
    check(git_mempack_new(&memory));
    constexpr int above_disk = 999;
    check(git_odb_add_backend(get(git_odb_free, git_repository_odb, scratch).get(), memory, above_disk));

    const auto commit = [&](const git_oid& oid) { return get(git_commit_free, git_commit_lookup, scratch, &oid); };
    const auto merged = get(git_index_free, git_merge_commits, scratch, commit(to_oid(id)).get(),
                            commit(to_oid(other_id)).get(), nullptr);
    std::vector<std::string> conflicts;
    for (std::size_t i = 0; i < git_index_entrycount(merged.get()); ++i) {
      const git_index_entry* entry = git_index_get_byindex(merged.get(), i);
      if (git_index_entry_is_conflict(entry) != 0) conflicts.emplace_back(entry->path);
    }
    check(git_index_conflict_cleanup(merged.get()));
    git_oid tree;
    check(git_index_write_tree_to(&tree, merged.get(), scratch));
    return {overlay, to_hex(&tree), std::move(conflicts)};
  }

  std::vector<IndexEntry> index() override {
    git_index* const loaded = index_.load();
    std::vector<IndexEntry> entries(git_index_entrycount(loaded));
    for (std::size_t i = 0; i < entries.size(); ++i) {
      const git_index_entry* entry = git_index_get_byindex(loaded, i);
      entries[i] = {.path = entry->path,
                    .kind = kind_of_mode(entry->mode),
                    .id = to_hex(&entry->id),
                    .intent_to_add = (entry->flags_extended & GIT_INDEX_ENTRY_INTENT_TO_ADD) != 0,
                    .skip_worktree = (entry->flags_extended & GIT_INDEX_ENTRY_SKIP_WORKTREE) != 0,
                    .unmerged = git_index_entry_is_conflict(entry) != 0};
    }
    return entries;
  }

  std::future<Untracked> untracked(const std::string& folder) override {
    git_diff_options options = GIT_DIFF_OPTIONS_INIT;
    options.flags = GIT_DIFF_INCLUDE_UNTRACKED | GIT_DIFF_RECURSE_UNTRACKED_DIRS | GIT_DIFF_IGNORE_SUBMODULES |
                    GIT_DIFF_INCLUDE_UNREADABLE;
    const auto diff = get(git_diff_free, git_diff_index_to_workdir, repository(), index_.load(), &options);
    Untracked found;
    for (std::size_t i = 0; i < git_diff_num_deltas(diff.get()); ++i) {
      const git_diff_delta* delta = git_diff_get_delta(diff.get(), i);
      if (!is_below(delta->new_file.path, folder)) continue;
      if (delta->status == GIT_DELTA_UNTRACKED) found.paths.emplace_back(delta->new_file.path);
      if (delta->status == GIT_DELTA_UNREADABLE) found.unreadable_folders.emplace_back(delta->new_file.path);
    }
    return std::async(std::launch::deferred, [found] { return found; });
  }

  std::string converted_id(const std::string& path, const std::string& bytes) override {
    const char* encoding = nullptr;
    check(git_attr_get(&encoding, repository(), 0, path.c_str(), "working-tree-encoding"));
    if (git_attr_value(encoding) == GIT_ATTR_VALUE_STRING) throw Error("libgit2 lacks working-tree-encoding: " + path);

    const auto filters = find(git_filter_list_free, git_filter_list_load, repository(), nullptr, path.c_str(),
                              GIT_FILTER_TO_ODB, GIT_FILTER_ALLOW_UNSAFE);
    git_buf converted{};
    const Owned<git_buf> owner(&converted, git_buf_dispose);
    if (!filters) return blob_id(bytes, object_format());
    check(git_filter_list_apply_to_buffer(&converted, filters.get(), bytes.data(), bytes.size()));
    return blob_id({converted.ptr, converted.size}, object_format());
  }

  std::optional<std::string> signature(Role role) override {
    const bool is_author = role == Role::author;
    auto name = env_value(is_author ? "GIT_AUTHOR_NAME" : "GIT_COMMITTER_NAME");
    auto email = env_value(is_author ? "GIT_AUTHOR_EMAIL" : "GIT_COMMITTER_EMAIL");
    if (!name) name = config("user.name");
    if (!email) email = config("user.email");
    if (!name || !email) return std::nullopt;
    const auto now = get(git_signature_free, git_signature_now, name->c_str(), email->c_str());
    const int minutes = std::abs(now->when.offset);
    return fmt::format("{} <{}> {} {}{:02}{:02}", now->name, now->email, now->when.time, now->when.sign, minutes / 60,
                       minutes % 60);
  }

  void write_objects(const std::string& type, const std::vector<std::string>& contents) override {
    const auto objects = get(git_odb_free, git_repository_odb, repository());
    for (const std::string& content : contents) {
      git_oid oid;
      check(git_odb_write(&oid, objects.get(), content.data(), content.size(), git_object_string2type(type.c_str())));
    }
  }

  void update_ref(const std::string& ref, const std::string& id, const std::optional<std::string>& expected) override {
    const git_oid target = to_oid(id);
    // Unlike `force = 0`, a zero id is compared while the ref is locked.
    const git_oid current = expected ? to_oid(*expected) : git_oid{};
    get(git_reference_free, git_reference_create_matching, repository(), ref.c_str(), &target, 1, &current, "rcg");
  }

 private:
  git_repository* repository() const { return repository_.get(); }

  bool is_ref(const std::string& name) const {
    git_reference* reference = nullptr;
    const int status = git_reference_dwim(&reference, repository(), name.c_str());
    git_reference_free(reference);
    return status == 0;
  }

  bool is_shallow() const { return std::filesystem::exists(location_.common_dir / "shallow"); }

  // libgit2 1.5 knows nothing of a shallow boundary: it reports parents beyond it, and no merge base before it.
  void require_full_history() const {
    if (is_shallow()) throw Error("libgit2 cannot walk the history of a shallow clone");
  }

  Commit describe(const git_oid* oid) const {
    const auto commit = get(git_commit_free, git_commit_lookup, repository(), oid);
    if (git_commit_message_encoding(commit.get()) != nullptr) throw Error("libgit2 cannot convert a commit to UTF-8");
    const char* subject = git_commit_summary(commit.get());
    Commit described{.id = to_hex(oid),
                     .tree = to_hex(git_commit_tree_id(commit.get())),
                     .time = git_commit_time(commit.get()),
                     .author = git_commit_author(commit.get())->name,
                     .subject = subject != nullptr ? subject : ""};
    for (unsigned i = 0; i < git_commit_parentcount(commit.get()); ++i) {
      described.parents.push_back(to_hex(git_commit_parent_id(commit.get(), i)));
    }
    return described;
  }

  RepoLocation location_;
  std::shared_ptr<git_repository> repository_;
  IndexFile index_{location_.index_file};
  std::unique_ptr<Shortcuts> shortcuts_ = shortcuts_of(repository(), location_, index_);
};

}  // namespace
}  // namespace libgit2

std::optional<FoundRepo> discover_with_libgit2(const std::filesystem::path& folder) {
  libgit2::initialise();
  const std::string ceilings = env_value("GIT_CEILING_DIRECTORIES").value_or("");
  const std::shared_ptr<git_repository> repository =
      libgit2::find(git_repository_free, git_repository_open_ext, folder.c_str(), 0U, ceilings.c_str());
  if (!repository) return std::nullopt;
  FoundRepo found{.opened = repository};
  found.location.git_dir = std::filesystem::canonical(git_repository_path(repository.get()));
  found.location.common_dir = std::filesystem::canonical(git_repository_commondir(repository.get()));
  const char* work_tree = git_repository_workdir(repository.get());
  if (work_tree != nullptr && !path_within(folder, found.location.git_dir)) {
    found.location.work_tree = std::filesystem::canonical(work_tree);
  }
  return found;
}

std::unique_ptr<GitBackend> libgit2_backend(const FoundRepo& found) {
  return std::make_unique<libgit2::Backend>(found);
}

}  // namespace rcg
