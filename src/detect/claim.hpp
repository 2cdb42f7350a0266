#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "rcg/model/snapshot.hpp"

namespace rcg::detect {

using Role = Phrase::Role;
using Shape = Term::Shape;

// A clause in its place in the corpus.
struct Claim {
  const Clause* clause = nullptr;
  const Statement* rule = nullptr;
  const RuleFile* file = nullptr;
  std::size_t rule_index = 0;
  std::size_t file_index = 0;
  std::vector<Facet> facets;  // the clause's own, then what its file's globs and name add
  std::string_view folder;    // the deepest that holds all of its scope, with its last slash

  const Clause* operator->() const { return clause; }
  bool bans() const { return forbids(clause->modality); }
  // An ask-first rule neither demands nor bans its action.
  bool demands() const { return !bans() && clause->gate != Clause::Gate::ask_first && clause->rankings.empty(); }
};

using Claims = std::vector<Claim>;

Claims collect_claims(const Corpus& corpus);

inline bool is_essential(const Term& term) { return term.shape != Shape::light; }
inline bool has_essential(const Phrase& phrase) {
  return std::any_of(phrase.terms.begin(), phrase.terms.end(), is_essential);
}

// Roles that narrow where or when a clause holds.
inline bool is_limit(Role role) { return role <= Role::after && role != Role::object && role != Role::manner; }

// Verbs that say no more than "X is to be there".
inline bool is_plain_verb(std::string_view verb) {
  return verb.empty() || verb == "use" || verb == "have" || verb == "run";
}
inline bool is_adding_verb(std::string_view verb) { return verb == "add" || verb == "create" || verb == "put"; }

}  // namespace rcg::detect
