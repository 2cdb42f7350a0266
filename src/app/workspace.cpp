#include "rcg/app/workspace.hpp"

#include <fmt/format.h>

#include "app/added_file.hpp"
#include "app/analyser.hpp"
#include "rcg/process/user_folders.hpp"
#include "rcg/semantic/reviewer.hpp"
#include "rcg/support/error.hpp"

namespace rcg::app {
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

}  // namespace

std::vector<std::pair<std::string_view, std::size_t>> Stats::named() const {
  return {{"trees_read", trees_read},
          {"trees_reused", trees_reused},
          {"files_parsed", files_parsed},
          {"files_reused", files_reused},
          {"snapshots_analysed", snapshots_analysed},
          {"snapshots_reused", snapshots_reused},
          {"rules_compared", rules_compared},
          {"pairs_judged", pairs_judged}};
}

Workspace::Workspace(const Location& location, const Overrides& overrides, bool use_store)
    : location_(location), overrides_(overrides), use_store_(use_store) {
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
  analyser_ = std::make_unique<Analyser>(use_store && home ? std::optional(*home / "rcg" / "store.db") : std::nullopt,
                                         overrides);
  if (overrides.semantic) reviewer_ = std::make_unique<semantic::Reviewer>(models(), *overrides.semantic);
}

Workspace::~Workspace() = default;

std::unique_ptr<Workspace> Workspace::narrowed_to(const std::string& agent) const {
  Overrides overrides = overrides_;
  overrides.agent = agent;
  return std::make_unique<Workspace>(location_, overrides, use_store_);
}

const Repository& Workspace::repository() const {
  if (!repository_) {
    throw Error(fmt::format("{} is not in a git repository; `rcg check` works without one", folder_.string()));
  }
  return *repository_;
}

report::Assessment Workspace::on_disk() {
  on_disk_ = nullptr;
  if (!only_file_.empty()) return analyser_->assess({*folder_files(folder_), only_file_}, "folder");
  if (repository_) {
    const std::shared_ptr<FileSet> files = repository_->work_tree_files(root_);
    if (root_.empty()) on_disk_ = files;
    report::Assessment assessment = analyser_->assess({*files}, "work tree");
    // A folder that git ignores altogether is still meant when it is named.
    const auto anything = [](std::string_view, EntryKind) { return true; };
    if (root_.empty() || !assessment.snapshot.corpus.files.empty() || !files->list(anything).entries.empty())
      return assessment;
  }
  on_disk_ = folder_files(folder_);
  return analyser_->assess({*on_disk_}, "folder");
}

Project Workspace::project_of(const report::Assessment& assessment, bool staged) const {
  if (!assessment.commit.empty()) return {repository().files_at(repository().resolve(assessment.commit), ""), root_};
  if (staged) return {repository().staged_files(""), root_};
  if (on_disk_ || !has_work_tree()) return {on_disk_};
  return {repository().work_tree_files(""), root_};
}

report::Assessment Workspace::on_disk_with(const std::string& path) {
  WithAddedFile files(repository_ ? repository_->work_tree_files(root_) : folder_files(folder_), path);
  return analyser_->assess({files}, "work tree");
}

report::Assessment Workspace::staged() {
  return analyser_->assess({*repository().staged_files(root_), only_file_}, "index");
}

report::Assessment Workspace::at(const Commit& commit, std::string label, BadSettings bad_settings) {
  return analyser_->assess({*repository().files_at(commit, root_), only_file_, bad_settings, &commit, root_},
                           std::move(label));
}

report::Assessment Workspace::of(FileSet& files, std::string label) {
  return analyser_->assess({files}, std::move(label));
}

report::Assessment Workspace::before_first_commit() {
  return analyser_->assess({*no_files(repository().object_format())}, "no commit");
}

fs::path Workspace::root_on_disk() const {
  return has_work_tree() ? repository_->location().work_tree / root_ : folder_;
}

report::Assessment Workspace::held_to(const report::Assessment& base,
                                      const std::function<report::Assessment()>& assess) {
  const auto release = [](Analyser* analyser) { analyser->hold_to(nullptr); };
  const std::unique_ptr<Analyser, decltype(release)> held(analyser_.get());
  held->hold_to(&base);
  return assess();
}

std::optional<std::string> Workspace::setting() const {
  const Overrides& overrides = analyser_->overrides();
  if (!overrides.extractor.empty() || overrides.semantic) return std::nullopt;
  const char* precedence = !overrides.strict_precedence ? "" : *overrides.strict_precedence ? "strict" : "default";
  return fmt::format("{}|{}|{}|{}", overrides.agent.value_or(""), precedence, root_, only_file_);
}

Stats& Workspace::stats() { return analyser_->stats(); }

providers::Session& Workspace::models() { return analyser_->models(); }

store::Store& Workspace::store() { return analyser_->store(); }

bool Workspace::is_storing() const { return analyser_->store().is_writable(); }

const std::vector<std::string>& Workspace::notes() const { return analyser_->store().notes(); }

}  // namespace rcg::app
