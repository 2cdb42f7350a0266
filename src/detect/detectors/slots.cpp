// Two rules fill one open slot differently: where a thing goes, what to use for a job, what a setting is.

#include <fmt/format.h>

#include "detect/clash.hpp"
#include "detect/context.hpp"
#include "detect/subjects.hpp"
#include "rcg/support/text.hpp"

namespace rcg::detect {
namespace {

struct Filling {
  Keys subject;
  Keys values;
  std::string text;
};
using Filled = Stance<Filling>;

bool is_literal(const Term& term) { return term.shape >= Shape::code; }

std::string text_of_values(const Clause& clause, const Keys& values) {
  std::vector<std::string> texts;
  for (const auto& phrase : clause.phrases) {
    const auto is_value = [&](const Term& term) { return contains(values, term.key); };
    if (phrase.role <= Role::purpose && std::any_of(phrase.terms.begin(), phrase.terms.end(), is_value))
      texts.push_back(phrase.text);
  }
  return join(texts, " or ");
}

// "Plans go in `docs/plans/`"
std::optional<Filling> read_location(const Clause& clause) {
  if (!is_adding_verb(clause.verb) && !clause.verb.empty() && clause.verb != "split" && clause.verb != "move")
    return std::nullopt;
  Filling filling;
  filling.values = keys_in(clause, [](const Phrase& phrase, const Term& term) {
    return phrase.role == Role::place && term.shape == Shape::path;
  });
  filling.subject = keys_in(clause, [](const Phrase& phrase, const Term& term) {
    return phrase.role <= Role::object || (phrase.role == Role::purpose && !is_literal(term));
  });
  if (filling.subject.empty())
    filling.subject = keys_in(clause, [](const Phrase& phrase, const Term&) { return phrase.role == Role::label; });
  if (filling.values.empty() || filling.subject.empty()) return std::nullopt;
  filling.text = text_of_values(clause, filling.values);
  return filling;
}

// "Use `X` for dates", "Base branch: `X`": every word is the same but the code.
std::optional<Filling> read_open_slot(const Clause& clause) {
  if (!clause.choices.empty() || !clause.commands.empty() || clause.form == Clause::Form::recipe) return std::nullopt;
  Filling filling;
  filling.values = keys_in(clause, [](const Phrase& phrase, const Term& term) {
    return is_literal(term) &&
           (phrase.role == Role::object || phrase.role == Role::means || phrase.role == Role::place);
  });
  filling.subject = keys_in(clause, [](const Phrase& phrase, const Term& term) {
    return (phrase.role <= Role::after &&
            (!is_literal(term) || phrase.role == Role::subject || phrase.role > Role::place)) ||
           phrase.role == Role::label;
  });
  if (filling.values.empty() || filling.subject.empty()) return std::nullopt;
  if (!is_plain_verb(clause.verb)) filling.subject.push_back(clause.verb);
  filling.text = text_of_values(clause, filling.values);
  return filling;
}

// One folder inside the other is a refinement.
bool overlap(const Keys& a, const Keys& b) {
  return std::any_of(a.begin(), a.end(), [&](const std::string& ours) {
    return std::any_of(b.begin(), b.end(), [&](const std::string& theirs) {
      return has_text("/" + ours + "/", "/" + theirs + "/") || has_text("/" + theirs + "/", "/" + ours + "/");
    });
  });
}

void report(const Filled& a, const Filled& b, double confidence, std::string_view slot, Clashes& clashes) {
  if (overlap(a.value.values, b.value.values) ||
      (are_neighbours(*a.claim, *b.claim) && (*a.claim)->form != Clause::Form::directive))
    return;
  if (!extra_facets(*a.claim, *b.claim).empty() && !extra_facets(*b.claim, *a.claim).empty()) confidence *= 0.85;
  if (in_same_section(*a.claim, *b.claim)) confidence *= 0.85;
  clashes.push_back({a.claim, b.claim, FindingType::implicit_contradiction,
                     confidence * shared_setting(*a.claim, *b.claim),
                     fmt::format("They name different {}: {} against {}.", slot, a.value.text, b.value.text)});
}

bool is_firm(const Claim& claim) { return claim->universal || claim->exclusive; }

}  // namespace

Clashes detect_slots(const Claims& claims) {
  StancesByKey<Filling> locations;
  StancesByKey<Filling> slots;
  StancesByKey<Filling> settings;
  for (const auto& claim : claims) {
    if (!claim.demands() || claim->modality == Modality::may) continue;
    if (const auto location = read_location(*claim.clause)) {
      locations[join(location->subject, " ")].push_back({&claim, *location});
    } else if (const auto slot = read_open_slot(*claim.clause)) {
      slots[join(slot->subject, " ")].push_back({&claim, *slot});
    }
    for (const auto& [name, value] : claim->assignments)
      settings[name].push_back({&claim, {{}, {value}, fmt::format("`{} = {}`", name, value)}});
  }
  Clashes clashes;
  for_each_pair(locations, [&](const Filled& a, const Filled& b) {
    report(a, b, (*a.claim)->verb == "put" && (*b.claim)->verb == "put" ? 0.87 : 0.66, "places for the same thing",
           clashes);
  });
  for_each_pair(slots, [&](const Filled& a, const Filled& b) {
    const bool listed = (*a.claim)->form == Clause::Form::listing && (*b.claim)->form == Clause::Form::listing;
    const bool firm = is_firm(*a.claim) || is_firm(*b.claim);
    report(a, b, (a.value.subject.size() > 1 ? 0.72 : 0.62) * (firm ? 1.12 : 1) * (listed ? 0.85 : 1),
           "things for the same job", clashes);
  });
  for_each_pair(settings, [&](const Filled& a, const Filled& b) {
    report(a, b, in_same_section(*a.claim, *b.claim) ? 0 : 0.7, "values for one setting", clashes);
  });
  return clashes;
}

}  // namespace rcg::detect
