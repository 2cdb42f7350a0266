#include "explain/meeting.hpp"

#include <fmt/format.h>

#include "rcg/support/text.hpp"

namespace rcg::explain {
namespace {

// Whether `words` say all that the fragment does. Negation is not looked at.
bool is_covered(const Fragment& fragment, const Words& words, const Wording& wording) {
  bool is_any_found = false;
  for (const Word& word : fragment.words) {
    if (!wording.is_telling(word)) continue;
    if (wording.find(word, words) == nullptr) return false;
    is_any_found = true;
  }
  return is_any_found;
}

bool is_denial(const Fragment& fragment) {
  return (fragment.kind == Fragment::Kind::exception) != std::ranges::any_of(fragment.words, &Word::negated);
}

bool have_rival_facets(const Fragment& a, const Fragment& b) {
  const auto facets_of = [](const Fragment& fragment) {
    std::vector<Facet> facets;
    for (const Word& word : fragment.words) std::ranges::copy(word.facets, std::back_inserter(facets));
    return facets;
  };
  const auto ours = facets_of(a);
  const auto theirs = facets_of(b);
  return std::ranges::any_of(ours, [&](const Facet& facet) {
    const auto is_shared = [&](const Facet& other) { return other.name == facet.name && contains(ours, other); };
    return std::ranges::find(theirs, facet.name, &Facet::name) != theirs.end() &&
           std::ranges::none_of(theirs, is_shared);
  });
}

// "If the tests pass" against "if the tests fail".
bool differ_by_opposites(Fragment a, const Fragment& b, const Wording& wording) {
  const auto opposed =
      std::erase_if(a.words, [&](const Word& word) { return wording.find_opposite(word, b.words) != nullptr; });
  const auto is_telling = [&](const Word& word) { return wording.is_telling(word); };
  return opposed > 0 && (std::ranges::none_of(a.words, is_telling) || is_covered(a, b.words, wording));
}

bool exclude_each_other(const Limit& a, const Limit& b, const Wording& wording) {
  const Fragment& ours = a.fragment;
  const Fragment& theirs = b.fragment;
  if (ours.kind == Fragment::Kind::main || theirs.kind == Fragment::Kind::main) return false;
  if (a.fit == Fit::met && b.fit == Fit::met) return false;
  if (is_denial(ours) != is_denial(theirs))
    return is_denial(ours) ? is_covered(ours, theirs.words, wording) : is_covered(theirs, ours.words, wording);
  const bool are_conditions = a.fit == Fit::unknown && b.fit == Fit::unknown;
  return !is_denial(ours) && are_conditions &&
         (have_rival_facets(ours, theirs) || differ_by_opposites(ours, theirs, wording));
}

void remove_limit(const Words& words, Clause& clause) {
  const auto is_of_limit = [&](const std::string& key) {
    return std::ranges::any_of(words, [&](const Word& word) { return contains(word.senses, key); });
  };
  std::erase_if(clause.phrases, [&](const Phrase& phrase) {
    const bool can_limit = phrase.role >= Phrase::Role::place && phrase.role != Phrase::Role::manner &&
                           phrase.role != Phrase::Role::exception;
    return can_limit && std::ranges::all_of(phrase.terms, is_of_limit, &Term::key);
  });
  std::erase_if(clause.facets, [&](const Facet& facet) {
    return std::ranges::any_of(words, [&](const Word& word) {
      return contains(word.facets, Facet{facet.name, facet.value});
    });
  });
  for (Choice& choice : clause.choices) std::erase_if(choice.subject, is_of_limit);
  for (Quantity& quantity : clause.quantities) std::erase_if(quantity.subject, is_of_limit);
}

}  // namespace

void settle_shared_limits(Placed& placed, const Placed& other, const Wording& wording) {
  Words words = wording.reader().words(other.rule->text);
  for (const Limit& limit : other.limits) std::ranges::copy(limit.fragment.words, std::back_inserter(words));
  for (Limit& limit : placed.limits) {
    const bool is_open = limit.fit == Fit::unknown || limit.fit == Fit::unlikely;
    if (is_open && is_covered(limit.fragment, words, wording)) limit.fit = Fit::assumed;
  }
}

std::string why_exclusive(const Placed& a, const Clause& clause_a, const Placed& b, const Clause& clause_b,
                          const Wording& wording) {
  for (const Limit& ours : a.limits) {
    for (const Limit& theirs : b.limits) {
      if (ours.binds(clause_a) && theirs.binds(clause_b) && exclude_each_other(ours, theirs, wording))
        return fmt::format(R"("{}" and "{}" exclude each other.)", ours.fragment.text, theirs.fragment.text);
    }
  }
  return "";
}

Statement without_conditions(const Placed& placed) {
  Statement rule = *placed.rule;
  for (const Limit& limit : placed.limits) {
    const Fragment& fragment = limit.fragment;
    if (limit.fit == Fit::assumed || fragment.kind >= Fragment::Kind::sequence) continue;
    for (Clause& clause : rule.clauses) remove_limit(fragment.words, clause);
  }
  return rule;
}

}  // namespace rcg::explain
