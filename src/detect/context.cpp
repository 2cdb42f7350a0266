#include "detect/context.hpp"

#include <cstdlib>

#include "rcg/support/text.hpp"
#include "rcg/vocabulary/tables.hpp"

namespace rcg::detect {
namespace {

bool phrase_mentions(const Phrase& phrase, std::string_view key) {
  return contains(phrase.implied, key) ||
         std::any_of(phrase.terms.begin(), phrase.terms.end(), [&](const Term& term) { return term.key == key; });
}

// Whether the claim stands under a heading or label that the other has no word of.
bool is_framed_apart(const Claim& claim, const Claim& other) {
  const Phrase* nearest = nullptr;
  for (const auto& phrase : claim->phrases) {
    if (phrase.role < Role::label || !has_essential(phrase)) continue;
    nearest = &phrase;
    for (const auto& term : phrase.terms) {
      if (is_essential(term) && mentions(*other.clause, term.key)) return false;
    }
  }
  return nearest != nullptr;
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

double shared_setting(const Claim& a, const Claim& b) {
  double factor = 1;
  if (!in_same_section(a, b) && is_framed_apart(a, b) && is_framed_apart(b, a)) factor *= 0.87;
  // Files that are loaded for a task may each describe a task of their own.
  if (a.file != b.file && is_on_demand(a) && is_on_demand(b)) factor *= 0.9;
  return factor;
}

bool excepts(const Claim& claim, const Claim& other) {
  for (const auto& phrase : claim->phrases) {
    if (phrase.role != Role::exception) continue;
    for (const auto& term : phrase.terms) {
      if (is_essential(term) && !mentions(*claim.clause, term.key) && mentions(*other.clause, term.key)) return true;
    }
  }
  return false;
}

}  // namespace rcg::detect
