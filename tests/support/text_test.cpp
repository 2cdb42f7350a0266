#include "rcg/support/text.hpp"

#include <gmock/gmock.h>

#include "rcg/support/hash.hpp"

namespace rcg {
namespace {

using testing::ElementsAre;

TEST(Text, SplitKeepsEmptyPieces) { EXPECT_THAT(split("a,,b,", ','), ElementsAre("a", "", "b", "")); }

TEST(Text, SplitWordsDropsAllWhiteSpace) { EXPECT_THAT(split_words(" a \t b\n"), ElementsAre("a", "b")); }

TEST(Text, SingleSpacingAlsoTrims) { EXPECT_EQ(single_spaced(" a \t b\n"), "a b"); }

TEST(Text, NormalisingMakesTypedAndPastedTextEqual) {
  EXPECT_EQ(normalise_unicode("Ｕse\u00a0ta\u200bbs"), "Use tabs");
  EXPECT_EQ(fold_case("GRÖSSE"), fold_case("Größe"));
}

TEST(Text, NormalisingJoinsAMarkToTheLetterBeforeIt) {
  EXPECT_EQ(normalise_unicode("Cafe\u0301 o\u200b\u0308 ok"), "Caf\u00e9 \u00f6 ok");
  EXPECT_EQ(normalise_unicode("日本（Ａ）語"), "日本(A)語");
  EXPECT_EQ(fold_case("\u00c9 CAFE\u0301S"), "\u00e9 caf\u00e9s");
}

TEST(Hash, IsThePublishedXxh3) { EXPECT_EQ(content_hash(""), "2d06800538d394c2"); }

}  // namespace
}  // namespace rcg
