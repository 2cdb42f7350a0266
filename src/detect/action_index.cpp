#include "detect/action_index.hpp"

#include "detect/phrases.hpp"

namespace rcg::detect {

void ActionIndex::add(const Claim& claim) {
  const auto post = [&](std::string_view key) {
    auto& claims = by_key_[key];
    if (claims.empty() || claims.back() != &claim) claims.push_back(&claim);
  };
  if (!is_plain_verb(claim->verb)) post(claim->verb);
  for (const auto& verb : claim->broader_verbs) post(verb);
  for (const auto& phrase : claim->phrases) {
    if (phrase.role == Role::topic) continue;
    for (const auto& term : phrase.terms) post(term.key);
    for (const auto& key : phrase.implied) post(key);
  }
}

std::vector<const Claim*> ActionIndex::candidates(const Claim& restriction) const {
  std::vector<const Claim*> found;
  const auto gather = [&](std::string_view key) {
    if (const auto entry = by_key_.find(key); entry != by_key_.end())
      found.insert(found.end(), entry->second.begin(), entry->second.end());
  };
  const auto key = Groups(*restriction.clause).key;
  if (key.empty() || !restriction->commands.empty()) gather(restriction->verb);
  for (const auto& phrase : key) {
    if (const auto* head = head_of(phrase)) gather(head->key);
  }
  std::sort(found.begin(), found.end());
  found.erase(std::unique(found.begin(), found.end()), found.end());
  std::erase_if(found, [&](const Claim* claim) { return claim->rule == restriction.rule; });
  return found;
}

}  // namespace rcg::detect
