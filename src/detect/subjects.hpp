#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "detect/claim_index.hpp"

namespace rcg::detect {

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

// Stances, arranged so that each meets only those that it could disagree with.
template <class Value>
class Stances {
 public:
  // It is compared with the stances that have one of `rivals` among their `keys`. `subject` tells it apart in a crowd.
  void add(Stance<Value> stance, const Keys& keys, Keys rivals, Keys subject) {
    index_.add(*stance.claim, keys, subject);
    entries_.push_back({std::move(stance), std::move(rivals), std::move(subject)});
  }

  // Calls `visit` once for each two rivals that come from different rules.
  template <class Visit>
  void for_each_pair(Visit visit) {
    std::vector<std::pair<std::size_t, std::size_t>> pairs;
    for (std::size_t a = 0; a < entries_.size(); ++a) {
      const auto& [stance, rivals, subject] = entries_[a];
      for (const auto b : index_.find(*stance.claim, rivals, subject)) {
        if (stance.claim->rule != entries_[b].stance.claim->rule) pairs.emplace_back(std::minmax(a, b));
      }
    }
    std::sort(pairs.begin(), pairs.end());
    pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
    for (const auto& [a, b] : pairs) visit(entries_[a].stance, entries_[b].stance);
  }

 private:
  struct Entry {
    Stance<Value> stance;
    Keys rivals;
    Keys subject;
  };

  std::vector<Entry> entries_;
  ClaimIndex index_;
};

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

// What a clause names itself, without its verb, labels and headings.
inline Keys own_words(const Clause& clause) {
  return keys_in(clause, [](const Phrase& phrase, const Term&) {
    return phrase.role <= Role::after && phrase.role != Role::manner;
  });
}

}  // namespace rcg::detect
