#include "rcg/support/phrases.hpp"

#include <gmock/gmock.h>

#include <string>

namespace rcg {
namespace {

using testing::ElementsAre;

std::vector<std::string> found_in(std::string_view text) {
  Phrases phrases;
  for (const std::string_view phrase : {"no", "no longer", "e.g.", "não", "削除", "~~"}) phrases.add(phrase, 0);
  std::vector<std::string> found;
  for (const auto& each : phrases.find_all(text)) found.emplace_back(text.substr(each.start, each.end - each.start));
  return found;
}

TEST(Phrases, AreFoundInAnyCaseThoughTheyOverlap) {
  EXPECT_THAT(found_in("NO Longer, E.g.so Não"), ElementsAre("NO Longer", "NO", "E.g.", "Não"));
}

TEST(Phrases, AreNotFoundWithinWords) {
  EXPECT_THAT(found_in("piano note, no longerons, no lo"), ElementsAre("no", "no"));
}

TEST(Phrases, OfSignsAndOtherScriptsAreFoundAnywhere) {
  EXPECT_THAT(found_in("a~~bを削除c"), ElementsAre("~~", "削除"));
}

}  // namespace
}  // namespace rcg
