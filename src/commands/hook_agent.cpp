#include <algorithm>
#include <cereal/types/set.hpp>
#include <chrono>
#include <set>

#include "commands/agent/news.hpp"
#include "commands/agent/survey.hpp"
#include "rcg/commands/agent_hook.hpp"
#include "rcg/facts/packing.hpp"
#include "rcg/process/folder_lock.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/paths.hpp"

namespace rcg::commands {
namespace {

namespace fs = std::filesystem;

// Less than the time that an agent gives the hook.
constexpr std::chrono::seconds kPatienceWithOtherCalls{25};
constexpr std::chrono::seconds kJustWritten{60};

// What the hook remembers of one session in one project.
struct AgentSession {
  FileChanges texts;  // of the rule files, as they were when the session last answered for them
  // The files whose text was taken in passing. An edit that was yet to be reported may have been in it already.
  std::set<std::string> glimpsed;
  std::string digest;  // of the survey at which no change was left to look at
  Told told;
  std::string failure;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(texts, glimpsed, digest, told, failure);
  }
};

// Finds what one call changed in one project, and moves the session on past that.
class CallFollower {
 public:
  CallFollower(const AgentCall& call, AgentSite site, std::set<std::string> named, engine::Stats& work)
      : call_(call), site_(std::move(site)), named_(std::move(named)), name_("session " + call.session), work_(work) {}

  results::EditFeedback follow() {
    // Outside git nothing says where a project ends, so no folder is searched until a rule file in it is named.
    const bool is_named =
        engine::CorpusPaths().cover_any({named_.begin(), named_.end()}) || engine::CorpusPaths().cover_any(call_.words);
    if (!site_.is_in_git && !is_named && !is_surveyed(site_)) return {};
    const bool is_edit = call_.occasion == AgentCall::Occasion::edit;
    const RuleSurvey survey = current_survey(site_, is_named || (site_.is_in_git && !is_edit));
    std::erase_if(named_, [&](const std::string& path) { return !survey.paths.cover(path); });
    if (is_edit && named_.empty() && site_.has_kept(name_)) return {};

    const FolderLock turn(site_.memory, FolderLock::Mode::exclusive, kPatienceWithOtherCalls);
    const std::optional<std::string> kept = site_.recall(name_);
    if (kept) session_ = facts::unpacked<AgentSession>(*kept);
    const bool is_prompt = call_.occasion == AgentCall::Occasion::prompt;
    const bool may_name_a_glimpsed_file = std::ranges::any_of(
        session_.glimpsed, [&](const std::string& path) { return is_prompt || is_in_command(path); });
    if (session_.digest == survey.digest() && named_.empty() && !may_name_a_glimpsed_file) return {};

    std::set<std::string> paths = named_;
    for (const auto& [path, stamp] : survey.stamps) paths.insert(path);
    for (const auto& [path, text] : session_.texts) paths.insert(path);
    // What could not be checked is still owed.
    const bool answers_for_all = kept && (!is_edit || !session_.failure.empty());
    for (const std::string& path : paths) {
      if (is_prompt) {
        pass_over(path, site_.read(path));
      } else {
        look_at(path, answers_for_all);
      }
    }
    results::EditFeedback feedback = edited_.empty() ? results::EditFeedback() : check();
    session_.digest = answers_for_all || !is_edit ? survey.digest() : "";
    site_.keep(name_, facts::packed(session_));
    return feedback;
  }

 private:
  using Text = std::optional<std::string>;

  void settle(const std::string& path, Text text) {
    session_.texts[path] = std::move(text);
    session_.glimpsed.erase(path);
  }

  // For a change that is not the agent's.
  void pass_over(const std::string& path, Text text) {
    if (session_.texts[path] != text) forget_problems(session_.told);
    settle(path, std::move(text));
  }

  void look_at(const std::string& path, bool answers_for_all) {
    const Text now = site_.read(path);
    const auto known = session_.texts.find(path);
    const bool is_known = known != session_.texts.end();
    const bool is_named = named_.contains(path) || is_in_command(path);
    if (is_known && known->second == now) {
      if (is_named && session_.glimpsed.contains(path)) take(path, text_before(path, now), now);
    } else if (is_named) {
      take(path, is_known ? known->second : text_before(path, now), now);
    } else if (answers_for_all) {
      // A checkout, a pull or a stash is no edit.
      if (is_committed(path)) return pass_over(path, now);
      take(path, is_known ? known->second : committed_text(path), now);
    } else if (!is_known) {
      session_.texts[path] = now;
      session_.glimpsed.insert(path);
    }
  }

  void take(const std::string& path, const Text& before, const Text& now) {
    // A symlink has no text of its own, so only its coming can be taken back.
    const bool is_link = fs::is_symlink(site_.root / path);
    if (is_link ? session_.texts.contains(path) || is_committed(path) : before == now) return settle(path, now);
    if (!is_link) after_[path] = now;
    edited_.push_back(path);
    // Both sides are judged by the settings as they are now.
    if (config::is_settings_file(path)) return settle(path, now);
    before_[path] = is_link ? std::nullopt : before;
    settle(path, before);
  }

  // A command may name a file only to read it.
  bool is_in_command(const std::string& path) const {
    const bool is_named = std::ranges::any_of(call_.words, [&](const std::string& word) {
      return ('/' + path).ends_with('/' + word) || word.ends_with('/' + path);
    });
    if (!is_named) return false;
    std::error_code absent;
    const fs::file_time_type written = fs::last_write_time(site_.root / path, absent);
    return absent || fs::file_time_type::clock::now() - written < kJustWritten;
  }

  // For a file that the session did not see before the call.
  Text text_before(const std::string& path, const Text& now) {
    if (call_.original) return call_.original;
    const std::size_t at = now && !call_.replacement.empty() ? now->find(call_.replacement) : std::string::npos;
    if (at != std::string::npos && at == now->rfind(call_.replacement))
      return std::string(*now).replace(at, call_.replacement.size(), call_.replaced);
    return committed_text(path);
  }

  Text committed_text(const std::string& path) {
    const std::optional<FileEntry> entry = committed().find(path);
    return entry && entry->kind == EntryKind::file ? committed().read(*entry, kLargestLoadedFile) : std::nullopt;
  }

  bool is_committed(const std::string& path) {
    if (!site_.is_in_git) return false;
    if (!on_disk_) on_disk_ = workspace().repository().work_tree_files();
    const std::optional<FileEntry> entry = committed().find(path);
    return entry == on_disk_->find(path);
  }

  FileSet& committed() {
    if (committed_) return *committed_;
    const std::optional<Commit> head = site_.is_in_git ? workspace().repository().head() : std::nullopt;
    committed_ = head ? workspace().repository().files_at(*head) : no_files(ObjectFormat::sha1);
    return *committed_;
  }

  engine::Workspace& workspace() {
    if (!workspace_) workspace_.emplace(engine::Location{site_.root}, engine::Overrides());
    return *workspace_;
  }

  results::EditFeedback check() {
    results::EditFeedback feedback;
    try {
      feedback = news_of_edit(workspace(), before_, after_, session_.told);
      work_ = workspace().stats();
      for (const auto& [path, text] : after_) settle(path, text);
      session_.failure.clear();
    } catch (const Error& error) {
      if (session_.failure != error.what()) feedback.failure = error.what();
      session_.failure = error.what();
    }
    feedback.root = site_.root;
    feedback.is_in_git = site_.is_in_git;
    feedback.edited = edited_;
    return feedback;
  }

  const AgentCall& call_;
  AgentSite site_;
  std::set<std::string> named_;
  std::string name_;
  engine::Stats& work_;
  AgentSession session_;
  std::vector<std::string> edited_;
  FileChanges before_;
  FileChanges after_;
  std::optional<engine::Workspace> workspace_;
  std::unique_ptr<FileSet> committed_;
  std::unique_ptr<FileSet> on_disk_;
};

}  // namespace

std::vector<results::EditFeedback> follow_agent(const AgentCall& call, engine::Stats& work) {
  if (call.occasion == AgentCall::Occasion::other) return {};
  const fs::path folder = fs::weakly_canonical(call.folder);
  std::vector<std::pair<AgentSite, std::set<std::string>>> projects;
  std::map<fs::path, std::optional<AgentSite>> sites;
  for (const fs::path& given : call.paths) {
    const fs::path file = fs::weakly_canonical(given);
    const auto [site, is_new] = sites.try_emplace(file.parent_path());
    if (is_new) site->second = site_around(file.parent_path(), folder);
    if (!site->second) continue;
    auto project = std::ranges::find(projects, *site->second, &decltype(projects)::value_type::first);
    if (project == projects.end()) project = projects.insert(project, {*site->second, {}});
    project->second.insert(file.lexically_relative(project->first.root).generic_string());
  }
  if (const auto site = call.paths.empty() ? site_around(folder, folder) : std::nullopt)
    projects.push_back({*site, {}});

  std::vector<results::EditFeedback> all;
  all.reserve(projects.size());
  for (const auto& [site, named] : projects) all.push_back(CallFollower(call, site, named, work).follow());
  std::erase_if(all, [](const results::EditFeedback& feedback) { return feedback.empty(); });
  return all;
}

}  // namespace rcg::commands
