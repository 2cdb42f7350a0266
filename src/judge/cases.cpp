#include "judge/cases.hpp"

#include <fmt/format.h>

#include <utility>

#include "judge/facets.hpp"
#include "rcg/support/text.hpp"
#include "rcg/vocabulary/word_lists.hpp"

namespace rcg::judge {
namespace {

using Role = Phrase::Role;

bool has_key(const Phrase& phrase, const std::string& key) {
  return std::ranges::find(phrase.terms, key, &Term::key) != phrase.terms.end() || contains(phrase.implied, key);
}

// Whether the word occurs in the statement, in what stands above it, or in its file's path.
bool mentions(const Case& place, const Term& term) {
  const std::string key = ascii_lower(term.key);
  const auto is_above = [&](const Phrase* limit) {
    return limit->role != Role::exception && has_key(*limit, term.key);
  };
  // What a sentence rejects is not where its order holds.
  const auto rejects_it = [&](const Claim& claim) {
    const Act* act = claim.as<Act>();
    return &claim != place.claim && claim.bans() && act != nullptr &&
           std::ranges::any_of(act->objects, [&](const Phrase& thing) { return has_key(thing, term.key); });
  };
  return (std::ranges::binary_search(place.statement.keys, key) &&
          std::ranges::none_of(place.statement.claims, rejects_it)) ||
         std::ranges::any_of(place.limits, is_above) || (place.claim != nullptr && contains(place.claim->cues, key)) ||
         (term.shape >= Term::Shape::code && has_text(place.statement.text, term.key)) ||
         (key.size() > 3 && has_text(ascii_lower(place.statement.place.file), key));
}

bool is_of_time(const Phrase& limit) { return limit.role == Role::before || limit.role == Role::after; }

// The most telling shape among the limit's words that the other statement knows nothing of; light if there is none.
Term::Shape shape_beyond(const Phrase& limit, const Case& own, const Case& other) {
  const bool is_above = limit.role >= Role::lead_in;
  auto shape = Term::Shape::light;
  std::ptrdiff_t missing = 0;
  bool is_any_met = false;
  for (const Term& term : limit.terms) {
    if (!term.is_telling() || (!is_above && own.claim != nullptr && contains(own.claim->cues, term.key))) continue;
    const bool is_met = mentions(other, term);
    // A heading that names what both speak of is their subject.
    if (is_met && is_above && term.key.size() > 2 && limit.facets.size() < 2 &&
        std::ranges::binary_search(own.statement.keys, term.key) &&
        std::ranges::binary_search(other.statement.keys, term.key))
      return Term::Shape::light;
    is_any_met |= is_met;
    missing += is_met ? 0 : 1;
    if (!is_met) shape = std::max(shape, term.shape);
  }
  // "TypeScript" and "TS files" meet in their facet.
  const auto met_facets =
      std::ranges::count_if(limit.facets, [&](const Facet& facet) { return contains(other.facets, facet); });
  if (missing <= met_facets || (limit.is_list && !is_above && (is_any_met || met_facets > 0)))
    shape = Term::Shape::light;
  if (shape != Term::Shape::light || limit.role >= Role::label) return shape;

  // "Before pushing", "without a router" and "to it" narrow by more than their words.
  const auto is_alike = [&](const Phrase* theirs) {
    return theirs->role == limit.role && theirs->is_negated == limit.is_negated;
  };
  const bool is_other_timed = std::ranges::any_of(
      other.limits, [](const Phrase* theirs) { return is_of_time(*theirs) || theirs->role == Role::when; });
  const bool is_other_silent =
      !std::ranges::all_of(limit.terms, [&](const Term& term) { return mentions(other, term); });
  if (((is_of_time(limit) && (is_other_timed || is_other_silent)) || limit.is_negated) &&
      std::ranges::none_of(other.limits, is_alike))
    return Term::Shape::word;
  if (vocabulary::is_listed(opening_word(limit), "opening a relative clause") &&
      !has_text(other.statement.text, limit.text) && limit.terms.size() > 1)
    return Term::Shape::word;
  // Each names a place of its own: "never store it in the repository", "store it in the vault".
  const bool has_own_place =
      std::ranges::any_of(other.limits, [](const Phrase* theirs) { return theirs->role == Role::place; }) &&
      own.claim != nullptr && own.claim->as<Act>() != nullptr && own.claim->as<Act>()->verb == "put";
  const auto is_vague = [&](const Term& term) {
    return (has_own_place || !vocabulary::is_listed(term.key, "everywhere")) && !mentions(other, term);
  };
  const bool is_act = own.claim != nullptr && own.claim->as<Act>() != nullptr;
  return is_act && (limit.role == Role::place || limit.role == Role::purpose) && !limit.is_telling() &&
                 std::ranges::any_of(limit.terms, is_vague)
             ? Term::Shape::word
             : shape;
}

bool say_the_same(const Phrase& a, const Phrase& b) {
  return a.is_telling() &&
         std::ranges::all_of(a.terms, [&](const Term& term) { return !term.is_telling() || has_key(b, term.key); });
}

bool exclude_each_other(const Phrase& a, const Phrase& b) {
  if (a.role == Role::exception || b.role == Role::exception) return false;
  const bool is_one_matter = say_the_same(a, b) || say_the_same(b, a);
  if (a.is_negated != b.is_negated) return is_one_matter;
  if (std::minmax(a.role, b.role) == std::minmax(Role::before, Role::after)) return is_one_matter;
  const std::string facet = rival_facet(a.facets, b.facets);
  const auto is_condition = [](const Phrase& limit) {
    return limit.role == Role::when || limit.role == Role::condition;
  };
  return is_condition(a) && is_condition(b) && !a.is_negated && !facet.empty() && facet != "task";
}

// Whether one of a claim's exceptions names something that the other is about.
bool excepts(const Case& general, const Case& other) {
  return std::ranges::any_of(general.limits, [&](const Phrase* limit) {
    return limit->role == Role::exception &&
           (std::ranges::find_first_of(limit->facets, other.facets) != limit->facets.end() ||
            std::ranges::any_of(limit->terms, [&](const Term& term) {
              const Act* act = general.claim->as<Act>();
              const bool is_the_thing = act != nullptr && std::ranges::any_of(act->objects, [&](const Phrase& thing) {
                                          return has_key(thing, term.key);
                                        });
              return term.is_telling() && !is_the_thing && mentions(other, term);
            }));
  });
}

// "Debug builds" and "Release builds" are cases of one scheme, though their words are common.
bool are_parallel(const Phrase& a, const Phrase& b) {
  return a.terms.size() > 1 && a.terms.size() == b.terms.size() && a.terms != b.terms &&
         (std::equal(a.terms.begin() + 1, a.terms.end(), b.terms.begin() + 1) ||
          std::equal(a.terms.begin(), a.terms.end() - 1, b.terms.begin()));
}

}  // namespace

std::string opening_word(const Phrase& limit) { return ascii_lower(limit.text.substr(0, limit.text.find(' '))); }

Case::Case(const Statement& whole, const Claim* part, const std::vector<Facet>& of_file)
    : statement(whole), claim(part), limits(limits_of(whole, part)) {
  if (!whole.declared->controls.empty()) return;
  if (part != nullptr) facets = part->facets;
  std::for_each(whole.context->rbegin(), whole.context->rend(), [&](const Phrase& heading) {
    if (!heading.is_negated) add_missing(facets, heading.facets);
  });
  add_missing(facets, of_file);
}

std::string why_exclusive(const Case& a, const Case& b, const Situation& situation) {
  for (const Case* each : {&a, &b}) {
    for (const Phrase* limit : each->limits) {
      if (fit_of(*limit, each->claim, situation) != Fit::excluded) continue;
      return fmt::format(R"("{}" {} this work.)", limit->text,
                         limit->role == Role::exception ? "takes in" : "does not hold for");
    }
  }
  if (const std::string facet = rival_facet(a.facets, b.facets); !facet.empty())
    return fmt::format("They differ in {}.", facet);
  for (const Phrase* ours : a.limits) {
    for (const Phrase* theirs : b.limits) {
      if (exclude_each_other(*ours, *theirs))
        return fmt::format(R"("{}" and "{}" exclude each other.)", ours->text, theirs->text);
    }
  }
  return excepts(a, b) || excepts(b, a) ? "One makes an exception for the other's case." : "";
}

bool have_like_limits(const Case& a, const Case& b, Role least, const Situation& situation) {
  const auto limits_from = [&](const Case& each) {
    std::vector<std::vector<Term>> limits;
    for (const Phrase* limit : each.limits) {
      if (fit_of(*limit, each.claim, situation) == Fit::met) continue;
      if (limit->role >= least && limit->role <= Role::lead_in &&
          (limit->is_telling() || limit->role == Role::label || limit->role == Role::purpose))
        limits.push_back(limit->terms);
    }
    return limits;
  };
  return limits_from(a) == limits_from(b);
}

Narrowing narrowing_of(const Case& narrower, const Case& other, const Situation& situation) {
  Narrowing narrowing;
  const bool are_two_guides =
      narrower.statement.scope->activation == Activation::glob && other.statement.scope->activation == Activation::glob;
  for (const Phrase* limit : narrower.limits) {
    // The title of a file that is always loaded mostly names the project.
    if (limit->role == Role::exception ||
        (limit->role == Role::title && narrower.statement.scope->activation < Activation::model && !are_two_guides))
      continue;
    const Term::Shape shape = shape_beyond(*limit, narrower, other);
    const Fit fit = shape == Term::Shape::light ? Fit::met : fit_of(*limit, narrower.claim, situation);
    if (fit == Fit::met) continue;
    const bool names_a_part =
        limit->role == Role::lead_in &&
        std::cmp_less_equal(std::ranges::count_if(limit->terms, &Term::is_telling), limit->facets.size());
    // A label of plain words is a small heading.
    const bool is_plain_label = limit->role == Role::label && shape == Term::Shape::word && limit->facets.empty() &&
                                (narrower.claim == nullptr || narrower.claim->facets.empty());
    (shape == Term::Shape::topic                                      ? narrowing.topic
     : limit->role >= Role::heading || names_a_part || is_plain_label ? narrowing.heading
                                                                      : narrowing.limit) = limit;
    if (fit == Fit::open) narrowing.condition = limit;
  }
  const auto& ours = narrower.statement.context;
  const auto& theirs = other.statement.context;
  if (!ours.empty() && !theirs.empty() && ours.back().role == Role::heading && ours.back().is_telling() &&
      theirs.back().is_telling() && are_parallel(ours.back(), theirs.back()))
    narrowing.heading = &ours.back();
  return narrowing;
}

}  // namespace rcg::judge
