// Compares what extraction reads in each text under readings/ with the line below it. See docs/development.md.

#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>

#include "extract/describe.hpp"
#include "rcg/extract/extractor.hpp"
#include "rcg/formats/document.hpp"

namespace rcg::extract {
namespace {

const std::filesystem::path readings_folder = std::filesystem::path(RCG_SOURCE_DIR) / "tests/extract/readings";

std::vector<Statement> statements_in(const std::string& markdown) {
  static const Extractor extractor;
  return extractor.extract(formats::parse("markdown", markdown).passages).statements;
}

class Readings : public testing::TestWithParam<std::string> {};

TEST_P(Readings, AreAsWritten) {
  std::ifstream in(readings_folder / (GetParam() + ".txt"));
  std::string text;
  int compared = 0;
  for (std::string line; std::getline(in, line);) {
    if (!line.starts_with("=> ")) {
      text += line + '\n';
      continue;
    }
    EXPECT_EQ(describe(statements_in(text)), line.substr(3)) << text;
    text.clear();
    ++compared;
  }
  EXPECT_GT(compared, 0);
}

std::vector<std::string> reading_files() {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(readings_folder)) names.push_back(entry.path().stem());
  std::ranges::sort(names);
  return names;
}

INSTANTIATE_TEST_SUITE_P(Extract, Readings, testing::ValuesIn(reading_files()),
                         [](const auto& test) { return test.param; });

TEST(Extract, HoldsAStatementThatDemandsNothingButNotAsARule) {
  const auto statements = statements_in("The parser is old. Never edit it by hand.\n");
  ASSERT_EQ(statements.size(), 2U);
  EXPECT_FALSE(statements[0].is_rule);
  EXPECT_TRUE(statements[1].is_rule);
  EXPECT_EQ(statements[1].column, 20);
}

}  // namespace
}  // namespace rcg::extract
