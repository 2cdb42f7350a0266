#include "commands/history/merge_preview.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "rcg/commands/diff.hpp"
#include "rcg/engine/corpus_paths.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/text.hpp"

namespace rcg::commands {
namespace {

std::string first_paths(std::vector<std::string> paths) {
  constexpr std::size_t most_named = 5;
  const std::size_t count = paths.size();
  paths.resize(std::min(count, most_named));
  return join(paths, ", ") + (count > most_named ? fmt::format(" and {} more", count - most_named) : "");
}

}  // namespace

MergePreview preview_merge(const Repository& repository, const std::string& into, const std::string& from) {
  Merge merge = repository.merge(into, from);
  if (merge.conflicts.empty()) return {std::move(merge.files)};

  engine::CorpusPathFinder finder;
  const std::vector<engine::CorpusPaths> sides{finder.paths_of(*repository.files_at(repository.resolve(into))),
                                               finder.paths_of(*repository.files_at(repository.resolve(from))),
                                               finder.paths_of(*merge.files)};
  std::vector<std::string> in_rules = merge.conflicts;
  std::erase_if(in_rules, [&](const std::string& path) {
    return std::ranges::none_of(sides, [&](const engine::CorpusPaths& inputs) { return inputs.cover(path); });
  });
  if (!in_rules.empty()) {
    throw Error(fmt::format(
        "git cannot merge {0} into {1} by itself: their changes to {2} conflict, so the merged rules are not known.\n"
        "Resolve that in a real merge, where the hook or `rcg diff --staged` checks the result; "
        "`rcg diff {1}...{0}` shows what {0} changed.",
        from, into, first_paths(in_rules)));
  }
  return {std::move(merge.files),
          {{{},
            "merge_conflict",
            Level::note,
            fmt::format("git would stop at conflicts in {}, on which no rule depends", first_paths(merge.conflicts))}}};
}

void note_findings_of_neither(results::DiffResult& merged, const results::DiffResult& from_other) {
  const Snapshot& snapshot = merged.head.snapshot;
  for (const diff::FindingChange& change : introduced_by_both(merged, from_other)) {
    const Finding& finding = snapshot.findings[change.finding];
    if (finding.severity == Severity::info) continue;
    merged.diagnostics.push_back({snapshot.corpus.statements[finding.a.statement].place, "only_when_merged",
                                  Level::note,
                                  fmt::format("neither {} nor {} has finding {} alone: merging them creates it",
                                              merged.base.label, from_other.base.label, finding.id)});
  }
}

}  // namespace rcg::commands
