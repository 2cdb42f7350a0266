#include <gtest/gtest.h>

#include "rcg/extract/extractor.hpp"
#include "rcg/support/utf8.hpp"

namespace rcg::extract {
namespace {

TEST(Controls, CutALongPatternBetweenCharacters) {
  std::string pattern = "a";
  for (int i = 0; i < 120; ++i) pattern += "密";
  Passage entry{.kind = PassageKind::entry, .text = "Read(" + pattern + ")"};
  entry.declared.controls.push_back({.target = Control::Target::read, .patterns = {pattern}});
  const Statement statement = Extractor().extract({entry}).statements.at(0);
  EXPECT_EQ(statement.modality, Modality::must_not);
  EXPECT_TRUE(statement.action.starts_with("read `a密"));
  EXPECT_TRUE(is_utf8(statement.action));
}

}  // namespace
}  // namespace rcg::extract
