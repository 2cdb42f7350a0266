#include "e2e/rcg.hpp"

namespace rcg::e2e {
namespace {

TEST(Check, ReportsAContradictionInTheContractsShape) {
  const GitRepo repo;
  repo.write("AGENTS.md", std::string("# Rules\n\n") + kAlways + kNever);
  json report = json_of(repo, {"check"});
  EXPECT_EQ(report["schema"], 1);
  EXPECT_EQ(report["status"], "fail");
  EXPECT_EQ(report["rule_count"], 2);
  EXPECT_EQ(report["score"], 0.5);
  EXPECT_EQ(report["accepted"], json::array());
  ASSERT_EQ(report["findings"].size(), 1);
  json& finding = report["findings"][0];
  EXPECT_EQ(finding["type"], "direct_contradiction");
  EXPECT_EQ(finding["blocking"], true);
  for (const char* key : {"id", "pass", "severity", "confidence", "drift", "agents", "witness", "reason"}) {
    EXPECT_TRUE(finding.contains(key)) << key;
  }
  json& never = finding[finding["a"]["line"] == 4 ? "a" : "b"];
  EXPECT_EQ(never["file"], "AGENTS.md");
  EXPECT_EQ(never["end_line"], 4);
  EXPECT_EQ(never["text"], "Never commit the lockfile.");
  EXPECT_EQ(never["modality"], "MUST_NOT");
  EXPECT_EQ(never["copies"], json::array());

  EXPECT_EQ(repo.git({"status", "--porcelain"}), "?? AGENTS.md");
  repo.commit();
  EXPECT_EQ(report["corpus_tree"], repo.git({"rev-parse", "HEAD^{tree}"}));
}

TEST(Check, ReadsTheWorkTreeTheIndexOrARevision) {
  const GitRepo repo;
  repo.write("AGENTS.md", kHarmless);
  repo.commit();
  repo.write("AGENTS.md", std::string(kHarmless) + kAlways);
  repo.git({"add", "."});
  repo.write("AGENTS.md", std::string(kHarmless) + kAlways + kNever);
  EXPECT_EQ(json_of(repo, {"check", "--rev", "HEAD"})["rule_count"], 1);
  EXPECT_EQ(json_of(repo, {"check", "--staged"})["rule_count"], 2);
  EXPECT_EQ(json_of(repo, {"check"})["rule_count"], 3);
}

TEST(Check, APathIsTheCorpusRootAndNoPathIsTheWholeWorkTree) {
  const GitRepo repo;
  repo.write("AGENTS.md", kHarmless);
  repo.write("web/AGENTS.md", kAlways);
  repo.write("ignored/AGENTS.md", kNever);
  repo.write(".gitignore", "ignored\n");
  repo.commit();
  const auto files = [&](const std::vector<std::string>& arguments) {
    return each(json_of(repo, arguments)["files"], "file");
  };
  EXPECT_THAT(files({"-C", "web", "rules"}), ElementsAre("AGENTS.md", "web/AGENTS.md"));
  EXPECT_THAT(files({"rules", "web"}), ElementsAre("AGENTS.md"));
  EXPECT_THAT(files({"rules", "web", "--rev", "HEAD"}), ElementsAre("AGENTS.md"));
  EXPECT_THAT(files({"rules", "ignored"}), ElementsAre("AGENTS.md"));
  EXPECT_THAT(files({"rules", "web/AGENTS.md"}), ElementsAre("web/AGENTS.md"));
}

TEST(Check, WorksOutsideGitOnAFolderOrAnyFile) {
  const TempFolder folder;
  folder.write("notes.md", std::string(kAlways) + kNever);
  folder.write(".cursor/rules/a.mdc", std::string("---\nglobs: src/**\n---\n") + kAlways);
  EXPECT_EQ(json_of(folder, {"check"})["status"], "pass");
  EXPECT_EQ(json_of(folder, {"check", "notes.md"})["status"], "fail");
  EXPECT_EQ(json_of(folder, {"rules", ".cursor/rules/a.mdc"})["rules"][0]["scope"], json::array({"src/**"}));
}

TEST(Check, AnEmptyCorpusSaysWhatWasLookedFor) {
  const GitRepo repo;
  json report = json_of(repo, {"check"});
  EXPECT_EQ(report["status"], "pass");
  EXPECT_THAT(each(report["diagnostics"], "code"), ElementsAre("empty_corpus"));
  EXPECT_THAT(run_rcg(repo, {"check"}).out, HasSubstr("AGENTS.md"));
}

TEST(Check, ALowScoreFailsOnlyUnderAMinimumThatWasSet) {
  const TempFolder folder;
  folder.write("AGENTS.md", "- Keep lines under 72 characters.\n");
  folder.write("CLAUDE.md", "- Keep lines under 100 characters.\n");
  const json report = json_of(folder, {"check"});
  EXPECT_LT(report["score"], 0.9);
  EXPECT_EQ(report["status"], "warn");
  EXPECT_EQ(json_of(folder, {"check", "--min-score", "0.9"})["status"], "fail");
  folder.write(".rcg/config.yaml", "min_score: 0.9\n");
  EXPECT_EQ(json_of(folder, {"check"})["status"], "fail");
  EXPECT_EQ(json_of(folder, {"check", "--min-score", "0.1"})["status"], "warn");
}

TEST(Check, AFileThatCannotBeReadFails) {
  const TempFolder folder;
  folder.write("AGENTS.md", "- Never \xff\xfe commit.\n");
  EXPECT_EQ(json_of(folder, {"check"})["status"], "fail");
  folder.write("AGENTS.md", std::string(17U << 20U, 'x'));
  EXPECT_THAT(each(json_of(folder, {"check"})["diagnostics"], "level"), ElementsAre("error"));
}

TEST(Score, BreaksDownByTypeAndByRule) {
  const TempFolder folder;
  folder.write("AGENTS.md", std::string(kAlways) + kNever + kHarmless);
  json report = json_of(folder, {"score"});
  EXPECT_EQ(report["by_type"]["direct_contradiction"]["findings"], 1);
  ASSERT_EQ(report["rules"].size(), 2);
  EXPECT_EQ(report["rules"][0]["share"], 0.5);
}

TEST(Text, QuotesBothRulesAndSaysWhatToDo) {
  const TempFolder folder;
  folder.write("AGENTS.md", std::string(kAlways) + kNever);
  const std::string plain = run_rcg(folder, {"check"}).out;
  EXPECT_THAT(plain,
              AllOf(HasSubstr("--> AGENTS.md:1 (MUST)\n   |  Always commit the lockfile.\n"), HasSubstr("AGENTS.md:2"),
                    HasSubstr("next: "), HasSubstr("fail: 1 blocking finding"), Not(HasSubstr("\x1b"))));
  EXPECT_THAT(run_rcg(folder, {"check", "--color", "always"}).out, HasSubstr("\x1b["));
}

TEST(Text, RuleTextAndPathsStayText) {
  const TempFolder folder;
  const std::string tail = " the lockfile \x1b[2J for @team <img src=x>.\n";
  folder.write("a\x1b[1m\n@b/AGENTS.md", "- Always commit" + tail + "- Never commit" + tail);
  for (const char* command : {"check", "rules", "score"}) {
    EXPECT_THAT(run_rcg(folder, {command}).out, AllOf(HasSubstr("<U+001B>[1m<U+000A>"), Not(HasSubstr("\x1b"))));
    EXPECT_THAT(run_rcg(folder, {command, "--format", "markdown"}).out,
                AllOf(HasSubstr("`@team`"), HasSubstr("\\<img"), Not(HasSubstr("\x1b")), Not(HasSubstr("\n@b"))));
  }
}

TEST(CommandLine, TroubleExitsWithTwoAndNamesTheCause) {
  const GitRepo repo;
  repo.write("AGENTS.md", kAlways);
  repo.commit();
  repo.write(".rcg/config.yaml", "exclued: [a]\n");
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{}, "Usage"},
      {{"chekc"}, "chekc"},
      {{"check", "--format", "xml"}, "xml"},
      {{"check", "--min-score", "80"}, "between 0 and 1"},
      {{"check", "--rev", "HEAD", "--staged"}, "--staged"},
      {{"check", "nowhere"}, "nowhere"},
      {{"-C", "nowhere", "check"}, "nowhere"},
      {{"check"}, "exclued"},
      {{"diff", "mian..HEAD"}, "mian"},
      {{"diff", "--staged", "HEAD..HEAD"}, "--staged"},
  };
  for (const auto& [arguments, cause] : cases) {
    const ProcessResult result = run_rcg(repo, arguments);
    EXPECT_EQ(result.status, 2) << cause;
    EXPECT_THAT(result.err, HasSubstr(cause));
    EXPECT_EQ(result.out, "");
  }
  EXPECT_THAT(run_rcg(TempFolder(), {"diff"}).err, HasSubstr("not in a git repository"));
  EXPECT_THAT(run_rcg(repo, {"--version"}).out, testing::StartsWith("rcg "));
}

TEST(CommandLine, AClosedPipeIsQuiet) {
  const TempFolder folder;
  std::string rules;
  for (int i = 0; i < 400; ++i) rules += "- Always document `function" + std::to_string(i) + "`.\n";
  folder.write("AGENTS.md", rules);
  const ProcessResult result = harness::run(
      {"sh", "-c", R"({ "$0" rules --format json; echo "status $?" >&2; } | true)", RCG_BINARY}, folder.path());
  EXPECT_EQ(result.err, "status 0\n");
}

TEST(FrontMatter, QuotedKeysStillGiveTheScope) {
  const TempFolder folder;
  folder.write(".cursor/rules/a.mdc", std::string("---\n\"description\": Style\n'globs': src/**\n---\n") + kAlways);
  EXPECT_EQ(json_of(folder, {"rules"})["rules"][0]["scope"], json({"src/**"}));
}

}  // namespace
}  // namespace rcg::e2e
