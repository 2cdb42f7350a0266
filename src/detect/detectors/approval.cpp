// One rule wants to be asked first where another acts unasked.

#include <fmt/format.h>

#include <cmath>

#include "detect/action_index.hpp"
#include "detect/clash.hpp"
#include "detect/context.hpp"
#include "detect/phrases.hpp"
#include "detect/reach.hpp"
#include "detect/subjects.hpp"

namespace rcg::detect {
namespace {

bool is_conditional(const Claim& claim) {
  return any_phrase(*claim.clause, [](const Phrase& phrase) {
    return is_limit(phrase.role) && phrase.role != Role::subject && has_essential(phrase);
  });
}

// "Incomplete" and "complete"
bool are_opposites(const Keys& denied, const Keys& affirmed) {
  return std::any_of(denied.begin(), denied.end(), [&](const std::string& key) {
    return (key.starts_with("in") || key.starts_with("un")) &&
           std::any_of(affirmed.begin(), affirmed.end(),
                       [&](const std::string& other) { return key.size() > 6 && other.starts_with(key.substr(2)); });
  });
}

// A gate on one action, against a rule that performs it.
std::optional<Clash> judge_gated_action(const Claim& gate, const Claim& action) {
  const bool unasked = action->gate == Clause::Gate::unasked;
  auto reached = reach(gate, action);
  if (unasked && (reached.core < 0.6 || reached.limits < 0.5)) {
    // The waiver may be the wider of the two.
    reached = reach(action, gate);
    reached.core *= 0.9;
  }
  if (reached.core < 0.5 || reached.limits < 0.5) return std::nullopt;
  Clash clash{&gate, &action, FindingType::direct_contradiction, reached.core * (reached.limits < 1 ? 0.85 : 1)};
  if (unasked) {
    // Two rules that each speak of asking are rare enough that a looser match will do.
    clash.confidence =
        std::min(0.97, std::sqrt(clash.confidence)) * (reached.special ? 0.85 : 1) * (reached.core < 0.7 ? 0.85 : 1);
    clash.reason = fmt::format("One rule wants approval before {}, and the other goes ahead without it.", reached.what);
    if (are_neighbours(gate, action) && !reached.exact) clash.confidence *= 0.75;
    return clash;
  }
  // How to do a thing is no order to do it unasked. Only a standing order is: "always", "after every task".
  const auto occasion = any_phrase(*action.clause, [](const Phrase& phrase) {
    return phrase.role >= Role::before ? phrase.role <= Role::after : phrase.role == Role::when;
  });
  const auto about_how = has_role(*action.clause, Role::means);
  const bool standing =
      action->universal || occasion ||
      ((reached.named || reached.exact) && reached.core >= 0.9 && !about_how && action->modality != Modality::may);
  if (action->form != Clause::Form::directive || in_same_section(gate, action) || !standing || action->exclusive ||
      (action->verb != gate->verb && about_how)) {
    return std::nullopt;
  }
  clash.confidence *= (action->universal && occasion   ? 0.84
                       : action->universal || occasion ? 0.78
                                                       : 0.7) *
                      shared_setting(gate, action);
  clash.reason =
      fmt::format("One rule wants approval before {}, and the other makes it a standing order.", reached.what);
  return clash;
}

// At least one of the two names no action, and so takes in every action.
std::optional<Clash> judge_general(const Claim& gate, const Claim& waiver) {
  const bool any_gate = is_about_anything(gate);
  const bool any_waiver = is_about_anything(waiver);
  // "Other actions need no approval" leaves the gates standing.
  if (mentions(*waiver.clause, "other")) return std::nullopt;
  if (any_gate && any_waiver && is_conditional(gate) && is_conditional(waiver)) {
    // "If unsure, ask" against "if unsure, do not ask".
    const auto occasion = [](const Claim& claim) {
      return keys_in(*claim.clause, [](const Phrase& phrase, const Term&) { return is_limit(phrase.role); });
    };
    const auto subjects = compare_subjects(occasion(gate), occasion(waiver));
    if (subjects == Subjects::different || in_same_section(gate, waiver) ||
        are_opposites(occasion(gate), occasion(waiver)) || are_opposites(occasion(waiver), occasion(gate)))
      return std::nullopt;
    return Clash{&gate, &waiver, FindingType::direct_contradiction,
                 subjects == Subjects::same      ? 0.9
                 : subjects == Subjects::related ? 0.66
                                                 : 0.78,
                 "In the same case, one rule says to ask and the other says not to."};
  }
  if ((any_waiver && is_conditional(waiver)) || (any_gate && !any_waiver && is_conditional(gate))) return std::nullopt;
  if (!any_waiver && (gate->verb.empty() || !gate->universal)) return std::nullopt;
  Clash clash{&gate, &waiver, FindingType::direct_contradiction,
              any_waiver && waiver->universal ? 0.92
              : any_waiver && any_gate        ? 0.8
                                              : 0.68};
  if (any_gate && is_conditional(gate)) clash.confidence *= 0.7;
  // A task's "ask nothing" is about its own steps, which need not include the gated one.
  if (any_waiver && !any_gate && waiver.file->task) clash.confidence *= 0.8;
  if (!waiver->universal) clash.confidence *= shared_setting(gate, waiver) * (in_same_section(gate, waiver) ? 0.7 : 1);
  clash.reason = any_waiver ? "One rule says to ask first; the other says never to stop and ask, whatever the action."
                            : "One rule says to ask before any action; the other goes ahead without asking.";
  clash.topic = gate.rule->id + waiver.file->path;
  return clash;
}

}  // namespace

Clashes detect_approval(const Claims& claims) {
  ActionIndex actions;
  Stances<bool> gates_and_waivers;
  for (const auto& claim : claims) {
    if (claim->gate == Clause::Gate::none) {
      if (claim.demands()) actions.add(claim);
      continue;
    }
    const bool asks = claim->gate == Clause::Gate::ask_first;
    gates_and_waivers.add({&claim, asks}, {asks ? "gate" : "waiver"}, {asks ? "waiver" : "gate"},
                          own_words(*claim.clause));
  }
  Clashes clashes;
  const auto keep = [&](std::optional<Clash> clash) {
    if (clash) clashes.push_back(std::move(*clash));
  };
  for (const auto& gate : claims) {
    if (gate->gate != Clause::Gate::ask_first) continue;
    for (const auto* action : actions.candidates(gate)) keep(judge_gated_action(gate, *action));
  }
  gates_and_waivers.for_each_pair([&](const Stance<bool>& a, const Stance<bool>& b) {
    const auto& gate = a.value ? *a.claim : *b.claim;
    const auto& waiver = a.value ? *b.claim : *a.claim;
    keep(is_about_anything(gate) || is_about_anything(waiver) ? judge_general(gate, waiver)
                                                              : judge_gated_action(gate, waiver));
  });
  return clashes;
}

}  // namespace rcg::detect
