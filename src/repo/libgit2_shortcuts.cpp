#include "repo/libgit2_shortcuts.hpp"

#include <fmt/format.h>

#include <set>

#include "rcg/process/process.hpp"
#include "rcg/support/paths.hpp"
#include "repo/disk.hpp"

namespace rcg::libgit2 {
namespace {

// Some 500 files. Past that, git is faster even though it must start: it verifies no checksum, and skips the folders
// that the index knows to be unchanged.
constexpr off_t kLargestQuickIndex = 48 << 10;

class Database final : public Objects {
 public:
  explicit Database(const std::filesystem::path& folder) : objects_(get(git_odb_free, git_odb_open, folder.c_str())) {}

  std::optional<std::string> read(const std::string& id, std::string_view type, std::size_t max_bytes) override {
    return read_object(objects_.get(), id, type, max_bytes);
  }

 private:
  Owned<git_odb> objects_;
};

// Git's own test. A file that was written in the same second as the index may have changed since, and git marks one
// that it found so with a size of 0.
bool is_as_indexed(const git_index_entry& entry, const struct stat& file, const struct stat& index) {
  return entry.mtime.seconds == file.st_mtime && entry.ctime.seconds == file.st_ctime &&
         entry.ino == static_cast<std::uint32_t>(file.st_ino) && entry.file_size == file.st_size &&
         entry.file_size > 0 && file.st_mtime < index.st_mtime;
}

class InProcess final : public Shortcuts {
 public:
  InProcess(git_repository* repository, const RepoLocation& location, IndexFile& index)
      : repository_(repository), location_(location), index_(index) {}

  std::optional<bool> is_partial_clone() override {
    if (env_value("GIT_CONFIG_PARAMETERS") || env_value("GIT_CONFIG_COUNT")) return std::nullopt;
    try {
      const auto settings = get(git_config_free, git_repository_config, repository_);
      const auto keys = get(git_config_iterator_free, git_config_iterator_new, settings.get());
      for (git_config_entry* entry = nullptr; git_config_next(&entry, keys.get()) == 0;) {
        const std::string_view key = entry->name;
        const bool tells =
            key == "extensions.partialclone" || (key.starts_with("remote.") && key.ends_with(".promisor"));
        if (tells && (entry->value == nullptr || std::string_view(entry->value) != "false")) return true;
      }
      return false;
    } catch (const Error&) {
      return std::nullopt;
    }
  }

  bool has_quick_index() override {
    return from_quick_index([](git_index* /*index*/, const struct stat& /*written*/) { return true; }).has_value();
  }

  std::optional<std::vector<ChangedFile>> staged_changes(const std::string& tree) override {
    return from_quick_index([&](git_index* index, const struct stat& /*written*/) {
      const git_oid id = to_oid(tree);
      git_diff_options options = GIT_DIFF_OPTIONS_INIT;
      options.flags = GIT_DIFF_INCLUDE_TYPECHANGE;
      options.ignore_submodules = GIT_SUBMODULE_IGNORE_NONE;
      const auto diff = get(git_diff_free, git_diff_tree_to_index, repository_,
                            get(git_tree_free, git_tree_lookup, repository_, &id).get(), index, &options);
      const auto blob_of = [](const git_diff_file& file) { return git_oid_is_zero(&file.id) ? "" : to_hex(&file.id); };
      std::vector<ChangedFile> files;
      for (std::size_t i = 0; i < git_diff_num_deltas(diff.get()); ++i) {
        const git_diff_delta* delta = git_diff_get_delta(diff.get(), i);
        files.push_back({delta->new_file.path, blob_of(delta->old_file),
                         delta->status == GIT_DELTA_CONFLICTED ? "" : blob_of(delta->new_file)});
      }
      return files;
    });
  }

  std::optional<std::vector<std::string>> touched_files() override {
    return from_quick_index([&](git_index* index, const struct stat& written) {
      Disk disk(location_.work_tree);
      std::vector<std::string> paths;
      for (std::size_t i = 0; i < git_index_entrycount(index); ++i) {
        const git_index_entry& entry = *git_index_get_byindex(index, i);
        if ((entry.flags & GIT_INDEX_ENTRY_VALID) != 0 || (entry.flags_extended & GIT_INDEX_ENTRY_SKIP_WORKTREE) != 0)
          continue;
        const std::optional<struct stat> file = disk.status(entry.path);
        if (!file || !is_as_indexed(entry, *file, written)) paths.emplace_back(entry.path);
      }
      return paths;
    });
  }

  bool has_only_tracked_files() override {
    const auto compare = [&](git_index* index, const struct stat& /*written*/) {
      std::set<std::string> folders{""};
      for (std::size_t i = 0; i < git_index_entrycount(index); ++i) {
        std::string folder = folder_of(git_index_get_byindex(index, i)->path);
        while (folders.insert(folder).second) folder = folder_of(folder);
      }
      Disk disk(location_.work_tree);
      for (const std::string& folder : folders) {
        for (const Disk::Name& each : disk.names_in(folder)) {
          const std::string path = in_folder(folder, each.name);
          const git_index_entry* entry = git_index_get_bypath(index, path.c_str(), 0);
          const bool is_known = entry == nullptr ? each.is_folder && folders.contains(path)
                                                 : each.is_folder == (entry->mode == GIT_FILEMODE_COMMIT);
          if (!is_known && path != ".git") return false;
        }
      }
      return true;
    };
    return from_quick_index(compare).value_or(false);
  }

  std::unique_ptr<Objects> open_objects() const override {
    return std::make_unique<Database>(location_.common_dir / "objects");
  }

 private:
  template <class Answer>
  auto from_quick_index(Answer answer) -> std::optional<std::invoke_result_t<Answer, git_index*, struct stat>> {
    struct stat written {};
    if (location_.work_tree.empty() || stat(location_.index_file.c_str(), &written) != 0 ||
        written.st_size > kLargestQuickIndex)
      return std::nullopt;
    try {
      return answer(index_.load(), written);
    } catch (const Error&) {
      return std::nullopt;
    }
  }

  git_repository* repository_;
  const RepoLocation& location_;
  IndexFile& index_;
};

}  // namespace

git_index* IndexFile::load() {
  // After a failure it would pass for empty and up to date.
  if (index_ && git_index_read(index_.get(), 0) < 0) index_.reset();
  if (!index_) index_ = get(git_index_free, git_index_open, path_.c_str());
  return index_.get();
}

std::optional<std::string> read_object(git_odb* objects, const std::string& id, std::string_view type,
                                       std::size_t max_bytes) {
  const git_oid oid = to_oid(id);
  if (max_bytes != Objects::kAnySize) {
    std::size_t size = 0;
    git_object_t ignored = GIT_OBJECT_INVALID;
    check(git_odb_read_header(&size, &ignored, objects, &oid));
    if (size > max_bytes) return std::nullopt;
  }
  const auto object = get(git_odb_object_free, git_odb_read, objects, &oid);
  if (git_object_type2string(git_odb_object_type(object.get())) != type)
    throw Error(fmt::format("object {} is no {}", id, type));
  return std::string(static_cast<const char*>(git_odb_object_data(object.get())), git_odb_object_size(object.get()));
}

std::unique_ptr<Shortcuts> shortcuts_of(git_repository* repository, const RepoLocation& location, IndexFile& index) {
  return std::make_unique<InProcess>(repository, location, index);
}

}  // namespace rcg::libgit2
