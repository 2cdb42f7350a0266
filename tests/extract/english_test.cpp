#include "extract/english.hpp"

#include <gtest/gtest.h>

#include <set>

#include "extract/stemmer.hpp"
#include "rcg/support/text.hpp"
#include "rcg/vocabulary/tables.hpp"

namespace rcg::extract {
namespace {

std::set<std::string> plain_words_in(std::string_view table) {
  std::set<std::string> words;
  for (const auto& section : vocabulary::table(table).sections) {
    for (const auto& row : section.rows) {
      for (const std::string_view item : row.items) {
        if (std::ranges::all_of(item, is_lower)) words.emplace(item);
      }
    }
  }
  return words;
}

TEST(EnglishStem, IsSnowballs) {
  const Stemmer snowball("english");
  if (snowball("university") != "univers") GTEST_SKIP() << "Snowball 3 has changed the algorithm";
  std::set<std::string> words = plain_words_in("verbs");
  words.merge(plain_words_in("grammar"));
  words.insert({"sky", "ski", "dy", "new", "herr", "succ", "gener", "commun", "arsen", "y", "ay", "analog", "t", "s"});
  ASSERT_GT(words.size(), 1000U);
  const auto endings = split(
      ",s,es,ies,ied,ed,eed,edly,ing,ingly,y,ly,e,er,al,ally,ation,ational,ization,ative,ment,"
      "ement,ness,fulness,ous,ously,ity,ability,ive,ion,ical,ence,ency,lessly,ism,ll",
      ',');
  Arena arena;
  for (const std::string& start : words) {
    for (const std::string_view ending : endings) {
      const std::string word = start + std::string(ending);
      ASSERT_EQ(english_stem(word, arena), snowball(word)) << word;
    }
  }
}

}  // namespace
}  // namespace rcg::extract
