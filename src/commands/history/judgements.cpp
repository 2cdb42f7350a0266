#include "commands/history/judgements.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "rcg/model/names.hpp"
#include "rcg/support/text.hpp"

namespace rcg::commands {
namespace {

using Involvement = results::BlameResult::Involvement;

bool is_stale_at(const Diagnostic& diagnostic, const Place& place) {
  return !diagnostic.kind.empty() && diagnostic.place.file == place.file && place.line <= diagnostic.place.end_line &&
         diagnostic.place.line <= place.end_line;
}

Involvement involvement_of(const policy::Assessment& subject, const Finding& finding) {
  const auto place_of = [&](const Side& side) { return subject.snapshot.corpus.statements[side.statement].place; };
  Involvement involvement{
      {finding.id, std::string(name_of(finding.type)), finding.blocking, place_of(finding.a), place_of(finding.b)},
      finding.reason};
  for (const auto& [accepted, sources] : subject.accepted) {
    if (accepted.id != finding.id) continue;
    const auto& [place, reason, is_comment] = sources.front();
    involvement.acceptance = fmt::format("{} ({}:{})", reason, place.file, place.line);
    involvement.finding.blocking = false;
  }
  const auto known = subject.backings.find(finding.id);
  if (known != subject.backings.end() && known->second.borne_out != Backing::Pick::neither) {
    involvement.borne_out = place_of(known->second.borne_out == Backing::Pick::a ? finding.a : finding.b);
    involvement.evidence = known->second.evidence;
  }
  return involvement;
}

}  // namespace

void add_judgements(const policy::Assessment& subject, const std::vector<results::ReaderVerdict>& verdicts,
                    results::BlameResult& result) {
  const Snapshot& snapshot = subject.snapshot;
  for (results::BlameResult::Lineage& rule : result.rules) {
    std::ranges::copy_if(snapshot.diagnostics, std::back_inserter(rule.stale),
                         [&](const Diagnostic& each) { return is_stale_at(each, rule.place); });
  }
  const auto is_blamed = [&](const Statement& statement) {
    return std::ranges::any_of(
        result.rules, [&](const auto& rule) { return rule.id == statement.id && rule.place == statement.place; });
  };
  const auto has_blamed = [&](const Side& side) {
    return std::ranges::any_of(side.members(), [&](std::size_t i) { return is_blamed(snapshot.corpus.statements[i]); });
  };
  for (const Finding& finding : subject.all_findings()) {
    if (result.finding ? finding.id == result.finding->id : has_blamed(finding.a) || has_blamed(finding.b))
      result.involvements.push_back(involvement_of(subject, finding));
  }
  std::ranges::copy_if(verdicts, std::back_inserter(result.verdicts), [&](const results::ReaderVerdict& verdict) {
    if (result.finding) return contains(verdict.findings, result.finding->id);
    return std::ranges::any_of(verdict.a, is_blamed) || std::ranges::any_of(verdict.b, is_blamed);
  });
}

}  // namespace rcg::commands
