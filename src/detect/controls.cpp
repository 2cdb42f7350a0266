#include "detect/controls.hpp"

#include <fmt/format.h>

#include <optional>
#include <tuple>

#include "rcg/glob/glob.hpp"
#include "rcg/support/paths.hpp"
#include "rcg/support/wildcard.hpp"

namespace rcg::detect {
namespace {

bool covers_control(const Control& outer, const Control& inner) {
  const auto also_inner = [&](const std::string& condition) { return contains(inner.conditions, condition); };
  const auto is_taken_in = [&](const std::string& pattern) { return takes_in(outer, pattern); };
  const bool is_alike =
      std::tie(outer.patterns, outer.also, outer.except) == std::tie(inner.patterns, inner.also, inner.except);
  return outer.target == inner.target && (outer.actor.empty() || outer.actor == inner.actor) &&
         (outer.resource.empty() || outer.resource == inner.resource) &&
         std::ranges::all_of(outer.conditions, also_inner) &&
         (is_alike || std::ranges::all_of(inner.patterns, is_taken_in));
}

// An entry that names several things still does something while one of them is left.
bool covers_entry(const Statement& outer, const Statement& inner) {
  return std::ranges::all_of(inner.declared.controls, [&](const Control& each) {
    return std::ranges::any_of(outer.declared.controls,
                               [&](const Control& other) { return covers_control(other, each); });
  });
}

bool are_evaluated_together(const Claim& a, const Claim& b) {
  const auto& enforcer = control_of(a).enforcer;
  return !enforcer.empty() && enforcer == control_of(b).enforcer && folder_of(a.file->path) == folder_of(b.file->path);
}

std::optional<Clash> judge_controls(const Claim& strong, const Claim& weak, const Claims& controls) {
  const auto& winner = control_of(strong);
  const auto& loser = control_of(weak);
  const bool together = are_evaluated_together(strong, weak);
  const bool opposite = winner.effect == Control::Effect::deny && loser.effect <= Control::Effect::allow;
  Clash clash{&strong, &weak, opposite ? FindingType::direct_contradiction : FindingType::exception_conflict, 0.95};
  clash.topic = strong.rule->id + weak.file->path;
  // A list of one's own may tighten the team's, and a list of what is available may go on elsewhere.
  clash.satisfiable =
      !together || strong.file != weak.file || !winner.certain || !loser.certain || !winner.except.empty();
  if (together) {
    clash.reason = fmt::format(
        "The second entry has no effect: {} all that it names, and that wins however narrow "
        "the other is.",
        verdict_of(winner));
    return clash;
  }
  // Each agent has its own tools, and may be trusted with more than another, so between two agents' lists only a like
  // entry shows a stale copy. A policy holds for all agents, and another policy may decide other requests.
  const bool is_policy = strong.file->binds_all;
  const bool is_alike = winner.patterns == loser.patterns && winner.resource == loser.resource &&
                        !winner.patterns.front().starts_with('*') && home_of(strong) == home_of(weak);
  const bool is_one_module = strong.file == weak.file || strong.rule->section == weak.rule->section;
  const bool overrules = is_policy && (!weak.file->binds_all || (winner.enforcer.empty() && is_one_module));
  if (!opposite || (!overrules && !is_alike)) return std::nullopt;
  if (!weak.file->binds_all && is_overruled(weak, loser.patterns.back(), controls)) return std::nullopt;
  clash.confidence = 0.8;
  clash.reason = fmt::format("In every case in which {} this, {} it.", verdict_of(loser), verdict_of(winner));
  return clash;
}

}  // namespace

const Control& control_of(const Claim& claim) {
  return claim.rule->declared.controls.at(static_cast<std::size_t>(claim.clause - claim.rule->clauses.data()));
}

std::string home_of(const Claim& control) {
  const auto& globs = control.file->scope.globs;
  return globs.empty() ? "" : globs.front().substr(0, globs.front().size() - 2);
}

bool takes_in(const Control& control, const std::string& pattern) {
  if (control.target == Control::Target::read || control.target == Control::Target::write) {
    return std::ranges::any_of(control.patterns, [&](const std::string& glob) {
      return glob.starts_with('<') == pattern.starts_with('<') && glob::covers({glob}, {pattern});
    });
  }
  // With a star in it, part of it may be excepted.
  const auto meets = [&](const std::string& other) {
    return fits_wildcards(other, pattern) || fits_wildcards(pattern, other);
  };
  const auto fits = [&](const std::string& other) { return fits_wildcards(other, pattern); };
  return fits_any(control.patterns, pattern) && std::ranges::all_of(control.also, fits) &&
         std::ranges::none_of(control.except, meets);
}

bool is_overruled(const Claim& control, const std::string& pattern, const Claims& controls) {
  const auto& weak = control_of(control);
  return std::ranges::any_of(controls, [&](const Claim& other) {
    const auto& strong = control_of(other);
    // A policy without an enforcer is still written for its denials to count.
    const bool together = weak.enforcer.empty() ? other.file == control.file : are_evaluated_together(control, other);
    if (strong.effect < Control::Effect::ask || strong.effect <= weak.effect || strong.target != weak.target ||
        !together)
      return false;
    return takes_in(strong, pattern);
  });
}

std::string verdict_of(const Control& control) {
  constexpr std::string_view verbs[] = {"allows", "pre-approves", "asks before", "denies"};
  return fmt::format("{} {}", control.enforcer.empty() ? "the policy" : control.enforcer,
                     verbs[static_cast<std::size_t>(control.effect)]);
}

Claims collect_controls(const Corpus& corpus) {
  Claims claims;
  std::size_t file = 0;
  for (std::size_t index = 0; index < corpus.statements.size(); ++index) {
    const auto& rule = corpus.statements[index];
    while (corpus.files.at(file).path != rule.place.file) ++file;
    if (rule.declared.controls.empty()) continue;
    for (const auto& clause : rule.clauses) claims.push_back({&clause, &rule, &corpus.files[file], index, file});
  }
  return claims;
}

Clashes detect_dead_controls(const Claims& controls) {
  const auto leads = [](const Claim& claim) { return claim.clause == claim.rule->clauses.data(); };
  Clashes clashes;
  for (const auto& strong : controls) {
    if (!leads(strong) || control_of(strong).effect < Control::Effect::ask) continue;
    for (const auto& weak : controls) {
      const auto effect = control_of(weak).effect;
      // To be available and to be asked about go together.
      const bool yields = effect < control_of(strong).effect &&
                          (effect != Control::Effect::permit || control_of(strong).effect == Control::Effect::deny);
      if (!leads(weak) || !yields || !covers_entry(*strong.rule, *weak.rule)) continue;
      if (auto clash = judge_controls(strong, weak, controls)) clashes.push_back(std::move(*clash));
    }
  }
  return clashes;
}

}  // namespace rcg::detect
