#include "rcg/engine/workspace.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/outside_rules.hpp"
#include "rcg/formats/agents.hpp"
#include "rcg/formats/resolve.hpp"
#include "rcg/process/platform.hpp"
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

bool asks_models(const Overrides& overrides) { return !overrides.extractor.empty() || overrides.semantic; }

std::optional<fs::path> store_file(const std::optional<Repository>& repository) {
  if (repository) return repository->location().common_dir / "rcg" / "store.db";
  const std::optional<fs::path> cache = user_cache_folder();
  if (!cache) return std::nullopt;
  // It gathers text from any folder, however private. Opening the store reports a folder that cannot be made.
  const fs::path folder = *cache / "rcg";
  std::error_code error;
  fs::create_directories(folder, error);
  fs::permissions(folder, fs::perms::group_all | fs::perms::others_all, fs::perm_options::remove, error);
  if (error == std::errc::operation_not_permitted) return std::nullopt;
  return folder / "store.db";
}

}  // namespace

Workspace::Workspace(const Location& location, const Overrides& overrides, bool use_store) {
  expect_many_allocations();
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

  engine_ = std::make_unique<Engine>(use_store ? store_file(repository_) : std::nullopt, overrides);
  if (overrides.agent) agent_ = formats::agent_named(*overrides.agent);
  if (overrides.outside.empty()) return;
  outside_ = std::make_shared<OutsideRules>(overrides.outside, overrides.audience);
  store().make_replies_personal();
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

std::optional<fs::path> Workspace::personal_reviews_folder() const {
  return repository_ ? std::optional(repository_->location().git_dir / "rcg" / "review") : std::nullopt;
}

void Workspace::add_personal_reviews(Input& input) const {
  const fs::path folder = personal_reviews_folder().value_or("");
  if (std::error_code error; has_work_tree() && fs::is_directory(folder, error))
    input.personal_reviews = {folder, repository().staged_files(root_)};
}

template <class FilesBelow>
Input Workspace::input_in_repository(const std::string& label, const FilesBelow& files_below) const {
  const std::shared_ptr<FileSet> files = files_below(root_);
  return with_outside({.files = files,
                       .label = label,
                       .project = root_.empty() ? files : files_below(""),
                       .root = root_,
                       .agent = agent_,
                       .only_file = only_file_},
                      outside_);
}

Input Workspace::input(const State& state) const {
  if (state.revision) return input_at(repository().resolve(*state.revision), *state.revision);
  if (!state.staged) return input_on_disk(engine_->overrides().audience);
  Input staged = input_in_repository("index", [&](const std::string& root) { return repository().staged_files(root); });
  staged.source = facts::State::Source::index;
  return staged;
}

std::optional<Input> Workspace::input_in_work_tree() const {
  if (!repository_ || !only_file_.empty()) return std::nullopt;
  Input in_git =
      input_in_repository("work tree", [&](const std::string& root) { return repository_->work_tree_files(root); });
  in_git.source = facts::State::Source::work_tree;
  // A folder that git ignores altogether is still meant when it is named.
  if (!root_.empty() && !has_any_file(*in_git.files)) return std::nullopt;
  return in_git;
}

Input Workspace::input_on_disk(Audience audience) const {
  std::optional<Input> whole = input_in_work_tree();
  const bool is_in_git = whole || (has_work_tree() && !only_file_.empty());
  if (!whole) {
    whole = input_of(folder_files(folder_), "folder");
    whole->only_file = only_file_;
    whole->is_plain_folder = true;
    if (!only_file_.empty()) whole->project = has_work_tree() ? repository_->work_tree_files() : nullptr;
    if (!only_file_.empty() && has_work_tree()) whole->source = facts::State::Source::work_tree;
  }
  if (audience == Audience::owner) add_personal_reviews(*whole);
  Input input = audience == Audience::team && is_in_git ? with_outside(input_for_team(*whole), outside_) : *whole;
  if (asks_models(engine_->overrides())) guard_replies(input);
  return input;
}

void Workspace::guard_replies(const Input& input) const {
  const bool is_on_disk = input.source == facts::State::Source::work_tree || input.is_plain_folder;
  // While git tracks nothing, as outside git, nothing tells a personal file from the others.
  if (!is_on_disk || !has_work_tree() || !has_any_file(*repository_->staged_files())) return;
  if (!rule_files_beyond(*repository_->tracked_files(root_, config::is_settings_file), input).empty())
    engine_->store().make_replies_personal();
}

Input Workspace::input_for_team(const Input& whole) const {
  Input tracked = whole;
  // rcg writes its settings before anyone can add them.
  tracked.files = repository_->tracked_files(root_, config::is_settings_file);
  const std::vector<std::string> left_out = rule_files_beyond(*tracked.files, whole);
  if (left_out.empty()) return tracked;
  withheld_.insert(left_out.begin(), left_out.end());
  tracked.omissions.push_back({{},
                               "untracked_files",
                               Level::warning,
                               fmt::format("rule files that git does not track may be personal, and were left out: {}. "
                                           "To include a new one, `git add` it first",
                                           left_out.size())});
  return tracked;
}

Input Workspace::input_naming_ignored(const State& state) const {
  if (state.revision || state.staged || !has_work_tree() || engine_->overrides().audience == Audience::team)
    return input(state);
  std::optional<Input> visible = input_in_work_tree();
  if (!visible) return input(state);
  add_personal_reviews(*visible);
  if (asks_models(engine_->overrides())) guard_replies(*visible);
  std::vector<std::string> ignored = repository_->ignored_paths(
      root_, [](std::string_view path) { return formats::is_candidate(path) || path == ".rcg"; });
  for (const std::string& path : ignored) {
    // Outside .rcg, a glossary may well be another program's.
    if (config::is_settings_file(path) && path.starts_with(".rcg/"))
      visible->omissions.push_back(ignored_settings(path));
  }
  std::erase_if(ignored, config::is_settings_file);
  if (ignored.empty()) return *visible;
  Input wider = *visible;
  wider.files = repository_->work_tree_files(root_, ignored);
  for (const std::string& path : rule_files_beyond(*visible->files, wider)) {
    visible->omissions.push_back(
        {{path},
         "ignored_file",
         Level::note,
         "agents load this file, but git ignores it, so its rules were not checked. Name it to check it by itself"});
  }
  return *visible;
}

std::vector<std::string> Workspace::rule_files_beyond(FileSet& known, Input wider) const {
  wider.uses_models = false;
  wider.is_draft = true;
  const ParsedCorpus parsed = engine_->parse(wider);
  std::vector<std::string> paths;
  for (const RuleFile& file : parsed.snapshot.corpus.files) {
    std::vector<std::string> names = file.aliases;
    names.push_back(file.path);
    std::ranges::copy_if(names, std::back_inserter(paths),
                         [&](const std::string& name) { return wider.files->find(name) && !known.find(name); });
  }
  return paths;
}

bool Workspace::is_storing() const {
  engine_->store().flush();
  return engine_->store().is_writable();
}

std::vector<std::string> Workspace::notes() const {
  std::vector<std::string> notes = engine_->store().notes();
  for (const std::string& path : withheld_) notes.push_back(fmt::format("left out {}, which git does not track", path));
  return notes;
}

Diagnostic ignored_settings(const std::string& path) {
  return {{path},
          "ignored_settings",
          Level::warning,
          fmt::format("git ignores this file, so rcg does not use it. Run `git add --force {}`", path)};
}

Input Workspace::input_at(const Commit& commit, const std::string& label, BadSettings bad_settings) const {
  Input at = input_in_repository(label, [&](const std::string& root) { return repository().files_at(commit, root); });
  at.commit = commit;
  at.source = facts::State::Source::commit;
  at.bad_settings = bad_settings;
  return at;
}

Input Workspace::input_before_first_commit() const {
  return with_outside({.files = no_files(repository().object_format()), .label = "no commit", .agent = agent_},
                      outside_);
}

Input Workspace::input_of(const std::shared_ptr<FileSet>& project, std::string label) const {
  return with_outside({.files = project, .label = std::move(label), .project = project, .agent = agent_}, outside_);
}

facts::State Workspace::project_of(const Input& input) {
  const Repository* const repository = repository_ ? &*repository_ : nullptr;
  if (input.is_draft) return {input.project, input.root, {}, {}, repository, &store(), &stats().facts};
  return {input.project, input.root, input.source, input.commit, repository, &store(), &stats().facts};
}

policy::Assessment Workspace::assess_at(const Commit& commit, const std::string& label, BadSettings bad_settings) {
  return engine_->assess(input_at(commit, label, bad_settings));
}

std::optional<std::string> Workspace::settings_key() const {
  const Overrides& overrides = engine_->overrides();
  if (asks_models(overrides) || outside_ || !overrides.gate.empty()) return std::nullopt;
  const char* precedence = !overrides.strict_precedence ? "" : *overrides.strict_precedence ? "strict" : "default";
  return fmt::format("{}|{}|{}|{}", agent_, precedence, root_, only_file_);
}

}  // namespace rcg::engine
