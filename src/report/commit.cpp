#include "rcg/report/commit.hpp"

#include <algorithm>

#include "report/agenda.hpp"

namespace rcg::report {

std::string note_on_commit(const results::DiffResult& result, const Options& options) {
  Section agenda = agenda_of(result, options);
  // Notes are dropped. The hook keeps no other hint than the override of a ban.
  std::erase_if(agenda.cards, [](const Card& card) {
    return card.priority.weight == Weight::hint && card.priority.ground != Ground::finding;
  });
  if (agenda.cards.empty()) return "";
  for (Card& card : agenda.cards) {
    if (card.priority.weight == Weight::hint)
      card.remarks.push_back({"why", "this overrides a ban, which an agent that loads both files may lift everywhere"});
  }
  return text_of_cards(agenda, options) + "rcg: nothing here blocks this commit\n";
}

}  // namespace rcg::report
