#include "rcg/vocabulary/word_lists.hpp"

#include <stdexcept>
#include <string>
#include <unordered_map>

#include "rcg/support/text.hpp"
#include "rcg/vocabulary/tables.hpp"

namespace rcg::vocabulary {

bool is_listed(std::string_view word, std::string_view list) {
  static const auto lists = [] {
    std::unordered_map<std::string_view, std::vector<std::string_view>> by_name;
    for (const Section& section : table("word_lists").sections) {
      for (const Row& row : section.rows) by_name.emplace(row.key, row.items);
    }
    return by_name;
  }();
  const auto found = lists.find(list);
  if (found == lists.end()) throw std::logic_error("no word list " + std::string(list));
  return contains(found->second, word);
}

}  // namespace rcg::vocabulary
