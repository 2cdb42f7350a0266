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

// What the headings and labels around a claim name that the other rule knows nothing of, the least confining first.
enum class Framing { none, aspect, part, label };

Framing framing_apart(const Claim& claim, const Claim& other) {
  auto framing = Framing::none;
  for (const auto& phrase : claim->phrases) {
    for (const auto& term : phrase.terms) {
      if (phrase.role < Role::label || mentions(*other.clause, term.key)) continue;
      if (phrase.role == Role::topic) {
        framing = std::max(framing, is_essential(term) ? Framing::part : Framing::aspect);
      } else if (is_essential(term)) {
        framing = Framing::label;
      }
    }
  }
  return framing;
}

// "Billing service" and "Search service", or "Tests pass" and "No tests pass", are cases of one scheme.
bool under_parallel_headings(const Claim& a, const Claim& b) {
  const auto cut = [](std::string_view section) {
    const auto last = section.rfind(" > ");
    return std::pair{section.substr(0, last == std::string_view::npos ? 0 : last),
                     split_words(section.substr(last == std::string_view::npos ? 0 : last + 3))};
  };
  const auto [our_parent, ours] = cut(a.rule->section);
  const auto [their_parent, theirs] = cut(b.rule->section);
  return a.file == b.file && our_parent == their_parent && ours != theirs && ours.size() > 1 && theirs.size() > 1 &&
         ours.back() == theirs.back();
}

// Within one file or under one heading, sections are more often parallel cases.
double apart_factor(const Claim& a, const Claim& b, Framing framing, Likeness likeness) {
  const bool parallel = share_file_or_heading(a, b);
  const bool aspects = framing == Framing::aspect;
  switch (likeness) {
    case Likeness::same:
      if (parallel) return aspects ? 0.87 : 0.8;
      // Only two outright orders are sure to reach past their headings, and only past those that name no part.
      if (!aspects) return 0.86;
      return a->form == Clause::Form::directive && b->form == Clause::Form::directive ? 0.95 : 0.87;
    case Likeness::close:
      return aspects ? (parallel ? 0.84 : 0.87) : parallel ? 0.74 : 0.84;
    case Likeness::loose:
      break;
  }
  return aspects ? (parallel ? 0.76 : 0.87) : parallel ? 0.6 : 0.74;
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
           return phrase.role == Role::topic && contains(b->phrases, phrase);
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
  const auto ours = framing_apart(a, b);
  const auto theirs = framing_apart(b, a);
  const auto [weaker, stronger] = std::minmax(ours, theirs);
  double factor = 1;
  if (weaker != Framing::none)
    factor = apart_factor(a, b, weaker == Framing::label ? weaker : std::min(stronger, Framing::part), likeness);
  if (stronger >= Framing::part && under_parallel_headings(a, b)) factor *= 0.8;
  // Items of one list that have labels are each about their own case.
  if (stronger == Framing::label && are_neighbours(a, b)) factor *= weaker == Framing::label ? 0.8 : 0.86;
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
