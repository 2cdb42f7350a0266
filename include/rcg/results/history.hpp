#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "rcg/model/diagnostic.hpp"
#include "rcg/results/provenance.hpp"

// What rcg tells about commits.
namespace rcg::results {

// As much of a finding as a note holds.
struct FindingBrief {
  std::string id;
  std::string type;
  bool blocking = false;
  Place a;
  Place b;
};

// A commit against its first parent. Findings that are only for information do not count.
struct CommitEffect {
  double score = 1;
  double delta = 0;
  std::size_t rule_count = 0;
  std::size_t finding_count = 0;
  std::vector<FindingBrief> introduced;
  std::vector<FindingBrief> resolved;
};

struct LogResult {
  struct Entry {
    CommitLine commit;
    CommitEffect effect;
    std::size_t added = 0;
    std::size_t removed = 0;
    std::size_t changed = 0;
    std::size_t moved = 0;
  };

  std::vector<Entry> entries;  // parents before their children
  std::size_t commit_count = 0;
  std::vector<Diagnostic> diagnostics;
};

struct BlameResult {
  struct Event {
    CommitLine commit;
    std::string kind;  // added, moved, copied or changed
    Place place;       // with `text`, the rule as that commit left it
    std::string text;
  };
  struct Lineage {
    std::string id;
    Place place;
    std::string text;
    std::vector<Event> events;  // the newest first; the last added it
    bool or_earlier = false;    // a shallow clone ends there
    std::vector<Diagnostic> stale;
  };
  // A finding that is blamed, or that a blamed rule takes part in.
  struct Involvement {
    FindingBrief finding;  // an accepted one does not block
    std::string reason;
    std::string acceptance;  // why and where it is accepted, if it is
    Place borne_out;         // the side that the repository agrees with, if only one
    Place evidence;
  };

  std::optional<FindingBrief> finding;
  CommitLine newest;  // that ages count up to
  std::vector<Involvement> involvements;
  std::vector<ReaderVerdict> verdicts;
  CommitLine introduced_by;
  bool or_earlier = false;  // a shallow clone ends there
  std::vector<Lineage> rules;
  std::vector<Diagnostic> diagnostics;
};

struct NoteResult {
  CommitLine commit;
  std::string text;
};

}  // namespace rcg::results
