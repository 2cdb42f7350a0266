#include "rcg/engine/workspace.hpp"

#include <fmt/format.h>

#include "rcg/formats/agents.hpp"
#include "rcg/process/user_folders.hpp"
#include "rcg/support/error.hpp"

namespace rcg::engine {
namespace {

namespace fs = std::filesystem;

// A file's format shows in its path from the project's root, as in .cursor/rules/a.md. Outside git, that root is a
// guess.
fs::path likely_root_of(const fs::path& file) {
  for (fs::path folder = file.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
    if (folder.filename().string().starts_with('.')) return folder.parent_path();
    if (folder == fs::current_path()) break;
  }
  return file.parent_path();
}

// Only the names are wanted, and a file that passes the filter is hashed.
bool has_any_file(FileSet& files) {
  bool found = false;
  files.list([&](std::string_view, EntryKind) {
    found = true;
    return false;
  });
  return found;
}

}  // namespace

Workspace::Workspace(const Location& location, const Overrides& overrides, bool use_store) {
  std::error_code error;
  const fs::path path = fs::canonical(location.path, error);
  if (error) throw Error(fmt::format("cannot read '{}': {}", location.path.string(), error.message()));
  const bool is_file = !fs::is_directory(path);
  folder_ = is_file ? path.parent_path() : path;
  repository_ = Repository::open(folder_);

  if (is_file) {
    folder_ = has_work_tree() ? repository_->location().work_tree : likely_root_of(path);
    only_file_ = path.lexically_relative(folder_).generic_string();
  } else if (has_work_tree() && location.is_root) {
    root_ = repository_->location().prefix;
  }

  const std::optional<fs::path> home = repository_ ? repository_->location().common_dir : user_cache_folder();
  engine_ =
      std::make_unique<Engine>(use_store && home ? std::optional(*home / "rcg" / "store.db") : std::nullopt, overrides);
  if (overrides.agent) agent_ = formats::agent_named(*overrides.agent);
}

const Repository& Workspace::repository() const {
  if (!repository_) {
    throw Error(fmt::format("{} is not in a git repository; `rcg check` works without one", folder_.string()));
  }
  return *repository_;
}

fs::path Workspace::root_on_disk() const {
  return has_work_tree() ? repository_->location().work_tree / root_ : folder_;
}

template <class FilesBelow>
Input Workspace::input_in_repository(std::string label, const FilesBelow& files_below) const {
  const std::shared_ptr<FileSet> files = files_below(root_);
  return {.files = files,
          .label = std::move(label),
          .project = root_.empty() ? files : files_below(""),
          .root = root_,
          .agent = agent_,
          .only_file = only_file_};
}

Input Workspace::input(const State& state) const {
  if (state.revision) return input_at(repository().resolve(*state.revision), *state.revision);
  if (!state.staged) return input_on_disk();
  return input_in_repository("index", [&](const std::string& root) { return repository().staged_files(root); });
}

Input Workspace::input_on_disk() const {
  if (repository_ && only_file_.empty()) {
    Input in_git =
        input_in_repository("work tree", [&](const std::string& root) { return repository_->work_tree_files(root); });
    // A folder that git ignores altogether is still meant when it is named.
    if (root_.empty() || has_any_file(*in_git.files)) return in_git;
  }
  Input plain = input_of(folder_files(folder_), "folder");
  plain.only_file = only_file_;
  if (!only_file_.empty()) plain.project = has_work_tree() ? repository_->work_tree_files() : nullptr;
  return plain;
}

Input Workspace::input_at(const Commit& commit, std::string label, BadSettings bad_settings) const {
  Input at = input_in_repository(std::move(label),
                                 [&](const std::string& root) { return repository().files_at(commit, root); });
  at.commit = commit;
  at.bad_settings = bad_settings;
  return at;
}

Input Workspace::input_before_first_commit() const {
  return {.files = no_files(repository().object_format()), .label = "no commit", .agent = agent_};
}

Input Workspace::input_of(const std::shared_ptr<FileSet>& project, std::string label) const {
  return {.files = project, .label = std::move(label), .project = project, .agent = agent_};
}

policy::Assessment Workspace::assess_at(const Commit& commit, std::string label, BadSettings bad_settings) {
  return engine_->assess(input_at(commit, std::move(label), bad_settings));
}

std::optional<std::string> Workspace::settings_key() const {
  const Overrides& overrides = engine_->overrides();
  if (!overrides.extractor.empty() || overrides.semantic) return std::nullopt;
  const char* precedence = !overrides.strict_precedence ? "" : *overrides.strict_precedence ? "strict" : "default";
  return fmt::format("{}|{}|{}|{}", agent_, precedence, root_, only_file_);
}

}  // namespace rcg::engine
