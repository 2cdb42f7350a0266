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

// Whether the claim stands under a heading or label with a word that the other rule knows nothing of.
bool is_framed_apart(const Claim& claim, const Claim& other) {
  return any_phrase(*claim.clause, [&](const Phrase& phrase) {
    return phrase.role >= Role::label &&
           any_term(phrase, [&](const Term& term) { return is_essential(term) && !mentions(*other.clause, term.key); });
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

bool share_file_or_heading(const Claim& a, const Claim& b) {
  return a.file == b.file || any_phrase(*a.clause, [&](const Phrase& phrase) {
           return phrase.role == Role::topic && has_essential(phrase) && contains(b->phrases, phrase);
         });
}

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
    const bool parallel = share_file_or_heading(a, b);
    switch (likeness) {
      case Likeness::same:
        // Only two outright orders are sure to reach past their headings.
        factor *= parallel                                                                   ? 0.8
                  : a->form == Clause::Form::directive && b->form == Clause::Form::directive ? 0.95
                                                                                             : 0.87;
        break;
      case Likeness::close:
        factor *= parallel ? 0.74 : 0.84;
        break;
      case Likeness::loose:
        factor *= parallel ? 0.6 : 0.74;
        break;
    }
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
