#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "rcg/engine/workspace.hpp"
#include "rcg/repo/notes.hpp"
#include "rcg/results/history.hpp"

// The use cases about commits.
namespace rcg::commands {

using Progress = std::function<void(std::size_t done, std::size_t total)>;

struct LogQuery {
  std::string range = "HEAD";  // A..B, or a revision with all that leads to it
  bool first_parent = false;
};

results::LogResult log(engine::Workspace& workspace, const LogQuery& query, const Progress& progress);

struct BlameQuery {
  std::string target;                   // the id of a finding or rule, the start of one, or FILE:LINE
  std::optional<std::string> revision;  // where to look for it; by default the work tree
};

results::BlameResult blame(engine::Workspace& workspace, const BlameQuery& query, const Progress& progress);

struct NotesQuery {
  std::vector<std::string> revisions;  // each one commit, or A..B
  bool with_ancestors = false;
};

struct NotesAdded {
  std::size_t written = 0;
  std::size_t current = 0;
  std::vector<Diagnostic> diagnostics;
};

NotesAdded add_notes(engine::Workspace& workspace, const NotesQuery& query, const Progress& progress);
results::NoteResult show_note(const Repository& repository, const std::string& revision);
std::size_t fetch_notes(const Repository& repository, const std::string& remote);
Notes::Exchange push_notes(const Repository& repository, const std::string& remote);

}  // namespace rcg::commands
