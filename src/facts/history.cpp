#include "facts/history.hpp"

#include <algorithm>
#include <cstring>

#include "facts/manifest.hpp"
#include "rcg/formats/file_types.hpp"
#include "rcg/process/background.hpp"
#include "rcg/process/parallel.hpp"
#include "rcg/support/paths.hpp"

namespace rcg::facts {
namespace {

constexpr std::size_t kMostManifestVersions = 600;
constexpr std::size_t kMostVersionsOfAFile = 200;
constexpr std::size_t kMostSourcesOfAText = 30;

// On whole files, several times as fast as std::string::find.
bool holds(const std::string& text, const std::string& part) {
  return part.empty() || memmem(text.data(), text.size(), part.data(), part.size()) != nullptr;
}

// A task that one change drops while it adds another that does the same.
std::string new_name_of(const Fact& task, const std::vector<Fact>& before, const std::vector<Fact>& after) {
  const auto alike = [&](const std::vector<Fact>& these, const std::vector<Fact>& those) {
    std::vector<std::string> names;
    for (const Fact& fact : these) {
      if (fact.kind == task.kind && fact.subject == task.subject && fact.value == task.value &&
          std::ranges::find(those, fact.name, &Fact::name) == those.end())
        names.push_back(fact.name);
    }
    return names;
  };
  if (task.kind != Fact::Kind::task || task.value.empty()) return "";
  const std::vector<std::string> added = alike(after, before);
  return added.size() == 1 && alike(before, after).size() == 1 ? added.front() : "";
}

}  // namespace

void History::load() {
  steps_ = load_(is_abandoned_);
  for (std::size_t step = 0; step < steps_.size() && !is_abandoned_; ++step) {
    for (const ChangedFile& file : steps_[step].files) {
      by_path_[file.path].push_back({step, &file});
      if (file.old_blob.empty()) continue;
      if (to_manifests_.size() < kMostManifestVersions && is_manifest(file.path))
        to_manifests_.push_back({step, &file});
      if (!file.new_blob.empty()) continue;
      for (const std::string_view part : split(file.path, '/')) deletions_[part].push_back({step, &file});
    }
  }
}

void History::read_ahead() {
  loading_ = in_background([this] { load(); });
}

const std::vector<CommitChanges>& History::steps() {
  if (loading_.valid()) {
    loading_.get();
  } else if (!is_loaded_) {
    load();
  }
  is_loaded_ = true;
  return steps_;
}

void History::for_each(std::size_t count, const std::function<void(std::size_t)>& work) const {
  // For fewer, a thread costs more than it saves.
  constexpr std::size_t kFilesPerRun = 16;
  const std::size_t run_size = span_ == Span::commits ? kFilesPerRun : count + 1;
  in_parallel((count + run_size - 1) / run_size, [&](std::size_t run) {
    for (std::size_t index = run * run_size; index < std::min(count, (run + 1) * run_size); ++index) work(index);
  });
}

const std::vector<History::Change>& History::changes_to(const std::string& path) {
  static const std::vector<Change> none;
  steps();
  const auto changes = by_path_.find(path);
  return changes == by_path_.end() ? none : changes->second;
}

const std::string& History::text_of(const ChangedFile& file, Side side) {
  const std::string& blob = side == Side::before ? file.old_blob : file.new_blob;
  const auto [known, is_new] = texts_.try_emplace(blob);
  if (is_new && !blob.empty()) known->second = read_(file, side).value_or("");
  return known->second;
}

const std::vector<Fact>& History::facts_of(const ChangedFile& file, Side side) {
  const std::string& blob = side == Side::before ? file.old_blob : file.new_blob;
  const auto [known, is_new] = facts_.try_emplace({file.path, blob});
  if (is_new && !blob.empty()) known->second = read_old_manifest(file.path, text_of(file, side));
  return known->second;
}

std::optional<Loss> History::loss_of(const FactQuery& query) {
  steps();
  for (const auto& [step, file] : to_manifests_) {
    if ((!query.file.empty() && file->path != query.file) || !holds(text_of(*file, Side::before), query.needle))
      continue;
    const std::vector<Fact>& before = facts_of(*file, Side::before);
    const auto lost = std::ranges::find_if(before, query.fits);
    if (lost == before.end()) continue;
    const std::vector<Fact>& after = facts_of(*file, Side::after);
    if (std::ranges::none_of(after, query.fits))
      return Loss{moment_of(step), file->path, new_name_of(*lost, before, after)};
  }
  return std::nullopt;
}

Moment History::writing_of(const std::string& file, const std::string& text) {
  std::string path = file;
  std::size_t from = 0;
  for (std::size_t versions = 0; versions < kMostVersionsOfAFile; ++versions) {
    const std::vector<Change>& changes = changes_to(path);
    const auto change = std::ranges::lower_bound(changes, from, {}, &Change::step);
    if (change == changes.end()) break;
    from = change->step + 1;
    if (holds(text_of(*change->file, Side::before), text)) continue;
    // It may have come from a file that was renamed or split.
    std::size_t tried = 0;
    const std::vector<ChangedFile>& beside = steps()[change->step].files;
    const auto source = std::ranges::find_if(beside, [&](const ChangedFile& other) {
      return !other.old_blob.empty() && formats::is_prose_file(other.path) && ++tried <= kMostSourcesOfAText &&
             holds(text_of(other, Side::before), text) && !holds(text_of(other, Side::after), text);
    });
    if (source == beside.end()) return moment_of(change->step);
    path = source->path;
  }
  return {};
}

std::optional<Moment> History::leaving_of(const std::string& file, const std::function<bool(std::string_view)>& is_it) {
  const std::vector<Change>& changes = changes_to(file);
  for (std::size_t i = 0; i < std::min(changes.size(), kMostVersionsOfAFile); ++i) {
    if (is_it(text_of(*changes[i].file, Side::before))) return moment_of(changes[i].step);
  }
  return std::nullopt;
}

}  // namespace rcg::facts
