#include <fmt/format.h>

#include <map>

#include "commands/history/range.hpp"
#include "commands/history/timeline.hpp"
#include "rcg/commands/history.hpp"
#include "rcg/results/note.hpp"
#include "rcg/support/error.hpp"

namespace rcg::commands {
namespace {

Notes notes_of(const Repository& repository) { return {repository, "refs/notes/rcg"}; }

}  // namespace

NotesAdded add_notes(engine::Workspace& workspace, const NotesQuery& query, const Progress& progress) {
  const Repository& repository = workspace.repository();
  Timeline timeline(workspace);
  std::vector<Commit> commits;
  for (const std::string& revision : query.revisions) {
    const bool is_many = query.with_ancestors || parse_range(revision);
    const std::vector<Commit> named = is_many ? timeline.load(revision) : std::vector{repository.resolve(revision)};
    commits.insert(commits.end(), named.begin(), named.end());
  }

  NotesAdded result;
  std::map<std::string, results::CommitEffect> effects;
  std::vector<std::string> ids;
  std::size_t done = 0;
  for (const Commit& commit : commits) {
    if (repository.hides_parents(commit)) {
      result.diagnostics.push_back(shallow_boundary(commit, "which therefore gets no note"));
    } else if (effects.try_emplace(commit.id, effect_of(timeline.step(commit))).second) {
      ids.push_back(commit.id);
    }
    progress(++done, commits.size());
  }

  std::set<std::string> newer;
  result.written = notes_of(repository).write(ids, [&](const std::string& id, const std::optional<std::string>& note) {
    if (note && results::note_version(*note) > results::kNoteVersion) newer.insert(id);
    return results::updated_note(effects.at(id), note.value_or(""));
  });
  result.current = ids.size() - result.written - newer.size();
  if (!newer.empty()) {
    result.diagnostics.push_back({{},
                                  "newer_note",
                                  Level::warning,
                                  fmt::format("notes in a newer format were left alone: {}, such as that of {:.10}",
                                              newer.size(), *newer.begin())});
  }
  for (const Diagnostic& diagnostic : timeline.diagnostics()) result.diagnostics.push_back(diagnostic);
  return result;
}

results::NoteResult show_note(const Repository& repository, const std::string& revision) {
  const Commit commit = repository.resolve(revision);
  if (const auto note = notes_of(repository).read(commit.id)) return {line_of(commit), *note};
  throw Error(fmt::format("{0:.10} has no note: `rcg notes add {0:.10}` writes one, `rcg notes fetch` gets others'",
                          commit.id));
}

std::size_t fetch_notes(const Repository& repository, const std::string& remote) {
  return notes_of(repository).fetch(remote, results::combined_note);
}

Notes::Exchange push_notes(const Repository& repository, const std::string& remote) {
  return notes_of(repository).push(remote, results::combined_note);
}

}  // namespace rcg::commands
