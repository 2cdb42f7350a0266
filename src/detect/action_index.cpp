#include "detect/action_index.hpp"

#include "detect/phrases.hpp"
#include "detect/subjects.hpp"

namespace rcg::detect {

void ActionIndex::add(const Claim& claim) {
  Keys keys = claim->broader_verbs;
  if (!is_plain_verb(claim->verb)) keys.push_back(claim->verb);
  for (const auto& phrase : claim->phrases) {
    if (phrase.role == Role::topic) continue;
    for (const auto& term : phrase.terms) keys.push_back(term.key);
    keys.insert(keys.end(), phrase.implied.begin(), phrase.implied.end());
  }
  claims_.push_back(&claim);
  index_.add(claim, keys, own_words(*claim.clause));
}

std::vector<const Claim*> ActionIndex::candidates(const Claim& restriction) {
  Keys keys;
  const auto key = Groups(*restriction.clause).key;
  if (key.empty() || !restriction->commands.empty()) keys.push_back(restriction->verb);
  for (const auto& phrase : key) {
    if (const auto* head = head_of(phrase)) keys.push_back(head->key);
  }
  std::vector<const Claim*> found;
  for (const auto entry : index_.find(restriction, keys, own_words(*restriction.clause))) {
    if (claims_[entry]->rule != restriction.rule) found.push_back(claims_[entry]);
  }
  return found;
}

}  // namespace rcg::detect
