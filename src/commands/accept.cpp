#include <fmt/format.h>

#include "commands/editing/project_files.hpp"
#include "rcg/commands/decide.hpp"
#include "rcg/config/input.hpp"
#include "rcg/policy/acceptance.hpp"
#include "rcg/process/folder_lock.hpp"
#include "rcg/support/text.hpp"

namespace rcg::commands {
namespace {

constexpr std::size_t kShortestId = 4;
constexpr std::chrono::seconds kPatienceWithOtherWriters{60};

const Finding* find_by_id(const policy::Assessment& assessment, const std::string& id) {
  const Finding* found = nullptr;
  const auto consider = [&](const Finding& finding) {
    if (!finding.id.starts_with(id)) return;
    if (found != nullptr)
      throw Error(fmt::format("both {} and {} start with '{}'; give more digits", found->id, finding.id, id));
    found = &finding;
  };
  for (const Finding& finding : assessment.snapshot.findings) consider(finding);
  for (const policy::AcceptedFinding& accepted : assessment.accepted) consider(accepted.finding);
  return found;
}

// Reports print an id in brackets.
std::string typed_id(std::string id) {
  std::erase_if(id, [](char c) { return c == '[' || c == ']'; });
  if (id.size() < kShortestId)
    throw Error(fmt::format("'{}' is too short for a finding's id; give {} digits or more", id, kShortestId));
  return ascii_lower(id);
}

std::string checked_reason(const std::string& reason) {
  try {
    std::string text = config::decode_text(reason);
    if (!trim(text).empty()) return text;
  } catch (const config::InputError&) {
    throw Error("the reason is not UTF-8 text");
  }
  throw Error("say why the finding is intended, with --reason");
}

}  // namespace

results::AcceptResult accept(engine::Workspace& workspace, const AcceptRequest& request) {
  const std::string reason = checked_reason(request.reason);
  // Two at once would each add to the file as it was, and one addition would be lost.
  const FolderLock turn(workspace.root_on_disk(), FolderLock::Mode::exclusive, kPatienceWithOtherWriters);
  policy::Assessment on_disk = workspace.assess({});
  if (request.prune && !on_disk.policy.config.agent.empty())
    throw Error("--prune needs every agent's findings to tell what is stale; leave out --agent");

  results::AcceptResult result{on_disk.policy.accepted_file};
  policy::AcceptanceIndex recorded(on_disk.policy.accepted, on_disk.policy.glossary);
  std::set<std::string> taken;
  const auto take = [&](const Corpus& corpus, const Finding& finding) {
    if (!taken.insert(finding.id).second) return;
    (recorded.covering(corpus, finding).empty() ? result.added : result.already)
        .push_back(policy::acceptance_of(corpus, finding, reason));
  };

  // The hook names findings of the index, which the files on disk may not have.
  std::optional<policy::Assessment> staged;
  for (const std::string& given : request.ids) {
    const std::string id = typed_id(given);
    if (const Finding* finding = find_by_id(on_disk, id)) {
      take(on_disk.snapshot.corpus, *finding);
      continue;
    }
    if (!staged && workspace.has_work_tree()) staged = workspace.assess({.staged = true});
    const Finding* finding = staged ? find_by_id(*staged, id) : nullptr;
    if (finding == nullptr) {
      throw Error(
          fmt::format("no finding in the work tree or the index has the id '{}'; `rcg check --all` lists them.\n"
                      "For one that `rcg diff` showed, first check out that branch or start that merge.\n"
                      "For one that --semantic found, give that flag here too",
                      given));
    }
    take(staged->snapshot.corpus, *finding);
  }
  for (const Finding& finding : on_disk.snapshot.findings) {
    if (request.all && finding.severity != Severity::info) take(on_disk.snapshot.corpus, finding);
  }

  std::vector<int> dropped_lines;
  for (const Diagnostic& diagnostic : on_disk.snapshot.diagnostics) {
    if (!request.prune) break;
    // Its findings are missing only until the file is mended.
    if (diagnostic.level == Level::error)
      throw Error(fmt::format("cannot tell what is stale while {} is unreadable", diagnostic.place.file));
    if (diagnostic.code != "stale_acceptance" || diagnostic.place.file != result.file) continue;
    dropped_lines.push_back(diagnostic.place.line);
    result.pruned.push_back(
        *std::ranges::find(on_disk.policy.accepted, diagnostic.place.line, &config::Acceptance::line));
  }
  if (result.added.empty() && result.pruned.empty()) return result;
  const std::string before = read_project_file(workspace.root_on_disk(), result.file).value_or("");
  write_project_file(workspace.root_on_disk(), result.file,
                     config::edit_accepted(before, result.file, result.added, dropped_lines));
  return result;
}

}  // namespace rcg::commands
