// Two rules take different options of one decision.

#include <fmt/format.h>

#include <map>
#include <set>

#include "detect/clash.hpp"
#include "detect/context.hpp"
#include "detect/phrases.hpp"
#include "detect/subjects.hpp"
#include "rcg/support/text.hpp"
#include "rcg/vocabulary/word_lists.hpp"

namespace rcg::detect {
namespace {

using Taken = Stance<const Choice*>;
using Rivalry = Choice::Rivalry;

double evidence_of_choice(const Taken& a, const Taken& b) {
  const auto rivalry = a.value->rivalry;
  const int stated = static_cast<int>(a.value->stated) + static_cast<int>(b.value->stated);
  if (stated == 2) return rivalry == Rivalry::sole ? 0.96 : rivalry == Rivalry::usual ? 0.92 : 0.72;
  const bool ordered = (*a.claim)->form != Clause::Form::recipe && (*b.claim)->form != Clause::Form::recipe &&
                       !(*(a.value->stated ? b : a).claim)->commands.empty();
  if (stated == 1) return rivalry == Rivalry::sole ? (ordered ? 0.9 : 0.8) : rivalry == Rivalry::usual ? 0.7 : 0;
  return rivalry == Rivalry::sole ? (a.claim->file != b.claim->file ? 0.8 : 0.68) : 0;
}

// Using the registry, or installing a tool globally or the package manager itself, takes no side.
bool takes_no_side(const Claim& claim, const std::string& rival) {
  return !claim->commands.empty() &&
         std::all_of(claim->commands.begin(), claim->commands.end(), [&](const Command& command) {
           const bool asks_registry =
               command.words.size() > 1 && vocabulary::is_listed(command.words[1], "registry subcommands");
           const bool installs_rival =
               command.words.size() == 3 && command.words[1] == "install" && command.words[2] == rival;
           return asks_registry || installs_rival || contains(command.flags, "-g") ||
                  contains(command.flags, "--global");
         });
}

bool is_special_case(const Claim& claim, const Claim& other) {
  return (claim->modality == Modality::may && (claim->commands.empty() || claim->commands.front().words.size() == 1)) ||
         any_phrase(*claim.clause, [&](const Phrase& phrase) {
           return phrase.role == Role::condition && any_term(phrase, [&](const Term& term) {
                    return is_essential(term) && !mentions(*other.clause, term.key);
                  });
         });
}

bool is_narrowed(const Claim& claim, const Claim& other) {
  const auto extra = extra_facets(claim, other);
  return std::any_of(extra.begin(), extra.end(), [](const Facet& facet) {
    return facet.stated && facet.name != "tier" && facet.name != "language" && facet.value != "unit" &&
           facet.value != "new" && facet.name != "view library";
  });
}

std::optional<Clash> judge_choices(const Taken& a, const Taken& b) {
  const auto& ours = *a.value;
  const auto& theirs = *b.value;
  if (ours.option == theirs.option || takes_no_side(*a.claim, theirs.option) || takes_no_side(*b.claim, ours.option) ||
      contains(ours.alongside, theirs.option) || contains(theirs.alongside, ours.option) ||
      count_shared(ours.alongside, theirs.alongside) > 0) {
    return std::nullopt;
  }
  Clash clash{a.claim, b.claim, FindingType::implicit_contradiction, evidence_of_choice(a, b)};
  clash.reason =
      fmt::format("They choose differently for {}: {} against {}.", ours.decision, ours.option, theirs.option);
  clash.topic =
      fmt::format("{}|{}|{}|{}", ours.decision, ours.option, theirs.option, ours.per_kind ? join(ours.kinds, ",") : "");
  if (ours.per_kind && count_shared(ours.kinds, theirs.kinds) == 0) {
    // "Always write in English" takes in every kind of text, but "use camelCase" is never meant for every name.
    if (!ours.kinds.empty() && !theirs.kinds.empty()) return std::nullopt;
    clash.confidence *= ours.kinds.empty() && theirs.kinds.empty() ? 0.85 : 0.68;
  }
  const auto subjects = compare_subjects(ours.subject, theirs.subject);
  if (subjects == Subjects::different) {
    clash.confidence *= ours.rivalry == Rivalry::sole && !ours.per_kind ? 0.7 : 0.6;
  } else if (subjects == Subjects::related) {
    clash.confidence *= 0.85;
  } else if (subjects != Subjects::same) {
    const auto extra =
        std::max(ours.subject.size(), theirs.subject.size()) - count_shared(ours.subject, theirs.subject);
    clash.confidence *= ours.per_kind ? 0.8 : extra == 1 ? 0.94 : extra == 2 ? 0.9 : 0.84;
    // "A for hard cases" may only add to "B".
    if (ours.rivalry != Rivalry::sole) clash.confidence = std::min(clash.confidence, 0.84);
  } else if (ours.rivalry == Rivalry::loose && !ours.subject.empty()) {
    clash.confidence *= 1.15;
  }
  // Two lists of what a project has are often two parts of it, unless a project can have only one.
  const auto is_inventory = [](const Claim& claim) {
    return claim->form != Clause::Form::directive && has_role(*claim.clause, Role::topic);
  };
  if (ours.rivalry != Rivalry::sole && is_inventory(*a.claim) && is_inventory(*b.claim)) clash.confidence *= 0.9;
  // "A, B or C" is more often a sample of what will do than the whole of it.
  if (ours.rivalry != Rivalry::sole && !(ours.alongside.empty() && theirs.alongside.empty())) clash.confidence *= 0.9;
  // A name alone in a list may be there as an option, or for one corner of the project.
  const auto is_bare_item = [](const Claim& claim) {
    return claim->form == Clause::Form::listing && !has_role(*claim.clause, Role::purpose) &&
           claim.rule->text.find_first_of(":(|") == std::string::npos;
  };
  if (ours.rivalry != Rivalry::sole && (is_bare_item(*a.claim) || is_bare_item(*b.claim)))
    clash.confidence = std::min(clash.confidence, 0.84);
  const bool both_listed = (*a.claim)->form >= Clause::Form::listing && (*b.claim)->form >= Clause::Form::listing;
  if (in_same_section(*a.claim, *b.claim) && (both_listed || subjects != Subjects::same) &&
      (ours.rivalry != Rivalry::sole || !ours.stated || !theirs.stated || subjects != Subjects::same))
    clash.confidence *= 0.6;
  // "A for this" beside "B for that" shares out the work.
  if (ours.rivalry != Rivalry::sole && are_neighbours(*a.claim, *b.claim) &&
      has_role(*a.claim->clause, Role::purpose) && has_role(*b.claim->clause, Role::purpose))
    clash.confidence *= 0.75;
  clash.confidence *=
      shared_setting(*a.claim, *b.claim,
                     subjects == Subjects::same && ((ours.stated && theirs.stated) || ours.rivalry == Rivalry::sole)
                         ? Likeness::same
                         : Likeness::close);
  if (is_in_one_language(*a.claim, *b.claim) || is_in_one_language(*b.claim, *a.claim)) clash.confidence *= 0.86;
  if (is_in_auxiliary_language(*a.claim, *b.claim) || is_in_auxiliary_language(*b.claim, *a.claim)) {
    clash.type = FindingType::scope_overlap;
  } else if (is_special_case(*a.claim, *b.claim) || is_special_case(*b.claim, *a.claim) ||
             is_narrowed(*a.claim, *b.claim) || is_narrowed(*b.claim, *a.claim)) {
    clash.type = FindingType::exception_conflict;
    clash.confidence *= 0.8;
  }
  return clash;
}

}  // namespace

Clashes detect_choices(const Claims& claims) {
  std::vector<Taken> taken;
  std::map<std::string_view, std::set<std::string_view>> options;
  for (const auto& claim : claims) {
    if (!claim.demands()) continue;
    for (const auto& choice : claim->choices) {
      taken.push_back({&claim, &choice});
      options[choice.decision].insert(choice.option);
    }
  }
  Stances<const Choice*> stances;
  for (const auto& stance : taken) {
    const auto& choice = *stance.value;
    Keys rivals;
    for (const auto option : options[choice.decision]) {
      if (option != choice.option) rivals.push_back(fmt::format("{}|{}", choice.decision, option));
    }
    auto subject = choice.subject;
    subject.insert(subject.end(), choice.kinds.begin(), choice.kinds.end());
    stances.add(stance, {choice.decision + "|" + choice.option}, std::move(rivals), std::move(subject));
  }
  Clashes clashes;
  stances.for_each_pair([&](const Taken& a, const Taken& b) {
    auto clash = a.value->option < b.value->option ? judge_choices(a, b) : judge_choices(b, a);
    if (clash) clashes.push_back(std::move(*clash));
  });
  return clashes;
}

}  // namespace rcg::detect
