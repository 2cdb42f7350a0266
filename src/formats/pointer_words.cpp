#include "formats/pointer_words.hpp"

#include <algorithm>
#include <utility>

#include "formats/name_words.hpp"
#include "rcg/support/phrases.hpp"
#include "rcg/vocabulary/tables.hpp"

namespace rcg::formats {
namespace {

constexpr std::pair<std::string_view, std::size_t PointerWords::*> pointer_rows[] = {
    {"obey", &PointerWords::obey},     {"read", &PointerWords::read},       {"rules", &PointerWords::rules},
    {"write", &PointerWords::write},   {"not", &PointerWords::negation},    {"guide", &PointerWords::guide},
    {"record", &PointerWords::record}, {"account", &PointerWords::account}, {"holder", &PointerWords::holder}};

Phrases pointer_phrases() {
  const auto& table = vocabulary::table("pointers");
  Phrases phrases;
  for (std::size_t row = 0; row < std::size(pointer_rows); ++row) {
    for (const std::string_view item : table["words"].items(pointer_rows[row].first)) phrases.add(item, row);
  }
  return phrases;
}

}  // namespace

PointerWords pointer_words(std::string_view text) {
  static const Phrases phrases = pointer_phrases();
  const std::string words = spaced_words(text);
  PointerWords last;
  for (const auto& [start, end, row] : phrases.find_all(words)) {
    const bool is_latin = is_alpha(words[start]);
    if (is_latin && ((start > 0 && words[start - 1] != ' ') || (end < words.size() && words[end] != ' '))) continue;
    std::size_t& latest = last.*pointer_rows[row].second;
    latest = std::max(latest, is_latin ? end : end + 1);
  }
  return last;
}

}  // namespace rcg::formats
