#include "rcg/glob/glob.hpp"

#include <gmock/gmock.h>

#include <random>

#include "rcg/support/error.hpp"
#include "rcg/support/text.hpp"

namespace rcg::glob {
namespace {

using testing::ElementsAre;

std::string repeated(std::string_view text, int times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

TEST(Glob, Matches) {
  EXPECT_TRUE(matches("src/**/*.ts", "src/a.ts"));
  EXPECT_TRUE(matches("src/**/*.ts", "src/.hidden/b/a.ts"));
  EXPECT_FALSE(matches("*.ts", "src/a.ts"));
  EXPECT_FALSE(matches("src/**", "src"));
  EXPECT_TRUE(matches("?[a-c][!0-9]", "ébx"));
  EXPECT_FALSE(matches("?[a-c][!0-9]", "éb1"));
  EXPECT_TRUE(matches("a[b", "a[b"));
}

TEST(Glob, EscapedPathMatchesItselfAlone) {
  const std::string path = "app/[id]/{a,b}*\xff.ts";
  EXPECT_THAT(expand_braces(escape(path)), ElementsAre(escape(path)));
  EXPECT_EQ(witness({escape(path)}, {"**"}), path);
  EXPECT_FALSE(matches(escape("app/[id]"), "app/i"));
}

TEST(Glob, WitnessIsReadable) {
  EXPECT_EQ(witness({"src/api/**"}, {"**/*.ts"}), "src/api/example.ts");
  EXPECT_EQ(witness({"**/*.test.*"}, {"**/*.ts"}), "example.test.ts");
  EXPECT_EQ(witness({"**/tests/**"}, {"lib/**/test_*.py"}), "lib/tests/test_example.py");
  EXPECT_EQ(witness({"**/Dockerfile*"}, {"**"}), "Dockerfile");
  EXPECT_EQ(witness({"**/*.go", "**/*.rs"}, {"**/*.py", "cli/*.rs"}), "cli/example.rs");
  EXPECT_EQ(witness({"web/**"}, {"api/**"}), std::nullopt);
  EXPECT_EQ(witness({}, {"**"}), std::nullopt);
}

TEST(Glob, Covers) {
  EXPECT_TRUE(covers({"src/**"}, {"src/**/*.ts", "src/a/**"}));
  EXPECT_TRUE(covers({"**/*.ts"}, {"**/*.test.ts"}));
  EXPECT_TRUE(covers({"**/*"}, {"**"}));
  EXPECT_FALSE(covers({"src/*"}, {"src/**"}));
}

TEST(Glob, OneStartMayBeSpeltInSeveralWays) {
  for (const char* spelling : {"/src/a/**", "src//a/**", "s\\rc/a/**", "[s]rc/a/**"}) {
    EXPECT_TRUE(covers({"lib/**", "src/a/**"}, {spelling})) << spelling;
    EXPECT_TRUE(witness({spelling}, {"src/a/*.ts"})) << spelling;
  }
  EXPECT_FALSE(covers({"src/a/**"}, {"src/ab/**"}));
}

TEST(Glob, ANegationTakesPathsOutOfAList) {
  const std::vector<std::string> source{"**/*.ts", "!**/*.test.ts", "!gen/**", "gen/keep.ts"};
  EXPECT_TRUE(list_matches(source, "a.ts"));
  EXPECT_FALSE(list_matches(source, "a.test.ts"));
  EXPECT_FALSE(list_matches(source, "gen/a.ts"));
  EXPECT_EQ(witness(source, {"gen/**"}), "gen/keep.ts");
  EXPECT_EQ(witness(source, {"**/*.test.*"}), std::nullopt);
  EXPECT_EQ(witness({"**/*.ts", "!*.ts"}, {"**"}), "other/example.ts");
  EXPECT_TRUE(covers(source, source));
  EXPECT_TRUE(covers({"**/*.ts"}, source));
  EXPECT_FALSE(covers(source, {"src/*.ts"}));
  EXPECT_TRUE(list_matches({escape("!a")}, "!a"));
}

TEST(Glob, ExpandsBraces) {
  EXPECT_THAT(expand_braces("{a,b{1,2}}.{x,}"), ElementsAre("a.x", "a.", "b1.x", "b1.", "b2.x", "b2."));
  EXPECT_THAT(expand_braces("{a}\\{b,c}{d,"), ElementsAre("{a}\\{b,c}{d,"));
  EXPECT_EQ(expand_braces(repeated("{0,1,2,3,4,5,6,7,8,9}", 3)).size(), 1000);
  EXPECT_THROW(expand_braces(repeated("{a,b}", 64)), Error);
}

TEST(Glob, ReadsGlobsAsPeopleWriteThem) {
  EXPECT_THAT(split_list("*.ts, \"a/*.{c,h}\",'b',"), ElementsAre("*.ts", "a/*.{c,h}", "b"));
  EXPECT_THAT(from_written("*.{ts, tsx}"), ElementsAre("**/*.ts", "**/*.tsx"));
  EXPECT_THAT(from_written("./*.ts"), ElementsAre("*.ts"));
  EXPECT_THAT(from_written("src/**.ts"), ElementsAre("src/**/*.ts"));
  EXPECT_THAT(from_written("src\\api\\*.ts"), ElementsAre("src/api/*.ts"));
  EXPECT_THAT(from_written("/src/"), ElementsAre("src/**"));
  EXPECT_THAT(from_written("src"), ElementsAre("src", "src/**"));
  EXPECT_THAT(from_written("Makefile"), ElementsAre("Makefile"));
  for (const auto* everything : {"*", "**", "**/*", "."}) EXPECT_THAT(from_written(everything), ElementsAre("**"));
}

// A backtracking matcher would not finish these.
TEST(Glob, ManyStarsAreCheap) {
  EXPECT_FALSE(matches(repeated("*a", 100) + "b", repeated("a", 300)));
  EXPECT_EQ(witness({repeated("*a", 100) + "b"}, {repeated("a*", 100) + "c"}), std::nullopt);
  EXPECT_EQ(witness({repeated("**/a/", 50) + "b"}, {repeated("a/**/", 50) + "c"}), std::nullopt);
}

// The definition of matching, for patterns over "ab*?/" and "[!a]".
bool by_definition(std::string_view pattern, std::string_view path, bool at_segment = true) {
  if (at_segment && pattern == "**") return !path.empty();
  if (at_segment && pattern.starts_with("**/")) {
    const auto slash = path.find('/');
    return by_definition(pattern.substr(3), path) ||
           (slash != std::string_view::npos && by_definition(pattern, path.substr(slash + 1)));
  }
  if (pattern.empty()) return path.empty();
  const bool in_name = !path.empty() && path[0] != '/';
  if (pattern[0] == '*') {
    return by_definition(pattern.substr(1), path, false) || (in_name && by_definition(pattern, path.substr(1), false));
  }
  if (pattern[0] == '[') return in_name && path[0] != 'a' && by_definition(pattern.substr(4), path.substr(1), false);
  const bool same = pattern[0] == '?' ? in_name : path.starts_with(pattern[0]);
  return same && by_definition(pattern.substr(1), path.substr(1), pattern[0] == '/');
}

std::string random_pattern(std::mt19937& random) {
  const std::vector<std::string> atoms{"a", "b", "*", "*", "?", "[!a]"};
  std::vector<std::string> segments(1 + (random() % 3));
  for (auto& segment : segments) {
    for (auto count = 1 + (random() % 3); count > 0; --count) segment += atoms[random() % atoms.size()];
    if (random() % 3 == 0) segment = "**";
  }
  return join(segments, "/");
}

std::vector<std::string> short_paths() {
  const std::vector<std::string> names{"a", "b", "aa", "ab", "ba", "bb", "aba"};
  auto paths = names;
  for (std::size_t i = 0; i < names.size() * (names.size() + 1); ++i) {
    for (const auto& name : names) paths.push_back(paths[i] + "/" + name);
  }
  return paths;
}

TEST(Glob, AgreesWithBruteForce) {
  std::mt19937 random(20);  // NOLINT: the seed is fixed so that a failure can be repeated
  const auto paths = short_paths();
  int disjoint = 0;
  int covered = 0;
  for (int round = 0; round < 1000; ++round) {
    const auto a = random_pattern(random);
    const auto b = random_pattern(random);
    SCOPED_TRACE(testing::Message() << a << " and " << b);
    const auto found = witness({a}, {b});
    const bool a_covers_b = covers({a}, {b});
    ASSERT_TRUE(!found || (by_definition(a, *found) && by_definition(b, *found))) << found.value_or("");
    for (const auto& path : paths) {
      const bool in_a = by_definition(a, path);
      const bool in_b = by_definition(b, path);
      ASSERT_TRUE(found || !(in_a && in_b)) << path;
      ASSERT_TRUE(!a_covers_b || in_a || !in_b) << path;
      ASSERT_TRUE(round % 10 != 0 || matches(a, path) == in_a) << path;
    }
    disjoint += found ? 0 : 1;
    covered += a_covers_b ? 1 : 0;
  }
  EXPECT_GT(disjoint, 100);
  EXPECT_LT(disjoint, 900);
  EXPECT_GT(covered, 100);
}

}  // namespace
}  // namespace rcg::glob
