#include "detect/phrases.hpp"

#include "rcg/support/text.hpp"
#include "rcg/vocabulary/word_lists.hpp"

namespace rcg::detect {

Groups::Groups(const Clause& clause) {
  const Group all = clause.phrases;
  for (std::size_t start = 0, end = 1; start < all.size(); start = end++) {
    while (end < all.size() && all[end].alternative && all[end].role == all[start].role) ++end;
    const auto group = all.subspan(start, end - start);
    const auto role = group.front().role;
    if (role <= Role::after && role != Role::manner && std::any_of(group.begin(), group.end(), has_essential)) {
      others.push_back(group);
    }
  }
  for (const auto role : {Role::object, Role::means, Role::place}) {
    const auto found =
        std::find_if(others.begin(), others.end(), [&](Group group) { return group.front().role == role; });
    if (found == others.end()) continue;
    key = *found;
    others.erase(found);
    return;
  }
}

const Term* head_of(const Phrase& phrase) {
  const Term* head = nullptr;
  for (const auto& term : phrase.terms) {
    if (is_essential(term) && (head == nullptr || term.shape >= Shape::code || head->shape < Shape::code)) head = &term;
  }
  return head;
}

double find_in(const Term& term, const Phrase& phrase) {
  double best = 0;
  if (contains(phrase.implied, term.key))
    best = term.shape == Shape::path ? 0.95 : term.shape == Shape::code ? 0.85 : 0.92;
  for (const auto& other : phrase.terms) {
    if (other.key != term.key) continue;
    const bool code = term.shape >= Shape::code;
    if (code == (other.shape >= Shape::code) || term.shape == Shape::name || other.shape == Shape::name) return 1;
    // The keyword `delete` is seldom the word "delete".
    best = std::max(best, code ? 0.66 : 0.88);
  }
  return best;
}

bool means_everywhere(const Term& term) { return vocabulary::is_listed(term.key, "everywhere"); }

}  // namespace rcg::detect
