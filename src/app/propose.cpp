#include <fmt/format.h>

#include <algorithm>

#include "app/acceptance.hpp"
#include "app/gate.hpp"
#include "app/rule_edit.hpp"
#include "app/semantic_pass.hpp"
#include "app/wordings.hpp"
#include "rcg/app/decide.hpp"
#include "rcg/config/input.hpp"
#include "rcg/support/text.hpp"

namespace rcg::app {
namespace {

std::string path_in_corpus(const Workspace& workspace, const std::filesystem::path& file) {
  const std::filesystem::path root = workspace.root_on_disk();
  std::string path =
      std::filesystem::weakly_canonical(std::filesystem::absolute(file)).lexically_relative(root).generic_string();
  if (path.starts_with("../") || std::filesystem::is_directory(file)) {
    throw Error(fmt::format("'{}' is not a file below {}", file.string(), root.string()));
  }
  return path;
}

// Makes a proposed rule the finding's side a. False if it has none.
bool lead_with_proposal(Finding& finding, const Corpus& corpus, const Trial& trial) {
  const auto promote = [&](Side& side) {
    const auto copy =
        std::ranges::find_if(side.copies, [&](std::size_t rule) { return trial.is_proposed(corpus.statements[rule]); });
    if (!trial.is_proposed(corpus.statements[side.statement]) && copy != side.copies.end())
      std::swap(side.statement, *copy);
    return trial.is_proposed(corpus.statements[side.statement]);
  };
  if (promote(finding.a)) return true;
  if (!promote(finding.b)) return false;
  // In an override, side a is the winner.
  if (finding.type != FindingType::valid_override) std::swap(finding.a, finding.b);
  return true;
}

std::vector<report::Remedy> remedies_for(Trial& trial, const Corpus& corpus, const Finding& finding) {
  if (finding.severity == Severity::info) return {};
  const Statement& proposed = corpus.statements[finding.a.statement];
  const Statement& other = corpus.statements[finding.b.statement];
  const std::string where = fmt::format("`{}:{}`", other.place.file, other.place.line);
  const bool is_principle = corpus.file(other.place.file)->constitution;
  return {{"add_exception",
           is_principle ? "only the constitution itself can make one"
                        : "write the rule as an exception, and say when it applies",
           as_exception(trial, proposed, other)},
          {"reword", "write it so that it agrees", in_agreement(trial, proposed, other)},
          {"reject", "do not add the rule"},
          {"defer", "point to the other rule instead", in_deference(trial, proposed, other)},
          {"update_other",
           fmt::format("{} {}{}", is_principle ? "amend the constitution at" : "change", where,
                       finding.b.copies.empty() ? "" : " and the places that say the same"),
           in_agreement(trial, other, proposed)}};
}

}  // namespace

report::ProposalResult propose(Workspace& workspace, const std::string& text, const std::filesystem::path& file) {
  std::string rule_text = unwrapped(config::decode_text(text));
  if (rule_text.starts_with("- ") || rule_text.starts_with("* ")) rule_text.erase(0, 2);
  if (rule_text.empty()) throw Error("the proposed rule is empty");
  const std::string path = path_in_corpus(workspace, file);
  const report::Assessment before = std::filesystem::exists(file) ? workspace.on_disk() : workspace.on_disk_with(path);
  if (before.snapshot.corpus.file(path) == nullptr) {
    throw Error(fmt::format("{} is not among the rule files that rcg reads; see `rcg rules`, and `include` in {}", path,
                            before.policy.config.file));
  }

  Trial trial(before, workspace.root_on_disk());
  report::ProposalResult result{trial.with_proposal(path, rule_text), before.score.value};
  const Corpus& corpus = result.subject.snapshot.corpus;
  result.diagnostics =
      add_semantic_findings(workspace, result.subject, semantic::changed_rules(before.snapshot.corpus, corpus));
  for (const std::size_t i : corpus.rules()) {
    if (!trial.is_proposed(corpus.statements[i])) continue;
    Side& side = result.rules.emplace_back(Side{i});
    for (std::size_t other = 0; other < corpus.statements.size(); ++other) {
      if (other != i && corpus.statements[other].id == corpus.statements[i].id) side.copies.push_back(other);
    }
  }
  for (Finding finding : result.subject.snapshot.findings) {
    if (!lead_with_proposal(finding, corpus, trial)) continue;
    result.status = std::max(result.status, status_of(finding));
    result.objections.push_back({finding, remedies_for(trial, corpus, finding)});
  }
  for (const report::AcceptedFinding& accepted : result.subject.accepted) {
    Finding finding = accepted.finding;
    if (!lead_with_proposal(finding, corpus, trial)) continue;
    const Place& other = corpus.statements[finding.b.statement].place;
    result.diagnostics.push_back(
        {accepted.consents.front().place, "accepted_conflict", Level::note,
         fmt::format("the proposal conflicts with {}:{}, but this acceptance covers that", other.file, other.line)});
  }

  if (result.rules.empty()) {
    result.diagnostics.push_back(
        {{},
         "not_a_rule",
         Level::warning,
         "rcg reads no rule in this text, so it checked nothing. Word it as an instruction, such as \"Never ...\""});
  }
  for (const Diagnostic& diagnostic : before.snapshot.diagnostics) {
    if (diagnostic.level == Level::error)
      result.diagnostics.push_back({diagnostic.place, diagnostic.code, Level::warning, diagnostic.message});
  }
  result.status = std::max(result.status, status_of(result.diagnostics));
  return result;
}

}  // namespace rcg::app
