#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "detect/claim.hpp"

// Ways to look at a clause's phrases.
namespace rcg::detect {

template <class Test>
bool any_phrase(const Clause& clause, Test test) {
  return std::any_of(clause.phrases.begin(), clause.phrases.end(), test);
}

template <class Test>
bool any_term(const Phrase& phrase, Test test) {
  return std::any_of(phrase.terms.begin(), phrase.terms.end(), test);
}

inline bool has_role(const Clause& clause, Role role) {
  return any_phrase(clause, [&](const Phrase& phrase) { return phrase.role == role; });
}

// A phrase and its alternatives.
using Group = std::span<const Phrase>;

// A clause's groups that say something, less its manner, exceptions and headings.
struct Groups {
  explicit Groups(const Clause& clause);

  // What the clause is about: its object, or failing that the "with …" or "to …" of a bare verb. May be empty.
  Group key;
  std::vector<Group> others;
};

// Code is surer than the words around it, so it is the head if there is any. Null if every term is light.
const Term* head_of(const Phrase& phrase);

// How surely the phrase holds the term, from 0 to 1.
double find_in(const Term& term, const Phrase& phrase);

// A light word that narrows nothing: "in this project", "new".
bool means_everywhere(const Term& term);

}  // namespace rcg::detect
