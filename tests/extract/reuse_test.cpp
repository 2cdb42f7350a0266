// What is taken over from a file's earlier version equals what is read from scratch.

#include <gtest/gtest.h>

#include <random>

#include "rcg/extract/extractor.hpp"
#include "rcg/formats/document.hpp"
#include "rcg/support/text.hpp"

namespace rcg::extract {
namespace {

// Each reads differently beside some other.
constexpr const char* kNeighbourlyLines[] = {"",
                                             "",
                                             "# Shop",
                                             "# Python",
                                             "## Never",
                                             "## When deploying",
                                             "<rules>",
                                             "</rules>",
                                             "Never:",
                                             "Always do these:",
                                             "- Avoid:",
                                             "- Commit the lockfile.",
                                             "1. Commit the lockfile.",
                                             "  - run `git push --force`",
                                             "- Never use `any`.",
                                             "- Exception: tests in `web/` may use it.",
                                             "Exception: `legacy/` is exempt.",
                                             "- Deploy the app. Ask first.",
                                             "- Package manager: npm",
                                             "- Package manager: pnpm",
                                             "> Use yarn.",
                                             "Use yarn.",
                                             "   Use yarn.",
                                             "```sh",
                                             "```python",
                                             "```",
                                             "# bad",
                                             "npm install",
                                             "| Do | Don't |\n|---|---|",
                                             "| Don't | Do |\n|---|---|",
                                             "| use npm | use yarn |",
                                             "<!-- rcg:accept It is meant -->",
                                             "- Никогда не фиксируйте файл блокировки в репозитории проекта."};

std::vector<Passage> passages_in(const std::vector<std::string>& lines) {
  return formats::parse("agents-md", join(lines, "\n")).passages;
}

class Reuse : public testing::TestWithParam<int> {};

TEST_P(Reuse, EqualsReadingFromScratch) {
  std::mt19937 random(GetParam());
  const auto below = [&](std::size_t count) { return static_cast<std::ptrdiff_t>(random() % count); };
  const Extractor extractor;
  std::vector<std::string> lines;
  Extraction earlier;
  std::size_t reused = 0;
  for (int step = 0; step < 250; ++step) {
    if (lines.size() > 8) lines.erase(lines.begin() + below(lines.size()));
    lines.insert(lines.begin() + below(lines.size() + 1), kNeighbourlyLines[below(std::size(kNeighbourlyLines))]);
    const std::vector<Passage> passages = passages_in(lines);
    const Extraction fresh = extractor.extract(passages);
    earlier = extractor.extract_again(passages, {earlier.statements, earlier.origins});
    ASSERT_TRUE(earlier.statements == fresh.statements) << join(lines, "\n");
    ASSERT_TRUE(earlier.diagnostics == fresh.diagnostics) << join(lines, "\n");
    ASSERT_TRUE(earlier.origins == fresh.origins) << join(lines, "\n");
    reused += earlier.reused;
  }
  EXPECT_GT(reused, 250U);
}

INSTANTIATE_TEST_SUITE_P(Seeds, Reuse, testing::Range(0, 4));

TEST(ReuseOfStatements, ReadsOnlyThePassageThatChanged) {
  const Extractor extractor;
  const Extraction before = extractor.extract(passages_in({"# Shop", "- Use npm.", "- Be brief. Be kind.", "- Lint."}));
  const Extraction after = extractor.extract_again(
      passages_in({"# Shop", "- Use pnpm.", "- Never push.", "- Be brief. Be kind.", "- Lint."}),
      {before.statements, before.origins});
  EXPECT_EQ(after.statements.size(), 6U);
  EXPECT_EQ(after.reused, 4U);
}

// The pool of words is started afresh several times on the way.
TEST(ReuseOfStatements, ReadsALongListAsItReadsEachItem) {
  const Extractor extractor;
  std::vector<std::string> lines{"# Shop", "## When deploying", "Never:"};
  for (int i = 0; i < 4000; ++i) lines.push_back("- Run `git push origin b" + std::to_string(i) + "` (in a hurry).");
  const Extraction all = extractor.extract(passages_in(lines));
  lines.erase(lines.begin() + 3, lines.end() - 1);
  const Statement alone = extractor.extract(passages_in(lines)).statements.back();
  ASSERT_TRUE(alone.is_rule);
  EXPECT_TRUE(all.statements.back().claims == alone.claims);
  EXPECT_TRUE(all.statements.back().context == alone.context);
}

}  // namespace
}  // namespace rcg::extract
