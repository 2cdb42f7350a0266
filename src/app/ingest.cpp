#include "app/range.hpp"
#include "rcg/app/use_cases.hpp"
#include "rcg/support/error.hpp"

namespace rcg::app {
namespace {

// Every other use case goes on without the store. This one has nothing else to do.
void require_store(const Workspace& workspace) {
  if (!workspace.is_storing()) throw Error("cannot ingest, because the store cannot be written");
}

report::IngestResult::Entry entry_for(const report::Assessment& assessment) {
  return {assessment.label,       assessment.commit,           assessment.snapshot.corpus_tree,
          assessment.score.value, assessment.score.rule_count, assessment.snapshot.findings.size()};
}

}  // namespace

report::IngestResult ingest(Workspace& workspace, const State& state) {
  const report::Assessment assessment = rules(workspace, state).subject;
  require_store(workspace);
  return {{entry_for(assessment)}, assessment.snapshot.diagnostics};
}

report::IngestResult ingest_history(Workspace& workspace, const std::string& range) {
  const std::optional<Range> ends = parse_range(range);
  if (ends && ends->from_merge_base) throw Error("ingest takes A..B or a revision, not A...B");
  const std::vector<Commit> commits =
      workspace.repository().commits(ends ? std::optional(ends->from) : std::nullopt, ends ? ends->to : range);
  report::IngestResult result;
  for (const Commit& commit : commits) {
    const report::Assessment assessment = workspace.at(commit, commit.subject, BadSettings::use_defaults);
    require_store(workspace);
    result.entries.push_back(entry_for(assessment));
    for (const Diagnostic& diagnostic : assessment.snapshot.diagnostics) {
      if (&commit == &commits.back() || diagnostic.code == "invalid_settings") result.diagnostics.push_back(diagnostic);
    }
  }
  return result;
}

}  // namespace rcg::app
