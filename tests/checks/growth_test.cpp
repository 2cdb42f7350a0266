#include <fmt/format.h>

#include "e2e/rcg.hpp"

// What is reported grows with the input, and no amount of input hides a conflict.
namespace rcg::e2e {
namespace {

json findings_in(const TempFolder& folder) { return json_of(folder, {"check", ".", "--no-cache"}).at("findings"); }

TEST(Growth, AConflictIsFoundAmongManyRulesOnItsSubject) {
  const TempFolder folder;
  std::string rules = kAlways;
  for (int i = 0; i < 400; ++i) rules += fmt::format("- Review the `part{}` lockfile.\n", i);
  folder.write("AGENTS.md", kNever);
  folder.write("CLAUDE.md", rules);
  EXPECT_THAT(each(findings_in(folder), "type"), ElementsAre("direct_contradiction"));
}

TEST(Growth, CopiesOfAPairAreOneFinding) {
  const TempFolder folder;
  std::string bans;
  std::string orders;
  for (int i = 0; i < 500; ++i) {
    bans += kNever;
    orders += kAlways;
  }
  folder.write("AGENTS.md", bans);
  folder.write("CLAUDE.md", orders);
  const json findings = findings_in(folder);
  ASSERT_EQ(findings.size(), 1U);
  EXPECT_EQ(findings[0]["a"]["copies"].size(), 499U);
}

TEST(Growth, NestedOverridesAreNotAllPairs) {
  const TempFolder folder;
  constexpr std::size_t kDepth = 40;
  std::string path;
  for (std::size_t i = 0; i < kDepth; ++i, path += "d/")
    folder.write(path + "AGENTS.md", fmt::format("- Use Python 3.{}.\n", i));
  EXPECT_THAT(findings_in(folder).size(), AllOf(testing::Ge(kDepth - 1), testing::Le(3 * kDepth)));
}

}  // namespace
}  // namespace rcg::e2e
