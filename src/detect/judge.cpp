#include "detect/judge.hpp"

#include <fmt/format.h>

#include <cmath>
#include <set>

#include "detect/context.hpp"
#include "detect/phrases.hpp"
#include "detect/tasks.hpp"
#include "rcg/glob/glob.hpp"

namespace rcg::detect {
namespace {

double doubt_about(const Claim& claim) {
  const auto has_exception = has_role(*claim.clause, Role::exception);
  return claim->certainty * (claim->hedged ? 0.86 : 1) * (has_exception ? 0.93 : 1);
}

std::string why_it_wins(Supersedes::Basis basis) {
  switch (basis) {
    case Supersedes::Basis::deeper_file:
      return "its file is deeper";
    case Supersedes::Basis::priority:
      return "its priority is higher";
    default:
      return "its precedence is declared";
  }
}

}  // namespace

double confidence_of(const Clash& clash) {
  return clash.confidence * doubt_about(*clash.a) * doubt_about(*clash.b) * task_factor(clash);
}

const RuleFile& Judge::file_of(const Statement& rule) const {
  return *std::lower_bound(corpus_.files.begin(), corpus_.files.end(), rule.place.file,
                           [](const RuleFile& file, const std::string& path) { return file.path < path; });
}

const std::optional<std::string>& Judge::witness_of(const Globs& a, const Globs& b) {
  const auto [entry, added] = witnesses_.try_emplace(std::minmax(a, b));
  if (added) entry->second = glob::witness(entry->first.first, entry->first.second);
  return entry->second;
}

// An agent counts if it has both rules before it for some one file.
std::vector<std::string> Judge::agents_of_both(const Statement& a, const Statement& b) {
  std::set<std::string> agents;
  const auto& ours = file_of(a);
  const auto& theirs = file_of(b);
  for (const Load& first : ours.loads) {
    for (const Load& second : theirs.loads) {
      const bool is_shared = first.agent == second.agent || (first.agent.empty() && ours.binds_all) ||
                             (second.agent.empty() && theirs.binds_all);
      const auto& agent = first.agent.empty() ? second.agent : first.agent;
      // Two products of one vendor may each load one of the files.
      const bool is_one_product = first.proviso.empty() || second.proviso.empty() || first.proviso == second.proviso;
      if (is_shared && is_one_product && !agent.empty() && first.reaches(a.place.line) &&
          second.reaches(b.place.line) && witness_of(first.scope.globs, second.scope.globs))
        agents.insert(agent);
    }
  }
  return {agents.begin(), agents.end()};
}

void Judge::spare_if_unconfirmed(Finding& finding) {
  const auto& ours = file_of(corpus_.statements[finding.a.statement]);
  const auto& theirs = file_of(corpus_.statements[finding.b.statement]);
  const auto& doubt = std::max(ours.doubt, theirs.doubt);
  if (!finding.blocking || doubt.empty() || witness_of(ours.other_globs, theirs.other_globs)) return;
  finding.blocking = false;
  finding.reason += fmt::format(" It does not block, because it is unconfirmed {}.", doubt);
}

void Judge::classify(Finding& finding, FindingType type) const {
  finding.type = type;
  switch (type) {
    case FindingType::direct_contradiction:
    case FindingType::constitution_conflict:
      std::tie(finding.severity, finding.weight) = std::pair{Severity::critical, 1.0};
      break;
    case FindingType::implicit_contradiction:
      std::tie(finding.severity, finding.weight) = std::pair{Severity::error, 1.0};
      break;
    case FindingType::exception_conflict:
    case FindingType::precedence_ambiguity:
      std::tie(finding.severity, finding.weight) = std::pair{Severity::warning, 0.4};
      break;
    case FindingType::scope_overlap:
    case FindingType::valid_override:
      std::tie(finding.severity, finding.weight) = std::pair{Severity::info, 0.0};
      break;
  }
  finding.pass = type == FindingType::precedence_ambiguity || type == FindingType::valid_override ? Pass::precedence
                                                                                                  : Pass::syntactic;
  finding.blocking = finding.severity >= Severity::error && finding.confidence >= options_.block_confidence;
}

std::optional<Finding> Judge::relate(std::size_t a, std::size_t b, FindingType type, double confidence) {
  const auto& ours = file_of(corpus_.statements[a]);
  const auto& theirs = file_of(corpus_.statements[b]);
  if (!ours.mode.empty() && !theirs.mode.empty() && ours.mode != theirs.mode) return std::nullopt;
  const auto& witness = witness_of(corpus_.statements[a].scope.globs, corpus_.statements[b].scope.globs);
  if (!witness) return std::nullopt;

  Finding finding{
      .confidence = std::round(std::min(confidence, 0.99) * 100) / 100, .a = {a}, .b = {b}, .witness = *witness};
  finding.agents = agents_of_both(corpus_.statements[a], corpus_.statements[b]);
  finding.drift = finding.agents.empty() && &ours != &theirs && !ours.binds_all && !theirs.binds_all;
  classify(finding, type);
  return finding;
}

std::optional<Finding> Judge::judge(const Clash& clash, std::string_view detector) {
  const auto& a = *clash.a;
  const auto& b = *clash.b;
  const auto confidence = confidence_of(clash);
  // No declared precedence changes what a program enforces.
  const bool is_enforced = !a.rule->declared.controls.empty() || !b.rule->declared.controls.empty();
  // Two sentences of one line are one thought.
  const bool one_line = !is_enforced && a.file == b.file && a.rule->place.line <= b.rule->place.end_line &&
                        b.rule->place.line <= a.rule->place.end_line && a.rule->declared.name == b.rule->declared.name;
  if (one_line || a.rule->id == b.rule->id || confidence < least_override_confidence || are_disjoint(a, b) ||
      excepts(a, b) || excepts(b, a))
    return std::nullopt;
  auto finding = relate(a.rule_index, b.rule_index, clash.type, confidence);
  if (!finding) return std::nullopt;
  finding->reason = clash.reason;
  finding->check = detector;

  const bool against_constitution = a.file->constitution != b.file->constitution;
  if (const auto verdict =
          against_constitution || is_enforced ? std::nullopt : precedence_.rank(a.rule_index, b.rule_index)) {
    if (clash.type == FindingType::precedence_ambiguity) return std::nullopt;
    if (!verdict->first_wins) std::swap(finding->a, finding->b);
    classify(*finding, FindingType::valid_override);
    finding->reason += fmt::format(" The first rule wins: {}.", why_it_wins(verdict->basis));
    return finding;
  }
  if (finding->confidence < least_confidence || (!against_constitution && (a->exception || b->exception)))
    return std::nullopt;
  if (against_constitution && finding->severity >= Severity::warning)
    classify(*finding, FindingType::constitution_conflict);
  finding->blocking &= !clash.satisfiable && outlasts_task(clash, finding->drift);
  spare_if_unconfirmed(*finding);
  return finding;
}

}  // namespace rcg::detect
