// One rule bans what another demands or allows.

#include <fmt/format.h>

#include "detect/action_index.hpp"
#include "detect/clash.hpp"
#include "detect/context.hpp"
#include "detect/phrases.hpp"
#include "detect/reach.hpp"
#include "rcg/support/text.hpp"

namespace rcg::detect {
namespace {

template <class Test>
bool any_sibling(const Claim& claim, Test test) {
  return std::any_of(claim.rule->clauses.begin(), claim.rule->clauses.end(), [&](const Clause& clause) {
    Claim sibling = claim;
    sibling.clause = &clause;
    return &clause != claim.clause && test(sibling);
  });
}

// "Use `uv pip`, not `pip`" agrees with "use `uv pip`", though the ban's words occur in it.
bool rules_agree(const Claim& ban, const Claim& demand, const Reach& reached) {
  const bool follows_remedy = any_sibling(ban, [&](const Claim& remedy) {
    // "A bot updates them" is the ban's reason, not what to do instead.
    const bool reason = remedy->form == Clause::Form::statement && ban->form == Clause::Form::directive;
    if (!remedy.demands() || reason || (ban->exclusive && ban->contrast)) return false;
    // `pip install uv` is how one gets the `uv` that replaces `pip`.
    for (const auto& wanted : remedy->commands) {
      for (const auto& run : demand->commands) {
        if (wanted.words.size() == 1 && contains(run.words, wanted.words.front())) return true;
      }
    }
    const auto followed = reach(remedy, demand);
    return (followed.core >= 0.8 && followed.limits > 0.5) ||
           (!reached.exact && reach(ban, remedy).core >= reached.core);
  });
  return follows_remedy || any_sibling(demand, [&](const Claim& other) {
           const auto shared = other.bans() ? reach(ban, other) : Reach{};
           return shared.core >= reached.core && shared.limits >= reached.limits;
         });
}

bool is_about_one_part(const Claim& ban, const Claim& demand) {
  return any_phrase(*ban.clause, [&](const Phrase& phrase) {
    return phrase.role == Role::label && phrase.terms.back().shape >= Shape::code &&
           !mentions(*demand.clause, phrase.terms.back().key);
  });
}

Likeness likeness_of(const Claim& ban, const Claim& demand, const Reach& reached) {
  const bool ordered = ban->form == Clause::Form::directive && demand->form == Clause::Form::directive;
  // Advice under one heading seldom claims to reach another.
  if (!is_strict(ban->modality) && !ban->contrast && share_file_or_heading(ban, demand)) return Likeness::loose;
  if (ordered && reached.exact && reached.strong) return Likeness::same;
  // A statement or a list item under another heading is more often an account than a demand.
  const bool acts = demand->form == Clause::Form::directive || !demand->commands.empty() || demand->universal;
  return reached.strong && reached.core >= 0.88 && acts ? Likeness::close : Likeness::loose;
}

double form_factor(const Claim& claim) {
  switch (claim->form) {
    case Clause::Form::directive:
      return 1;
    case Clause::Form::statement:
      // "Renaming is a breaking change" defines something and asks for nothing.
      if (claim->verb.empty() && claim->choices.empty() && claim->commands.empty() && !claim->universal &&
          !claim.bans())
        return 0.75;
      return claim->universal ? 0.98 : 0.95;
    default:
      if (!claim->commands.empty()) return 0.94;
      return claim->choices.empty() && !claim.bans() ? 0.8 : 0.92;
  }
}

// "A over B" against "B over A".
bool mirror_each_other(const Claim& ban, const Claim& demand, const Reach& reached) {
  const auto rejects = [](const Reach& each) { return each.core >= 0.75 && each.named; };
  return ban->contrast && !ban->exclusive && rejects(reached) && any_sibling(demand, [&](const Claim& rejected) {
           return rejected->contrast && rejected.bans() && any_sibling(ban, [&](const Claim& chosen) {
                    const auto back = chosen.demands() ? reach(rejected, chosen) : Reach{};
                    return rejects(back) &&
                           (std::max(back.limits, reached.limits) >= 0.5 || ban->universal || rejected->universal);
                  });
         });
}

std::optional<Clash> judge_opposition(const Claim& ban, const Claim& demand) {
  const auto reached = reach(ban, demand);
  if (reached.core < 0.5) return std::nullopt;
  if (reached.limits < 1 && !in_same_section(ban, demand) && mirror_each_other(ban, demand, reached)) {
    return Clash{&ban, &demand, FindingType::direct_contradiction, 0.82 * shared_setting(ban, demand),
                 "Each rule prefers what the other rejects."};
  }
  if (rules_agree(ban, demand, reached)) return std::nullopt;
  const bool allows = demand->modality == Modality::may;
  Clash clash{&ban, &demand, FindingType::direct_contradiction,
              0.97 * reached.core * form_factor(ban) * form_factor(demand)};
  clash.topic = fmt::format("{}|{}", reached.key,
                            demand->commands.empty() ? demand.rule->meaning : demand->commands.front().words.front());
  clash.reason = fmt::format("One rule {} {}, and the other {} it.",
                             is_strict(ban->modality) ? "forbids" : "advises against", reached.what,
                             allows                                 ? "allows"
                             : demand->form == Clause::Form::recipe ? "runs"
                                                                    : "calls for");
  // What an author writes under one heading, or in parallel under sibling headings, is seldom a slip.
  const bool sample = has_text(ban.rule->text, "❌") && has_text(demand.rule->text, "✅");
  if (in_same_section(ban, demand) && (!reached.exact || sample))
    clash.confidence *= are_neighbours(ban, demand) ? 0.58 : 0.78;
  clash.confidence *= shared_setting(ban, demand, likeness_of(ban, demand, reached));
  // Common words alone never stop a commit.
  // Nor does a rule that only mentions the thing.
  const bool mention = demand->form != Clause::Form::directive && !demand->universal && demand->commands.empty() &&
                       (demand->choices.empty() || !(reached.exact || demand->verb == "use"));
  // A table's row has its subject in one cell and its terms in others.
  const bool tabulated = demand.rule->text.starts_with('|') && demand->commands.empty();
  // The same words in both are likelier a copy whose lead-in went unread.
  if (!reached.strong || mention || tabulated || ban->form == Clause::Form::listing ||
      ban.rule->text == demand.rule->text)
    clash.confidence = std::min(clash.confidence, 0.8);
  // Naming a tool says nothing of whether it is run bare.
  if (has_role(*ban.clause, Role::manner) && !demand->choices.empty() && demand->form == Clause::Form::listing &&
      !has_text(demand.rule->text, "`"))
    clash.confidence *= 0.7;
  // "Only in X" is broken by a rule that names another place.
  if (ban->exclusive && ban->contrast) clash.confidence *= reached.limited ? 0.85 : 0;
  // "`domain/`: no X" says nothing of anything else.
  if (is_about_one_part(ban, demand)) return std::nullopt;
  // "No need to" only lifts a duty.
  if (ban->waived) clash.confidence *= demand->universal ? 0.85 : 0.6;

  const auto stated = [](const Facet& facet) {
    return facet.stated && facet.name != "language" && facet.name != "tier";
  };
  const auto narrowed = extra_facets(demand, ban);
  const auto confined = extra_facets(ban, demand);
  if (reached.limits < 0.5) {
    // The ban is the narrow one. That is a refinement, unless the demand admits of none.
    if (reached.limited || (ban.file == demand.file && !reached.named) || demand->form != Clause::Form::directive ||
        reach(demand, ban).core < 0.85)
      return std::nullopt;
    clash.type = demand->universal ? FindingType::exception_conflict : FindingType::scope_overlap;
    clash.confidence *= 0.8;
    clash.reason = fmt::format("One rule calls for {} in general; the other rules it out in one case.", reached.what);
    return clash;
  }
  if (reached.limits < 1) clash.confidence *= reached.limited ? 0.64 : 0.82;
  if (std::any_of(confined.begin(), confined.end(), [](const Facet& facet) {
        return facet.name == "code" || facet.name == "test level" || facet.name == "stage";
      })) {
    clash.confidence *= demand->universal ? 0.9 : 0.82;
  }
  if (is_in_auxiliary_language(ban, demand) || is_in_auxiliary_language(demand, ban)) clash.confidence *= 0.7;
  if (reached.special || (allows && (reached.limited || !narrowed.empty())) ||
      (demand->exclusive && (reached.limited || allows))) {
    clash.type = FindingType::exception_conflict;
    // "Where possible" has already allowed for exceptions.
    clash.confidence *= ban->hedged ? 0.5 : is_strict(ban->modality) ? 0.85 : 0.6;
    clash.reason =
        fmt::format("One rule rules out {}; the other makes an exception that neither declares.", reached.what);
  } else if (reached.limited || std::any_of(narrowed.begin(), narrowed.end(), stated)) {
    clash.confidence *= is_strict(ban->modality) ? 0.97 : 0.88;
  }
  if (!is_strict(ban->modality)) clash.confidence *= allows ? 0.75 : 0.97;
  return clash;
}

// "Keep X" was read as "do not remove X", which wants X as much as "use X" does.
std::optional<Clash> judge_keeping(const Claim& ban, const Claim& keeping) {
  if (!is_plain_verb(ban->verb) && !is_adding_verb(ban->verb)) return std::nullopt;
  auto clause = *keeping.clause;
  std::tie(clause.verb, clause.rejecting) = std::pair{ban->verb, false};
  auto demand = keeping;
  demand.clause = &clause;
  const auto reached = reach(ban, demand);
  if (reached.core < 0.9 || !reached.strong || reached.limits < 1 || in_same_section(ban, keeping)) return std::nullopt;
  return Clash{&ban, &keeping, FindingType::direct_contradiction, 0.78 * reached.core * shared_setting(ban, keeping),
               fmt::format("One rule forbids {}, and the other keeps it.", reached.what)};
}

// "Remove X" and "add X" are opposites with no negation in either.
std::optional<Clash> judge_removal(const Claim& removal, const Claim& demand) {
  if (!is_plain_verb(demand->verb) && !is_adding_verb(demand->verb)) return std::nullopt;
  auto clause = *removal.clause;
  clause.verb = "use";
  auto ban = removal;
  ban.clause = &clause;
  const auto reached = reach(ban, demand);
  if (reached.core < 0.9 || !reached.named || reached.limits < 1 || in_same_section(removal, demand) ||
      demand->form != Clause::Form::directive)
    return std::nullopt;
  return Clash{&removal, &demand, FindingType::direct_contradiction,
               (reached.exact ? 0.8 : 0.66) * reached.core * shared_setting(removal, demand),
               fmt::format("One rule removes {}; the other calls for it.", reached.what)};
}

}  // namespace

Clashes detect_opposition(const Claims& claims) {
  ActionIndex demands;
  for (const auto& claim : claims) {
    if (claim.demands() || claim->verb == "remove") demands.add(claim);
  }
  Clashes clashes;
  for (const auto& claim : claims) {
    const bool removes = claim.demands() && claim->verb == "remove" && claim->form == Clause::Form::directive;
    if ((!claim.bans() && !removes) || (!claim->quantities.empty() && claim->choices.empty())) continue;
    for (const auto* demand : demands.candidates(claim)) {
      if (!demand->demands() && (removes || !demand->bans())) continue;
      auto clash = removes          ? judge_removal(claim, *demand)
                   : demand->bans() ? judge_keeping(claim, *demand)
                                    : judge_opposition(claim, *demand);
      if (clash) clashes.push_back(std::move(*clash));
    }
  }
  return clashes;
}

}  // namespace rcg::detect
