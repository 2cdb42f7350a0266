#include "lsp/project.hpp"

#include <algorithm>

#include "lsp/latest_facts.hpp"
#include "rcg/config/limits.hpp"
#include "rcg/engine/corpus_paths.hpp"
#include "rcg/engine/workspace.hpp"
#include "rcg/facts/fact.hpp"
#include "rcg/formats/resolve.hpp"
#include "rcg/lint/lint.hpp"
#include "rcg/support/pattern.hpp"

namespace rcg::lsp {
namespace {

// Caches also learn from every half-typed word and path, so they are dropped after this many checks.
constexpr int kChecksPerRenewal = 1000;

// The message starts with the file, and with the line if one is to blame.
Diagnostic diagnostic_of(const config::SettingsError& error) {
  static const Pattern placed(R"((?s)\A([^:]+):(?:(\d+):)? (.*))");
  const std::string_view message = error.what();
  const auto match = placed.find(message);
  if (!match) return {{}, "invalid_settings", Level::error, std::string(message)};
  const int line = static_cast<int>(parse_number((*match)[2]));
  return {{std::string((*match)[1]), line, line}, "invalid_settings", Level::error, std::string((*match)[3])};
}

}  // namespace

struct Project::Caches {
  explicit Caches(const Root& root) : workspace({root.folder}, {}, false) {}

  engine::Workspace workspace;
  engine::CorpusPathFinder finder;
  LatestFacts facts;
  int checks = 0;
};

Project::Project(Root root) : root_(std::move(root)) {}

Project::~Project() = default;

void Project::check(FileChanges buffers) {
  buffers_ = std::move(buffers);
  assessment_ = {};
  failure_.reset();
  watch_.clear();
  watch_.add_folder(root_.folder);
  try {
    analyse();
  } catch (const config::SettingsError& error) {
    failure_ = diagnostic_of(error);
  } catch (const std::runtime_error& error) {
    failure_ = {{}, "not_checked", Level::error, error.what()};
  }
  if (failure_) assessment_ = {};
}

void Project::analyse() {
  if (!root_.only_file.empty() && !formats::is_candidate(root_.only_file)) return;
  if (!caches_ || ++caches_->checks == kChecksPerRenewal) caches_ = std::make_unique<Caches>(root_);
  engine::Workspace& workspace = caches_->workspace;
  if (workspace.has_work_tree()) {
    const RepoLocation& git = workspace.repository().location();
    for (const auto& file : {git.index_file, git.git_dir / "HEAD", git.git_dir / "logs" / "HEAD"}) watch_.add(file);
  }

  engine::Input on_disk = workspace.input_on_disk(engine::Audience::owner);
  on_disk.files = watch_.watching(on_disk.files, root_.folder);
  on_disk.project = root_.only_file.empty() ? on_disk.files : nullptr;
  on_disk.only_file = root_.only_file;
  files_ = on_disk.files;

  std::vector<std::string> open;
  for (const auto& [path, bytes] : buffers_) open.push_back(path);
  const auto is_likely = [&](const std::string& path) { return formats::is_candidate(path) || owned_.contains(path); };
  if (std::ranges::none_of(open, is_likely) && !caches_->finder.paths_of(*on_disk.files).cover_any(open)) return;

  const engine::Input draft = engine::with_overlay(on_disk, buffers_);
  assessment_ = workspace.engine().assess(draft);
  // The past of a buffer is that of its file.
  facts::State around = workspace.project_of(on_disk);
  around.files = draft.project;
  around.memo = &caches_->facts;
  lint::add_diagnostics(assessment_, around);

  owned_.clear();
  for (const RuleFile& file : assessment_.snapshot.corpus.files) owned_.insert(file.path);
  for (const Diagnostic& diagnostic : assessment_.snapshot.diagnostics) {
    if (!facts::is_manifest(diagnostic.place.file)) owned_.insert(diagnostic.place.file);
  }
}

std::string Project::read(const std::string& path) const {
  if (const auto buffer = buffers_.find(path); buffer != buffers_.end()) return buffer->second.value_or("");
  try {
    return files_ ? read_file(*files_, path) : "";
  } catch (const Error&) {
    return "";
  }
}

bool Project::owns(const std::string& path) const {
  return owned_.contains(path) || config::is_settings_file(path) || (failure_ && formats::is_candidate(path));
}

bool Project::minds(const std::string& path) const {
  return owned_.contains(path) || formats::is_candidate(path) || (!owned_.empty() && facts::is_manifest(path));
}

}  // namespace rcg::lsp
