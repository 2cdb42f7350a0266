#include "commands/history/range.hpp"
#include "rcg/commands/check.hpp"
#include "rcg/support/error.hpp"

namespace rcg::commands {
namespace {

// Every other use case goes on without the store. This one has nothing else to do.
void require_store(const engine::Workspace& workspace) {
  if (!workspace.is_storing()) throw Error("cannot ingest, because the store cannot be written");
}

results::IngestResult::Entry entry_for(const policy::Assessment& assessment) {
  return {assessment.label,       assessment.commit,           assessment.snapshot.corpus_tree,
          assessment.score.value, assessment.score.rule_count, assessment.snapshot.findings.size()};
}

}  // namespace

results::IngestResult ingest(engine::Workspace& workspace, const engine::State& state) {
  const policy::Assessment assessment = workspace.assess(state);
  require_store(workspace);
  return {{entry_for(assessment)}, assessment.snapshot.diagnostics};
}

results::IngestResult ingest_history(engine::Workspace& workspace, const std::string& range) {
  const std::optional<Range> ends = parse_range(range);
  if (ends && ends->from_merge_base) throw Error("ingest takes A..B or a revision, not A...B");
  const std::vector<Commit> commits =
      workspace.repository().commits(ends ? std::optional(ends->from) : std::nullopt, ends ? ends->to : range);
  results::IngestResult result;
  for (const Commit& commit : commits) {
    const policy::Assessment assessment =
        workspace.assess_at(commit, commit.subject, engine::BadSettings::use_defaults);
    require_store(workspace);
    result.entries.push_back(entry_for(assessment));
    for (const Diagnostic& diagnostic : assessment.snapshot.diagnostics) {
      if (&commit == &commits.back() || diagnostic.code == "invalid_settings" || engine::is_model_gap(diagnostic))
        result.diagnostics.push_back(diagnostic);
    }
  }
  return result;
}

}  // namespace rcg::commands
