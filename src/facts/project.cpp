#include "rcg/facts/project.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "facts/history.hpp"
#include "rcg/facts/packing.hpp"
#include "rcg/facts/symbols.hpp"
#include "rcg/process/parallel.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/hash.hpp"

namespace rcg::facts {
namespace {

constexpr std::size_t kMostCommits = 2000;
constexpr std::size_t kMostChangedFiles = 200'000;
constexpr int kMostRenames = 8;
// So many are in memory at once, and are parsed side by side.
constexpr std::size_t kManifestsPerRound = 64;

using Answers = std::map<std::string, std::string>;

Tree::AtHand without_fetching(const State& state, const std::shared_ptr<ChangeLog>& log) {
  if (!log) return {};
  const bool is_on_disk = state.source == State::Source::work_tree;
  return [log, is_on_disk, top = state.repository->location().work_tree](const FileEntry& entry) {
    if (is_on_disk && std::filesystem::exists(top / entry.path)) return true;
    return log->extent() != ChangeLog::Extent::partial || log->read_blob(entry.blob, kLargestProjectFile);
  };
}

std::vector<std::string> paths_that_differ(FileSet& files, FileSet& other) {
  const auto all = [](std::string_view, EntryKind) { return true; };
  std::vector<FileEntry> entries;
  std::ranges::set_symmetric_difference(files.list(all).entries, other.list(all).entries, std::back_inserter(entries));
  std::vector<std::string> paths(entries.size());
  std::ranges::transform(entries, paths.begin(), &FileEntry::path);
  return paths;
}

}  // namespace

Project::Project(State state)
    : state_(std::move(state)),
      log_(state_.repository != nullptr ? std::make_shared<ChangeLog>(*state_.repository) : nullptr),
      tree_(state_.files, without_fetching(state_, log_)) {}

Project::~Project() = default;

const std::vector<Fact>& Project::facts() {
  if (facts_) return *facts_;
  std::vector<FileEntry> manifests;
  for (const std::string& path : tree_.paths()) {
    if (is_manifest(path) && tree_.has(path) && tree_.find(path)->kind == EntryKind::file)
      manifests.push_back(*tree_.find(path));
  }
  // The tree of the manifests alone, so that states which differ elsewhere share their facts.
  const std::string id = corpus_tree_id(manifests, state_.files->object_format());
  if (const auto kept = state_.memo != nullptr ? state_.memo->find_facts(id, "manifests") : std::nullopt)
    return facts_.emplace(unpacked<std::vector<Fact>>(*kept));
  facts_.emplace();
  bool is_whole = true;
  for (std::size_t first = 0; first < manifests.size(); first += kManifestsPerRound) {
    const std::size_t count = std::min(kManifestsPerRound, manifests.size() - first);
    std::vector<std::optional<std::string>> texts(count);
    for (std::size_t i = 0; i < count; ++i) is_whole &= (texts[i] = tree_.read(manifests[first + i].path)).has_value();
    std::vector<std::vector<Fact>> of_each(count);
    in_parallel(count, [&](std::size_t i) { of_each[i] = read_manifest(manifests[first + i].path, texts[i]); });
    for (std::vector<Fact>& some : of_each) std::ranges::move(some, std::back_inserter(*facts_));
  }
  if (state_.work != nullptr) state_.work->manifests_read += manifests.size();
  if (state_.memo != nullptr && is_whole) state_.memo->put_facts(id, "manifests", packed(*facts_));
  return *facts_;
}

std::vector<Fact> Project::unreadable_manifests() const {
  std::vector<Fact> unreadable;
  if (facts_)
    std::ranges::copy_if(*facts_, std::back_inserter(unreadable),
                         [](const Fact& fact) { return fact.kind == Fact::Kind::unreadable; });
  return unreadable;
}

std::vector<std::string> Project::paths_changed_since(Project& earlier) {
  const std::optional<Commit>& base = earlier.state_.commit;
  if (base && state_.commit) return state_.repository->changed_paths(*base, *state_.commit);
  try {
    if (base && log_ && state_.source != State::Source::other) {
      std::vector<std::string> paths = log_->paths_changed_since(*base, state_.source == State::Source::index);
      std::ranges::move(state_.files->untracked(), std::back_inserter(paths));
      return paths;
    }
  } catch (const Error&) {
    // Without git, every file is compared.
  }
  return paths_that_differ(*earlier.state_.files, *state_.files);
}

void Project::set_recent(Project& earlier) {
  const auto load = [this, &earlier](const std::atomic<bool>& /*is_abandoned*/) {
    std::vector<std::string> paths = paths_changed_since(earlier);
    std::ranges::sort(paths);
    paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
    std::vector<CommitChanges> steps(1);
    for (const std::string& path : paths) {
      ChangedFile file{path, earlier.tree_.find(path).value_or(FileEntry()).blob,
                       tree_.find(path).value_or(FileEntry()).blob};
      if (file.old_blob != file.new_blob) steps.front().files.push_back(std::move(file));
    }
    return steps;
  };
  const auto read = [this, &earlier](const ChangedFile& file, History::Side side) {
    return (side == History::Side::before ? earlier.tree_ : tree_).read(file.path);
  };
  recent_ = std::make_unique<History>(load, read, History::Span::uncommitted);
}

void Project::look_back_to(Project& earlier) {
  is_a_change_ = true;
  set_recent(earlier);
}

void Project::look_back() {
  if (!log_ || state_.source == State::Source::other) return;
  tip_ = state_.commit ? state_.commit : state_.repository->head();
  if (!tip_) return;
  if (!state_.commit) {
    at_head_ = std::make_unique<Project>(
        State{state_.repository->files_at(*tip_), state_.corpus_root, State::Source::commit, tip_, state_.repository});
    set_recent(*at_head_);
    try {
      log_->expect_question_about(*tip_, state_.source == State::Source::index);
    } catch (const Error& error) {
      lack_of_history_ = error.what();
    }
  }
  const auto load = [this](const std::atomic<bool>& is_abandoned) {
    return log_->leading_to(tip_->id, kMostCommits, kMostChangedFiles, is_abandoned);
  };
  const auto read = [this](const ChangedFile& file, History::Side side) {
    return log_->read_blob(side == History::Side::before ? file.old_blob : file.new_blob, kLargestProjectFile);
  };
  committed_ = std::make_unique<History>(load, read, History::Span::commits);
  try {
    // Where the memo has answers, it most likely has all.
    if (log_->extent() == ChangeLog::Extent::whole && answers().empty()) committed_->read_ahead();
  } catch (const Error&) {
    // It is reported if history is asked for.
  }
}

const std::vector<ChangedFile>& Project::recent_changes() {
  static const std::vector<ChangedFile> none;
  return recent_ ? recent_->steps().front().files : none;
}

bool Project::can_search_commits() {
  if (!committed_ || !lack_of_history_.empty()) return false;
  if (log_->extent() == ChangeLog::Extent::shallow) lack_of_history_ = "this clone is shallow";
  if (log_->extent() == ChangeLog::Extent::partial) lack_of_history_ = "this clone is partial";
  return lack_of_history_.empty();
}

Answers& Project::answers() {
  if (answers_) return *answers_;
  const auto kept = state_.memo != nullptr ? state_.memo->find_facts(tip_->id, "history") : std::nullopt;
  return answers_.emplace(kept ? unpacked<Answers>(*kept) : Answers());
}

template <class Answer, class Ask>
Answer Project::from_commits(const std::string& question, Ask ask) {
  try {
    if (!can_search_commits()) return {};
    const std::string key = content_hash(question);
    if (const auto known = answers().find(key); known != answers().end()) return unpacked<Answer>(known->second);
    const std::size_t searched = committed_->count_steps_searched();
    Answer answer = ask(*committed_);
    if (state_.work != nullptr) state_.work->commits_searched += committed_->count_steps_searched() - searched;
    answers().emplace(key, packed(answer));
    has_new_answers_ = true;
    return answer;
  } catch (const Error& error) {
    lack_of_history_ = error.what();
    return {};
  }
}

void Project::keep_answers() {
  if (has_new_answers_ && state_.memo != nullptr) state_.memo->put_facts(tip_->id, "history", packed(*answers_));
}

std::optional<Loss> Project::loss_of(const PathQuery& query) {
  const auto search = [&](const PathQuery& sought) {
    if (auto recent = recent_ ? recent_->loss_of(sought) : std::nullopt) return recent;
    return from_commits<std::optional<Loss>>(fmt::format("path\n{}\n{}\n{}\n{}", fmt::join(sought.readings, "\n"),
                                                         sought.tail, sought.home, sought.is_folder),
                                             [&](History& history) { return history.loss_of(sought); });
  };
  std::optional<Loss> loss = search(query);
  for (int renames = 0; loss && !loss->became.empty() && !tree_.has(loss->became); ++renames)
    loss->became = renames < kMostRenames ? search({{loss->became}}).value_or(Loss()).became : "";
  return loss;
}

std::optional<Loss> Project::loss_of(const FactQuery& query) {
  if (auto recent = recent_ ? recent_->loss_of(query) : std::nullopt) return recent;
  return from_commits<std::optional<Loss>>(fmt::format("fact\n{}\n{}", query.key, query.file),
                                           [&](History& history) { return history.loss_of(query); });
}

std::map<std::string, Loss> Project::losses_of(const std::vector<SymbolQuery>& symbols) {
  std::string question = "symbols";
  Names names;
  for (const SymbolQuery& symbol : symbols) {
    question += '\n' + symbol.file + ' ' + symbol.name;
    names.insert(symbol.name);
  }
  auto losses = from_commits<std::map<std::string, Loss>>(
      question, [&](History& history) { return history.losses_of(symbols, at_head_ ? at_head_->tree_ : tree_); });
  if (!recent_) return losses;
  try {
    // What a partial clone lacks may name anything.
    if (log_ && state_.source != State::Source::work_tree && log_->extent() == ChangeLog::Extent::partial)
      return losses;
  } catch (const Error&) {
    // Without git nothing is partial, or can be fetched.
  }
  const NameScanner scanner(names);
  for (const ChangedFile& file : recent_changes()) {
    if (losses.empty() || !may_name_symbols(file.path)) continue;
    for (const std::string& back : scanner.named_in(tree_.read(file.path).value_or(""))) losses.erase(back);
  }
  losses.merge(recent_->losses_of(symbols, tree_));
  return losses;
}

Moment Project::writing_of(const std::string& file, const std::string& text) {
  if (Moment recent = recent_ ? recent_->writing_of(file, text) : Moment(); recent.age != Moment::kLongAgo)
    return recent;
  return from_commits<Moment>(fmt::format("writing\n{}\n{}", file, text),
                              [&](History& history) { return history.writing_of(file, text); });
}

std::optional<Moment> Project::leaving_of(const std::string& file, std::string_view text,
                                          std::string (*essence)(std::string_view)) {
  const std::string sought = essence(text);
  const auto is_it = [&](std::string_view version) { return essence(version) == sought; };
  if (auto recent = recent_ ? recent_->leaving_of(file, is_it) : std::nullopt) return recent;
  return from_commits<std::optional<Moment>>(fmt::format("leaving\n{}\n{}", file, sought),
                                             [&](History& history) { return history.leaving_of(file, is_it); });
}

bool Project::is_as_added(const std::string& file) {
  return (!recent_ || recent_->count_changes_to(file) == 0) &&
         from_commits<bool>("as added\n" + file, [&](History& history) { return history.count_changes_to(file) == 1; });
}

}  // namespace rcg::facts
