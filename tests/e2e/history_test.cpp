#include <random>

#include "e2e/workflow.hpp"

namespace rcg::e2e {
namespace {

std::vector<std::string> commits_in(const json& entries) {
  std::vector<std::string> ids;
  for (const json& entry : entries) ids.push_back(entry["commit"]["id"]);
  return ids;
}

std::string first_finding(const GitRepo& git) { return json_of(git, {"check"})["findings"][0]["id"]; }

TEST(Log, ListsTheCommitsThatChangedRules) {
  const GitRepo git;
  commit_file(git, "a.c", "");
  const std::string first = commit_file(git, "CLAUDE.md", std::string("@extra.md\n\n") + kAlways);
  commit_file(git, "README.md", kNever);
  const std::string broke = commit_file(git, "extra.md", kNever);
  commit_file(git, "extra.md", std::string("\n\n") + kNever);
  const std::string mended = commit_file(git, "extra.md", kHarmless);

  const json log = json_of(git, {"log"});
  EXPECT_THAT(commits_in(log["commits"]), ElementsAre(first, broke, mended));
  EXPECT_EQ(log["commits"][1]["score_delta"], -0.5);
  EXPECT_EQ(log["commits"][1]["introduced"][0]["id"], log["commits"][2]["resolved"][0]["id"]);
  EXPECT_THAT(commits_in(json_of(git, {"log", broke + ".."})["commits"]), ElementsAre(mended));
  EXPECT_THAT(rcg_ok(git, {"log"}), AllOf(HasSubstr("0.500 -0.500  Write extra.md (1 added)"), HasSubstr("█▁█"),
                                          HasSubstr("3 of 6 commits")));
  EXPECT_THAT(run_rcg(git, {"log", "--progress"}).err, HasSubstr("commit 6 of 6"));
  EXPECT_THAT(rcg_error(git, {"log", "HEAD~1...HEAD"}), HasSubstr("not A...B"));
}

TEST(Log, AnalysesNothingForCommitsThatLeaveTheRulesAlone) {
  const GitRepo git;
  commit_file(git, "AGENTS.md", kAlways);
  const std::string work = run_rcg(git, {"log", "--stats", "--no-cache"}).err;
  for (int i = 0; i < 5; ++i) commit_file(git, "docs/page.md", std::to_string(i));
  EXPECT_THAT(work, HasSubstr("files_parsed: 1"));
  EXPECT_EQ(run_rcg(git, {"log", "--stats", "--no-cache"}).err, work);
}

TEST(Log, ReadsALongHistoryWhoseWorkTreeLiesInAnotherRepository) {
  const GitRepo git;
  const GitRepo other;
  commit_file(git, "AGENTS.md", kAlways);
  for (int i = 0; i < 60; ++i) commit_file(git, i == 30 ? "GEMINI.md" : "a.c", kNever + std::string(i, '\n'));
  const std::string log = rcg_ok(git, {"log", "--no-cache"});
  EXPECT_THAT(log, AllOf(HasSubstr("introduced blocking"), HasSubstr("2 of 61 commits")));
  git.git({"config", "core.worktree", other.path()});
  EXPECT_EQ(rcg_ok(git, {"log", "--no-cache"}), log);
}

TEST(Log, RemembersItsAnswersUntilTheSettingsOrTheHistoryDiffer) {
  const GitRepo git;
  commit_file(git, "AGENTS.md", kAlways);
  commit_file(git, "a.c", "");
  commit_file(git, "GEMINI.md", kNever);
  const ProcessResult cold = run_rcg(git, {"log", "--stats"});
  const ProcessResult warm = run_rcg(git, {"log", "--stats"});
  EXPECT_EQ(warm.out, cold.out);
  EXPECT_THAT(cold.err, HasSubstr("files_parsed: 2"));
  EXPECT_THAT(warm.err, AllOf(HasSubstr("files_parsed: 0"), HasSubstr("snapshots_reused: 0")));

  const json narrowed = json_of(git, {"log", "--agent", "gemini"});
  EXPECT_NE(narrowed, json_of(git, {"log"}));
  EXPECT_EQ(narrowed, json_of(git, {"log", "--agent", "gemini", "--no-cache"}));
  git.git({"replace", "--graft", "HEAD"});
  EXPECT_EQ(json_of(git, {"log"}), json_of(git, {"log", "--no-cache"}));
}

TEST(Log, ShowsAMergeOnlyIfItDiffersFromEveryParent) {
  const GitRepo git;
  commit_file(git, "a.c", "");
  git.git({"switch", "--quiet", "--create", "side"});
  const std::string side = commit_file(git, "AGENTS.md", kAlways);
  git.git({"switch", "--quiet", "main"});
  git.git({"merge", "--no-ff", "--no-edit", "side"});
  EXPECT_THAT(commits_in(json_of(git, {"log"})["commits"]), ElementsAre(side));
  EXPECT_THAT(commits_in(json_of(git, {"log", "--first-parent"})["commits"]),
              ElementsAre(git.git({"rev-parse", "HEAD"})));
}

TEST(Log, LeavesOutFindingsThatAreOnlyForInformation) {
  const GitRepo git;
  git.write("AGENTS.md", kAlways);
  commit_file(git, "lib/AGENTS.md", kNever);
  ASSERT_THAT(each(json_of(git, {"check"})["findings"], "type"), ElementsAre("valid_override"));
  const json entry = json_of(git, {"log"})["commits"][0];
  EXPECT_THAT(entry["introduced"], IsEmpty());
  EXPECT_EQ(entry["finding_count"], 0);
}

TEST(Log, AgreesWithCheckOverARandomHistory) {
  const GitRepo git;
  const std::vector<std::string> files{"CLAUDE.md", "x.md", "y.md", "d/AGENTS.md", ".rcg/config.yaml"};
  const std::vector<std::string> texts{kAlways, kNever, kHarmless, "@x.md\n", std::string("@y.md\n\n") + kAlways};
  const std::vector<std::string> configs{"include: y.md\n", "exclude: d\n", "version: 1\n"};
  std::mt19937 random(4);
  std::vector<std::string> commits;
  for (std::size_t i = 0; i < 25; ++i) {
    const std::string& file = files[random() % files.size()];
    const auto& choices = file == files.back() ? configs : texts;
    git.write(file, choices[random() % choices.size()]);
    commits.push_back(git.commit());
  }
  const json log = json_of(git, {"log"})["commits"];
  json last{{"score", 1.0}, {"rule_count", 0}};
  std::size_t next = 0;
  for (const std::string& commit : commits) {
    if (next < log.size() && log[next]["commit"]["id"] == commit) last = log[next++];
    const json check = json_of(git, {"check", "--rev", commit, "--no-cache"});
    for (const char* key : {"score", "rule_count"}) EXPECT_EQ(last[key], check[key]) << commit;
  }
  EXPECT_GT(next, 5);
}

TEST(Log, GoesOnPastInvalidSettingsAndKeepsASubjectAsText) {
  const GitRepo git;
  commit_file(git, ".rcg/config.yaml", "nonsense: 1\n");
  git.write("AGENTS.md", kAlways);
  git.commit("Red \x1b[31m");
  EXPECT_THAT(rcg_ok(git, {"log"}),
              AllOf(HasSubstr("invalid_settings"), HasSubstr("1 of 2 commits"), Not(HasSubstr("\x1b"))));
}

TEST(Blame, FollowsRulesAndFindingsThroughMovesRenamesAndRewording) {
  const GitRepo git;
  const std::string first = commit_file(git, "AGENTS.md", kAlways);
  const std::string second = commit_file(git, "GEMINI.md", std::string(kHarmless) + kNever);
  git.git({"mv", "GEMINI.md", "CLAUDE.md"});
  const std::string renamed = git.commit();
  commit_file(git, "a.c", "");
  const std::string reworded =
      commit_file(git, "CLAUDE.md", std::string(kHarmless) + "- Never ever commit the lockfile.\n");
  commit_file(git, ".cursorrules", kAlways);
  git.remove("AGENTS.md");
  git.commit();

  EXPECT_EQ(json_of(git, {"blame", first_finding(git).substr(0, 6)})["commit"]["id"], second);
  EXPECT_EQ(json_of(git, {"blame", ".cursorrules:1"})["commit"]["id"], first);
  const json rule = json_of(git, {"blame", "CLAUDE.md:2"})["rules"][0];
  EXPECT_THAT(commits_in(rule["history"]), ElementsAre(reworded, renamed, second));
  EXPECT_THAT(each(rule["history"], "event"), ElementsAre("changed", "moved", "added"));
  EXPECT_THAT(rcg_ok(git, {"blame", rule["id"]}),
              AllOf(HasSubstr("at GEMINI.md:2"), HasSubstr("introduced by " + second.substr(0, 10))));
  EXPECT_EQ(json_of(git, {"blame", "AGENTS.md:1", "--rev", second})["commit"]["id"], first);
  EXPECT_THAT(rcg_error(git, {"blame", "AGENTS.md:1"}), HasSubstr("no rule at"));
  EXPECT_THAT(rcg_error(git, {"blame", "zzzzzz"}), HasSubstr("no finding or rule"));
}

TEST(Blame, NamesTheMergeThatBroughtTwoRulesTogether) {
  const GitRepo git;
  diverge(git);
  git.git({"merge", "--no-edit", "side"});
  const json blame = json_of(git, {"blame", first_finding(git)});
  EXPECT_EQ(blame["commit"]["id"], git.git({"rev-parse", "HEAD"}));
  EXPECT_THAT(commits_in({blame["rules"][0]["history"][0], blame["rules"][1]["history"][0]}),
              testing::UnorderedElementsAre(git.git({"rev-parse", "HEAD^1"}), git.git({"rev-parse", "HEAD^2"})));
}

TEST(Blame, NamesTheLatestIntroductionWhetherOrNotItIsAccepted) {
  const GitRepo git;
  commit_file(git, "AGENTS.md", std::string(kAlways) + kNever);
  commit_file(git, "AGENTS.md", kAlways);
  git.write("CLAUDE.md", kNever);
  const std::string id = first_finding(git);
  EXPECT_TRUE(json_of(git, {"blame", id})["commit"].is_null());
  EXPECT_THAT(rcg_ok(git, {"blame", id}), HasSubstr("not committed yet"));
  const std::string again = git.commit();
  rcg_ok(git, {"accept", "--all"});
  git.commit();
  EXPECT_EQ(json_of(git, {"blame", id})["commit"]["id"], again);
  EXPECT_THAT(json_of(git, {"log"})["commits"].back()["resolved"], IsEmpty());
}

TEST(Blame, SaysWhereAShallowCloneEnds) {
  const GitRepo origin;
  commit_file(origin, "AGENTS.md", kAlways);
  origin.commit();
  EXPECT_THAT(rcg_ok(GitRepo(origin, {"--depth=1"}), {"blame", "AGENTS.md:1"}),
              AllOf(HasSubstr("by or before"), HasSubstr("--unshallow")));
}

}  // namespace
}  // namespace rcg::e2e
