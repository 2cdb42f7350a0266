#include <fmt/format.h>

#include "commands/arguments/finding_id.hpp"
#include "commands/editing/project_files.hpp"
#include "rcg/commands/decide.hpp"
#include "rcg/commands/diff.hpp"
#include "rcg/config/diagnostics.hpp"
#include "rcg/config/input.hpp"
#include "rcg/diff/reach.hpp"
#include "rcg/policy/acceptance.hpp"
#include "rcg/process/folder_lock.hpp"
#include "rcg/support/text.hpp"

namespace rcg::commands {
namespace {

constexpr std::chrono::seconds kPatienceWithOtherWriters{60};

std::string checked_reason(const std::string& reason) {
  try {
    std::string text = config::decode_text(reason);
    if (!trim(text).empty()) return text;
  } catch (const config::InputError&) {
    throw Error("the reason is not UTF-8 text");
  }
  throw Error("say why the finding is intended, with --reason");
}

// Sorts findings into those that need an entry and those that have one.
class Intake {
 public:
  Intake(const config::Policy& policy, std::string reason, results::AcceptResult& result)
      : entries_(policy.accepted),
        index_(policy.accepted, policy.glossary),
        reason_(std::move(reason)),
        result_(result) {}

  // `elsewhere` is its reach in another state of the files.
  void take(const Corpus& corpus, const Finding& finding, const Reach& elsewhere = {}) {
    if (!taken_.insert(finding.id).second) return;
    config::Acceptance entry = policy::acceptance_of(corpus, finding, reason_);
    std::ranges::move(diff::reach_beyond(elsewhere, entry.reach), std::back_inserter(entry.reach));
    const bool is_recorded = !index_.covering(corpus, finding).empty() &&
                             diff::reach_beyond(entry.reach, recorded_reach(corpus, finding)).empty();
    (is_recorded ? result_.already : result_.added).push_back(entry);
  }

  Reach recorded_reach(const Corpus& corpus, const Finding& finding) {
    Reach reach;
    for (const std::size_t entry : index_.covering(corpus, finding))
      reach.insert(reach.end(), entries_[entry].reach.begin(), entries_[entry].reach.end());
    return reach;
  }

 private:
  const std::vector<config::Acceptance>& entries_;
  policy::AcceptanceIndex index_;
  std::string reason_;
  std::set<std::string> taken_;
  results::AcceptResult& result_;
};

void take_named(engine::Workspace& workspace, const policy::Assessment& tracked, const std::vector<std::string>& ids,
                Intake& intake) {
  // The hook names findings of the index, which the files on disk may not have, or have in other places.
  std::optional<policy::Assessment> staged;
  if (!ids.empty() && workspace.has_work_tree()) staged = workspace.assess({.staged = true});
  for (const std::string& given : ids) {
    const std::string id = typed_id(given);
    const Finding* in_index = staged ? find_by_id(*staged, id) : nullptr;
    if (const Finding* finding = find_by_id(tracked, id)) {
      intake.take(tracked.snapshot.corpus, *finding,
                  in_index != nullptr ? diff::reach_of(staged->snapshot.corpus, *in_index) : Reach());
    } else if (in_index != nullptr) {
      intake.take(staged->snapshot.corpus, *in_index);
    } else if (find_by_id(workspace.engine().assess(workspace.input_on_disk(engine::Audience::owner)), id) != nullptr) {
      throw Error(
          fmt::format("finding {} has a rule in a file that git does not track, and accepting it would copy that rule "
                      "into a file to commit.\n"
                      "If the file is not personal, `git add` it first",
                      id));
    } else {
      throw Error(
          fmt::format("no finding in the work tree or the index has the id '{}'; `rcg check --all` lists them.\n"
                      "For one that `rcg diff` showed, first check out that branch or start that merge.\n"
                      "For one that --semantic or --with found, give that flag here too",
                      given));
    }
  }
}

// Those that are open, and those that have spread since they were accepted or since the last commit.
void take_all(engine::Workspace& workspace, const policy::Assessment& tracked, Intake& intake) {
  const Corpus& corpus = tracked.snapshot.corpus;
  for (const Finding& finding : tracked.snapshot.findings) {
    if (finding.severity != Severity::info) intake.take(corpus, finding);
  }
  const std::optional<Commit> head =
      !tracked.accepted.empty() && workspace.has_work_tree() ? workspace.repository().head() : std::nullopt;
  const policy::Spread spread =
      head ? compare(workspace, workspace.assess_at(*head, "HEAD", engine::BadSettings::use_defaults), tracked).spread
           : policy::Spread();
  for (const auto& [finding, sources] : tracked.accepted) {
    const Reach recorded = intake.recorded_reach(corpus, finding);
    const bool has_outgrown =
        !recorded.empty() && !diff::reach_beyond(diff::reach_of(corpus, finding), recorded).empty();
    if (finding.severity != Severity::info && (has_outgrown || spread.contains(finding.id)))
      intake.take(corpus, finding);
  }
}

// A finding is also missing while one of its files is there but unread: ignored, in a submodule, or in another
// language.
std::optional<std::string> unread_file_of(const config::Acceptance& entry, const policy::Assessment& whole,
                                          const std::filesystem::path& root) {
  const auto is_unread = [&](const std::string& file) {
    if (config::matches(whole.policy.config.exclude, file)) return false;
    std::error_code unreachable;
    if (whole.snapshot.corpus.file(file) == nullptr) return std::filesystem::exists(root / file, unreachable);
    return std::ranges::any_of(whole.snapshot.diagnostics, [&](const Diagnostic& diagnostic) {
      return diagnostic.place.file == file &&
             (diagnostic.code == "unanalysed_text" || engine::is_model_gap(diagnostic));
    });
  };
  const auto unread = std::ranges::find_if(entry.files, is_unread);
  return unread == entry.files.end() ? std::nullopt : std::optional(*unread);
}

void find_stale(engine::Workspace& workspace, results::AcceptResult& result) {
  // An entry may be about a file that is new, and nothing is copied from it here.
  const policy::Assessment whole = workspace.engine().assess(workspace.input_on_disk(engine::Audience::owner));
  if (!whole.policy.config.agent.empty())
    throw Error("--prune needs every agent's findings to tell what is stale; leave out --agent");
  for (const Diagnostic& diagnostic : whole.snapshot.diagnostics) {
    // Its findings are missing only until the file is mended.
    if (config::leaves_file_unread(diagnostic))
      throw Error(fmt::format("cannot tell what is stale while {} is unreadable", diagnostic.place.file));
    if (diagnostic.code != "stale_acceptance" || diagnostic.place.file != result.file) continue;
    const config::Acceptance& entry =
        *std::ranges::find(whole.policy.accepted, diagnostic.place.line, &config::Acceptance::line);
    if (const auto file = unread_file_of(entry, whole, workspace.root_on_disk())) {
      result.diagnostics.push_back({diagnostic.place, "acceptance_kept", Level::note,
                                    fmt::format("kept this entry, as rcg did not read all of `{}`", *file)});
    } else {
      result.pruned.push_back(entry);
    }
  }
}

}  // namespace

results::AcceptResult accept(engine::Workspace& workspace, const AcceptRequest& request) {
  const std::string reason = checked_reason(request.reason);
  const std::filesystem::path root = workspace.root_on_disk();
  // Two at once would each add to the file as it was, and one addition would be lost.
  const FolderLock turn(root, FolderLock::Mode::exclusive, kPatienceWithOtherWriters);
  const engine::Input input = workspace.input_on_disk(engine::Audience::team);
  const policy::Assessment tracked = workspace.engine().assess(input);
  results::AcceptResult result{.file = tracked.policy.accepted_file, .diagnostics = input.omissions};

  // git may ignore the file, and then the assessment has not seen it.
  const bool is_unseen = !input.files->find(result.file);
  config::Policy recorded = tracked.policy;
  if (is_unseen)
    recorded.accepted = config::parse_accepted(read_project_file(root, result.file).value_or(""), result.file);
  Intake intake(recorded, reason, result);
  take_named(workspace, tracked, request.ids, intake);
  if (request.all) take_all(workspace, tracked, intake);
  if (request.prune) find_stale(workspace, result);

  std::vector<int> dropped_lines;
  std::ranges::transform(result.pruned, std::back_inserter(dropped_lines), &config::Acceptance::line);
  if (!result.added.empty() || !dropped_lines.empty()) {
    write_project_file(root, result.file,
                       config::edit_accepted(read_project_file(root, result.file).value_or(""), result.file,
                                             result.added, dropped_lines));
  }
  if (is_unseen && std::filesystem::exists(root / result.file) &&
      !workspace.input_on_disk(engine::Audience::owner).files->find(result.file))
    result.diagnostics.push_back(engine::ignored_settings(result.file));
  return result;
}

}  // namespace rcg::commands
