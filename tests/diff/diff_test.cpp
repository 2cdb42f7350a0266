#include "rcg/diff/diff.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <random>
#include <set>

#include "rcg/support/hash.hpp"
#include "rcg/support/text.hpp"

namespace rcg::diff {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;
using Files = std::map<std::string, std::vector<std::string>>;

// Stands in for the extractor: the first word gives the modality and the rest is the action. "# " starts a section.
Snapshot snapshot_of(const Files& files) {
  const std::map<std::string, Modality> modalities{{"Always", Modality::must}, {"Never", Modality::must_not}};
  Snapshot snapshot;
  for (const auto& [path, lines] : files) {
    std::string section;
    for (int number = 0; const std::string& line : lines) {
      ++number;
      if (line.starts_with("# ")) {
        section = line.substr(2);
        continue;
      }
      Statement& rule = snapshot.corpus.statements.emplace_back();
      const std::string first = line.substr(0, line.find(' '));
      rule.id = content_hash(fmt::to_string(fmt::join(split_words(line), " ")));
      rule.text = line;
      rule.is_rule = true;
      rule.place = {path, number, number};
      rule.scope.edit().globs = {path.substr(0, path.rfind('/') + 1) + "**"};
      rule.section = section;
      rule.modality = modalities.contains(first) ? modalities.at(first) : Modality::should;
      rule.action = line.substr(first.size() + 1);
      rule.meaning = content_hash(fmt::to_string(fmt::join(split_words(rule.action), " ")));
    }
  }
  return snapshot;
}

Snapshot of_remarks(const Files& files) {
  Snapshot snapshot = snapshot_of(files);
  for (Statement& statement : snapshot.corpus.statements) statement.is_rule = false;
  return snapshot;
}

TEST(NonRules, AreFollowedApartFromTheRules) {
  const Diff diff = compare(of_remarks({{"a.md", {"The server listens on port 3000.", "Cats purr."}}}),
                            of_remarks({{"a.md", {"The server listens on port 4000."}}, {"b.md", {"Dogs bark."}}}));
  EXPECT_EQ(diff.added.size() + diff.removed.size() + diff.changed.size() + diff.moved.size(), 0);
  EXPECT_EQ(diff.non_rules.changed.size(), 1);
  EXPECT_EQ(diff.non_rules.added, std::vector<std::size_t>{1});
  EXPECT_EQ(diff.non_rules.removed, std::vector<std::size_t>{1});
}

TEST(NonRules, OneThatAFindingMakesARuleIsNotAdded) {
  const Files files{{"a.md", {"The server listens on port 3000."}}};
  const Diff diff = compare(of_remarks(files), snapshot_of(files));
  EXPECT_EQ(diff.added.size() + diff.changed.size() + diff.non_rules.removed.size(), 0);
}

Snapshot with_finding(const Files& files, Side a, Side b, bool blocking = true,
                      FindingType type = FindingType::direct_contradiction) {
  Snapshot snapshot = snapshot_of(files);
  Finding& finding = snapshot.findings.emplace_back();
  finding.type = type;
  finding.severity = type == FindingType::valid_override ? Severity::info : Severity::critical;
  finding.blocking = blocking;
  finding.a = std::move(a);
  finding.b = std::move(b);
  return snapshot;
}

Diff diff_of(const Files& base, const Files& head) { return compare(snapshot_of(base), snapshot_of(head)); }

std::vector<std::string_view> aspects_in(const Diff& diff) {
  std::vector<std::string_view> names;
  for (const Edit& edit : diff.changed) {
    for (const Change& change : edit.changes) names.push_back(name_of(change.aspect));
  }
  return names;
}

std::string counts_in(const Diff& diff) {
  return fmt::format("+{} -{} ~{} >{}", diff.added.size(), diff.removed.size(), diff.changed.size(), diff.moved.size());
}

constexpr const char* kCommit = "Always commit the lockfile.";
constexpr const char* kNever = "Never commit the lockfile.";
constexpr const char* kTests = "Always run the unit tests before pushing.";

TEST(Rules, RewrappingAndReorderingChangeNothing) {
  EXPECT_EQ(counts_in(diff_of({{"a.md", {kCommit, kTests}}}, {{"a.md", {kTests, "Always commit\nthe lockfile."}}})),
            "+0 -0 ~0 >0");
}

TEST(Rules, AnUnrelatedRuleInTheSameSpotIsNoRewording) {
  EXPECT_EQ(counts_in(diff_of({{"a.md", {kCommit}}}, {{"a.md", {kTests}}})), "+1 -1 ~0 >0");
}

TEST(Rules, MoveToAnotherFileOrSection) {
  EXPECT_EQ(counts_in(diff_of({{"a.md", {kCommit, kTests}}}, {{"b.md", {kCommit, kTests}}})), "+0 -0 ~0 >2");
  EXPECT_EQ(counts_in(diff_of({{"a.md", {"# Git", kCommit, kTests}}}, {{"a.md", {"# Git", kCommit, "# CI", kTests}}})),
            "+0 -0 ~0 >1");
}

TEST(Rules, ANewTitleMovesNothing) {
  EXPECT_EQ(counts_in(diff_of({{"a.md", {"# Old > Git", kCommit}}}, {{"a.md", {"# New > Git", kCommit}}})),
            "+0 -0 ~0 >0");
}

TEST(Rules, ANewCopyIsAddedAndTheOriginalStays) {
  const Diff diff = diff_of({{"b.md", {kCommit}}}, {{"a.md", {kCommit}}, {"b.md", {kCommit}}});
  EXPECT_EQ(counts_in(diff), "+1 -0 ~0 >0");
  EXPECT_THAT(diff.added, ElementsAre(0));
}

TEST(Rules, SayWhatChangedInMeaning) {
  const auto aspects = [](const char* before, const char* after) {
    return aspects_in(diff_of({{"a.md", {before}}}, {{"a.md", {after}}}));
  };
  EXPECT_THAT(aspects("Please commit the lockfile.", kCommit), ElementsAre("modality"));
  EXPECT_THAT(aspects("Please commit the lockfile.", "Do commit the lockfile."), ElementsAre("wording"));
  EXPECT_THAT(aspects("Always commit the lockfiel.", kCommit), ElementsAre("wording"));
  EXPECT_THAT(aspects("Always install with npm.", "Always install with pnpm."), ElementsAre("action"));
  EXPECT_THAT(aspects("Always keep lines under 1000.", "Always keep lines under 1200."), ElementsAre("action"));
}

TEST(Rules, AMoveUpTheTreeWidensTheScope) {
  const Files deep{{"web/a.md", {kCommit}}};
  EXPECT_THAT(aspects_in(diff_of(deep, {{"a.md", {kCommit}}})), ElementsAre("scope_wider"));
  EXPECT_THAT(aspects_in(diff_of({{"a.md", {kCommit}}}, deep)), ElementsAre("scope_narrower"));
  EXPECT_THAT(aspects_in(diff_of(deep, {{"api/a.md", {kCommit}}})), ElementsAre("scope"));
}

TEST(Rules, SplitAndJoinedSentencesAreFollowed) {
  const Files whole{{"a.md", {"Always run the unit tests before pushing, and never commit the lockfile."}}};
  const Files parts{{"a.md", {kTests, kNever}}};
  EXPECT_THAT(aspects_in(diff_of(whole, parts)), ElementsAre("split", "split"));
  EXPECT_THAT(aspects_in(diff_of(parts, whole)), ElementsAre("joined", "joined"));
}

TEST(Findings, AnOldOneSurvivesAMoveATypoFixAndASwapOfSides) {
  const Snapshot base = with_finding({{"a.md", {"Always commit teh lockfile.", kNever}}}, {0}, {1});
  const Snapshot head = with_finding({{"a.md", {kNever}}, {"b.md", {kCommit}}}, {0}, {1});
  const Diff diff = compare(base, head);
  EXPECT_THAT(diff.introduced, IsEmpty());
  EXPECT_THAT(diff.resolved, IsEmpty());
}

TEST(Findings, AnOldOneSurvivesTheLossOfItsRepresentative) {
  const Snapshot base = with_finding({{"a.md", {kCommit, kNever}}, {"b.md", {"Do check in locks."}}}, {0, {2}}, {1});
  const Snapshot head = with_finding({{"a.md", {kNever}}, {"b.md", {"Do check in locks."}}}, {1}, {0});
  EXPECT_THAT(compare(base, head).introduced, IsEmpty());
}

TEST(Findings, SharingOneRuleWithAnOldOneIsNotEnough) {
  const Snapshot base = with_finding({{"a.md", {kCommit, kNever}}}, {0}, {1});
  const Snapshot head = with_finding({{"a.md", {kCommit, kNever, "Never touch generated files."}}}, {0}, {2});
  EXPECT_THAT(compare(base, head).introduced, SizeIs(1));
}

TEST(Findings, OneThatAStrongerRuleMakesBlockingIsIntroduced) {
  const Snapshot soft = with_finding({{"a.md", {"Please commit the lockfile.", kNever}}}, {0}, {1}, false);
  const Snapshot hard = with_finding({{"a.md", {kCommit, kNever}}}, {0}, {1});
  const Diff diff = compare(soft, hard);
  ASSERT_THAT(diff.introduced, SizeIs(1));
  EXPECT_EQ(diff.introduced[0].milder, 0);
  EXPECT_THAT(diff.resolved, IsEmpty());
  EXPECT_THAT(compare(hard, soft).introduced, IsEmpty());
}

TEST(Findings, OneThatATypoFixMakesBlockingIsNot) {
  const Snapshot unsure = with_finding({{"a.md", {"Always commit the lockfiel.", kNever}}}, {0}, {1}, false);
  EXPECT_THAT(compare(unsure, with_finding({{"a.md", {kCommit, kNever}}}, {0}, {1})).introduced, IsEmpty());
}

TEST(Findings, AnOverrideThatLosesItsRankIsIntroduced) {
  const Snapshot ranked =
      with_finding({{"a.md", {kCommit}}, {"b.md", {kNever}}}, {1}, {0}, false, FindingType::valid_override);
  const Snapshot unranked = with_finding({{"a.md", {kCommit}}, {"c.md", {kNever}}}, {0}, {1});
  EXPECT_THAT(compare(ranked, unranked).introduced, SizeIs(1));
}

// Few words, so that ties, copies and accidental splits are common.
Files random_files(std::mt19937& random) {
  const std::vector<std::string> words{"run", "the", "tests", "commit", "lockfile", "before", "push", "tabs"};
  Files files;
  for (std::size_t count = random() % 12; count > 0; --count) {
    std::string text = random() % 2 == 0 ? "Always" : "Never";
    for (std::size_t length = 1 + random() % 6; length > 0; --length) text += ' ' + words[random() % words.size()];
    files[fmt::format("{}.md", random() % 4)].push_back(text);
  }
  return files;
}

TEST(Compare, SwappingTheSnapshotsMirrorsTheResult) {
  const auto links = [](const std::vector<Edit>& edits, bool swapped) {
    std::set<std::pair<std::size_t, std::size_t>> pairs;
    for (const Edit& edit : edits) pairs.emplace(swapped ? edit.head : edit.base, swapped ? edit.base : edit.head);
    return pairs;
  };
  std::size_t changed = 0;
  for (unsigned seed = 0; seed < 2000; ++seed) {
    std::mt19937 random(seed);
    const Files a = random_files(random);
    const Files b = random_files(random);
    const Diff forth = diff_of(a, b);
    const Diff back = diff_of(b, a);
    ASSERT_EQ(forth.added, back.removed) << seed;
    ASSERT_EQ(forth.removed, back.added) << seed;
    ASSERT_EQ(links(forth.changed, false), links(back.changed, true)) << seed;
    ASSERT_EQ(links(forth.moved, false), links(back.moved, true)) << seed;
    changed += forth.changed.size();
  }
  EXPECT_GT(changed, 1000);
}

TEST(Compare, RewordingEveryRuleTakesLinearWork) {
  constexpr std::size_t kRules = 3000;
  Files base;
  Files head;
  for (std::size_t i = 0; i < kRules; ++i) {
    base["a.md"].push_back(fmt::format("Always keep the module m{} free of globals.", i));
    head["a.md"].push_back(fmt::format("Always keep module m{} free of all globals.", i));
  }
  const Diff diff = diff_of(base, head);
  EXPECT_EQ(std::ranges::count_if(diff.changed, [](const Edit& edit) { return edit.base == edit.head; }), kRules);
  EXPECT_LT(diff.comparisons, 3 * kRules);
}

}  // namespace
}  // namespace rcg::diff
