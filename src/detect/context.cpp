#include "detect/context.hpp"

#include "detect/phrases.hpp"

#include <cstdlib>

#include "rcg/support/text.hpp"
#include "rcg/vocabulary/tables.hpp"

namespace rcg::detect {
namespace {

bool phrase_mentions(const Phrase& phrase, std::string_view key) {
  return contains(phrase.implied, key) || any_term(phrase, [&](const Term& term) { return term.key == key; });
}

bool speaks_of(const Claim& claim, std::string_view key) {
  return claim->verb == key || any_phrase(*claim.clause, [&](const Phrase& phrase) {
           return phrase.role < Role::exception && phrase_mentions(phrase, key);
         });
}

// Whether the claim stands under a heading or label that the other knows nothing of. A heading that the other rule
// itself speaks of is their common subject, and one that both stand under tells nothing.
bool is_framed_apart(const Claim& claim, const Claim& other) {
  bool apart = false;
  for (const auto& phrase : claim->phrases) {
    for (const auto& term : phrase.terms) {
      if (phrase.role < Role::label || !is_essential(term)) continue;
      const bool spoken_of = speaks_of(other, term.key);
      // A heading that only repeats the thing in dispute does not bring the two together.
      if (spoken_of && !contains(other->phrases, phrase) && !speaks_of(claim, term.key)) return false;
      apart |= !mentions(*other.clause, term.key);
    }
  }
  return apart;
}

bool share_a_heading(const Claim& a, const Claim& b) {
  return any_phrase(*a.clause, [&](const Phrase& phrase) {
    return phrase.role == Role::topic && has_essential(phrase) && contains(b->phrases, phrase);
  });
}

bool is_on_demand(const Claim& claim) { return claim.rule->scope.activation >= Activation::model; }

}  // namespace

bool are_disjoint(const Claim& a, const Claim& b) {
  return std::any_of(a.facets.begin(), a.facets.end(), [&](const Facet& facet) {
    bool named = false;
    for (const auto& theirs : b.facets) {
      if (theirs.name != facet.name) continue;
      named = true;
      const auto same = [&](const Facet& ours) { return ours.name == theirs.name && ours.value == theirs.value; };
      if (std::any_of(a.facets.begin(), a.facets.end(), same)) return false;
    }
    return named;
  });
}

std::vector<Facet> extra_facets(const Claim& claim, const Claim& other) {
  std::vector<Facet> extra;
  std::copy_if(claim.facets.begin(), claim.facets.end(), std::back_inserter(extra), [&](const Facet& facet) {
    return std::none_of(other.facets.begin(), other.facets.end(),
                        [&](const Facet& theirs) { return theirs.name == facet.name; });
  });
  return extra;
}

bool is_in_auxiliary_language(const Claim& claim, const Claim& other) {
  static const auto auxiliary = vocabulary::table("facets")["traits"].items("auxiliary");
  auto languages = extra_facets(claim, other);
  std::erase_if(languages, [](const Facet& facet) { return facet.name != "language"; });
  return !languages.empty() && std::all_of(languages.begin(), languages.end(),
                                           [](const Facet& facet) { return contains(auxiliary, facet.value); });
}

bool is_in_one_language(const Claim& claim, const Claim& other) {
  const auto extra = extra_facets(claim, other);
  const bool confined = claim.rule->scope.activation == Activation::glob;
  return !other->universal && std::any_of(extra.begin(), extra.end(), [&](const Facet& facet) {
    return facet.name == "language" && (facet.stated || confined);
  });
}

bool in_same_section(const Claim& a, const Claim& b) { return a.file == b.file && a.rule->section == b.rule->section; }

bool are_neighbours(const Claim& a, const Claim& b) {
  return in_same_section(a, b) && std::abs(a.rule->place.line - b.rule->place.line) <= 6;
}

bool mentions(const Clause& clause, std::string_view key) {
  return clause.verb == key || contains(clause.broader_verbs, key) ||
         std::any_of(clause.phrases.begin(), clause.phrases.end(), [&](const Phrase& phrase) {
           return phrase.role != Role::exception && phrase_mentions(phrase, key);
         });
}

double shared_setting(const Claim& a, const Claim& b, Likeness likeness) {
  double factor = 1;
  if (is_framed_apart(a, b) && is_framed_apart(b, a)) {
    // Within one file or under one heading, sections are more often parallel cases.
    const bool parallel = a.file == b.file || share_a_heading(a, b);
    factor *= likeness == Likeness::close ? (parallel ? 0.8 : 0.95) : (parallel ? 0.64 : 0.8);
  }
  // Files that are loaded for a task may each describe a task of their own.
  if (a.file != b.file && is_on_demand(a) && is_on_demand(b)) factor *= 0.9;
  return factor;
}

bool excepts(const Claim& claim, const Claim& other) {
  for (const auto& phrase : claim->phrases) {
    if (phrase.role != Role::exception) continue;
    for (const auto& term : phrase.terms) {
      if (is_essential(term) && !mentions(*claim.clause, term.key) &&
          (std::any_of(other.rule->clauses.begin(), other.rule->clauses.end(),
                       [&](const Clause& clause) { return mentions(clause, term.key); }) ||
           std::any_of(other.facets.begin(), other.facets.end(),
                       [&](const Facet& facet) { return facet.value == term.key; })))
        return true;
    }
  }
  return false;
}

}  // namespace rcg::detect
