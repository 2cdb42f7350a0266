#include "rcg/vocabulary/word_lists.hpp"

#include <stdexcept>
#include <string>

#include "rcg/vocabulary/tables.hpp"
#include "rcg/vocabulary/word_map.hpp"

namespace rcg::vocabulary {

bool is_listed(std::string_view word, std::string_view list) {
  static const auto* const lists = [] {
    auto* by_name = new WordMap<WordSet>(64);  // never freed, like the tables
    for (const Section& section : table("word_lists").sections) {
      for (const Row& row : section.rows) (*by_name)[row.key] = set_of(row.items);
    }
    return by_name;
  }();
  const WordSet* words = lists->find(list);
  if (words == nullptr) throw std::logic_error("no word list " + std::string(list));
  return words->contains(word);
}

}  // namespace rcg::vocabulary
