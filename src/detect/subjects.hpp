#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "detect/claim.hpp"

namespace rcg::detect {

using Keys = std::vector<std::string>;

// How the things that two claims speak of compare.
enum class Subjects { same, first_narrower, second_narrower, related, different };

inline std::size_t count_shared(const Keys& a, const Keys& b) {
  return static_cast<std::size_t>(std::count_if(
      a.begin(), a.end(), [&](const std::string& key) { return std::find(b.begin(), b.end(), key) != b.end(); }));
}

inline Subjects compare_subjects(const Keys& a, const Keys& b) {
  const auto shared = count_shared(a, b);
  if (shared == b.size()) return shared == a.size() ? Subjects::same : Subjects::first_narrower;
  if (shared == a.size()) return Subjects::second_narrower;
  return shared > 0 ? Subjects::related : Subjects::different;
}

// What a claim says about one thing, for comparison with the other claims about that thing.
template <class Value>
struct Stance {
  const Claim* claim;
  Value value;
};

template <class Value>
using StancesByKey = std::map<std::string, std::vector<Stance<Value>>>;

// Calls `visit` for each two stances under one key that come from different rules.
template <class Value, class Visit>
void for_each_pair(const StancesByKey<Value>& stances, Visit visit) {
  for (const auto& [key, group] : stances) {
    for (auto a = group.begin(); a != group.end(); ++a) {
      for (auto b = a + 1; b != group.end(); ++b) {
        if (a->claim->rule != b->claim->rule) visit(*a, *b);
      }
    }
  }
}

// The keys of a clause's essential terms in the roles that pass.
template <class Test>
Keys keys_in(const Clause& clause, Test test) {
  Keys keys;
  for (const auto& phrase : clause.phrases) {
    for (const auto& term : phrase.terms) {
      if (is_essential(term) && test(phrase, term)) keys.push_back(term.key);
    }
  }
  std::sort(keys.begin(), keys.end());
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  return keys;
}

}  // namespace rcg::detect
