#include "commands/history/provenance.hpp"

#include "commands/history/timeline.hpp"
#include "rcg/review/standing.hpp"
#include "rcg/support/paths.hpp"

namespace rcg::commands {

Provenance::Provenance(engine::Workspace& workspace, const engine::Input& input, bool looks_back)
    : workspace_(workspace), project_(workspace.project_of(input)) {
  if (looks_back && project_.state().files) project_.look_back();
}

std::optional<results::CommitLine> Provenance::writing_of(const std::string& file, const std::string& text) {
  const facts::Moment moment = project_.writing_of(in_folder(project_.state().corpus_root, file), text);
  if (moment.age == facts::Moment::kLongAgo) return std::nullopt;
  const auto [commit, is_new] = commits_.try_emplace(moment.commit);
  if (is_new && !moment.commit.empty()) commit->second = line_of(workspace_.repository().resolve(moment.commit));
  return commit->second;
}

std::optional<results::CommitLine> Provenance::writing_of(const Statement& statement) {
  // The text of a statement that wraps lacks the file's indentation, so it is as young as its youngest line.
  std::optional<results::CommitLine> youngest;
  for (const std::string_view line : split(statement.text, '\n')) {
    if (trim(line).empty()) continue;
    const auto commit = writing_of(statement.place.file, std::string(trim(line)));
    if (commit && commit->id.empty()) return commit;
    if (commit && (!youngest || commit->time > youngest->time)) youngest = commit;
  }
  return youngest;
}

std::vector<results::ReaderVerdict> Provenance::verdicts_on(const policy::Assessment& subject) {
  const Corpus& corpus = subject.snapshot.corpus;
  const std::vector<Finding> findings = subject.all_findings();
  std::vector<results::ReaderVerdict> verdicts;
  for (const auto& standing : review::standing_verdicts(corpus, subject.policy.reviews, subject.policy.glossary)) {
    const config::Verdict& verdict = *standing.verdict;
    if (verdict.kind == config::Verdict::Kind::stale_fact) continue;
    const bool is_dismissal = verdict.kind == config::Verdict::Kind::compatible;
    results::ReaderVerdict shown{is_dismissal,
                                 verdict.reader,
                                 verdict.why,
                                 is_dismissal || standing.is_sure(),
                                 standing.wear != review::Wear::none,
                                 verdict.path,
                                 writing_of(verdict.path, config::text_of(verdict))};
    for (const std::size_t each : standing.a) shown.a.push_back(corpus.statements[each]);
    for (const std::size_t each : standing.b) shown.b.push_back(corpus.statements[each]);
    for (const Finding& finding : findings) {
      if (standing.is_among(finding)) shown.findings.push_back(finding.id);
    }
    verdicts.push_back(std::move(shown));
  }
  return verdicts;
}

}  // namespace rcg::commands
