#include "e2e/rcg.hpp"

namespace rcg::e2e {
namespace {

constexpr const char* kAcceptedFile = ".rcg/accepted.yaml";

class Accept : public testing::Test {
 protected:
  Accept() {
    repo.write("AGENTS.md", kAlways);
    repo.write("CLAUDE.md", kNever);
    repo.commit();
  }

  json check() const { return json_of(repo, {"check"}); }
  std::string first_id() const { return check()["findings"][0]["id"]; }
  void accept() const { ASSERT_EQ(run_rcg(repo, {"accept", first_id(), "--reason", "On purpose"}).status, 0); }

  GitRepo repo;
};

TEST_F(Accept, AnAcceptedFindingNeitherBlocksNorWeighs) {
  const std::string id = first_id();
  EXPECT_THAT(run_rcg(repo, {"check"}).out, AllOf(HasSubstr("rcg"), HasSubstr("accept"), HasSubstr("--reason")));
  const std::string reason = "Libraries: \"yes\" # apps: no";
  EXPECT_THAT(each(json_of(repo, {"accept", id.substr(0, 6), "--reason", reason})["accepted"], "id"), ElementsAre(id));
  json report = check();
  EXPECT_EQ(report["status"], "pass");
  EXPECT_EQ(report["score"], 1);
  EXPECT_THAT(report["findings"], IsEmpty());
  EXPECT_EQ(report["accepted"][0]["blocking"], false);
  EXPECT_EQ(report["accepted"][0]["acceptance"]["reason"], reason);

  const std::string once = repo.read(kAcceptedFile);
  EXPECT_EQ(json_of(repo, {"accept", id, "--reason", "Again"})["already_accepted"].size(), 1);
  EXPECT_EQ(repo.read(kAcceptedFile), once);

  json change = json_of(repo, {"diff", "HEAD"});
  EXPECT_THAT(change["findings"]["resolved"], IsEmpty());
  EXPECT_THAT(each(change["findings"]["accepted"], "id"), ElementsAre(id));
  repo.commit();
  EXPECT_THAT(json_of(repo, {"diff", "HEAD"})["findings"]["accepted"], IsEmpty());
  repo.remove(kAcceptedFile);
  EXPECT_EQ(json_of(repo, {"diff", "HEAD"})["status"], "fail");
}

TEST_F(Accept, KeepsThePermissionsOfItsFile) {
  using std::filesystem::perms;
  constexpr perms kPrivate = perms::owner_read | perms::owner_write;
  repo.write(kAcceptedFile, "version: 1\n");
  std::filesystem::permissions(repo.path() / kAcceptedFile, kPrivate);
  accept();
  EXPECT_EQ(std::filesystem::status(repo.path() / kAcceptedFile).permissions(), kPrivate);
}

TEST_F(Accept, SurvivesMovesAndRewordingThatKeepsTheMeaning) {
  accept();
  repo.remove("CLAUDE.md");
  repo.write("docs/GEMINI.md", "# Git\r\n\r\n* Never commit\r\n  the **lockfile**\r\n");
  repo.write(".rcg/config.yaml", "supersedes: []\n");
  EXPECT_EQ(check()["accepted"].size(), 1);
  repo.write("docs/GEMINI.md", "You must never commit the lockfile.\n");
  EXPECT_EQ(check()["accepted"].size(), 1);
  EXPECT_EQ(check()["status"], "pass");
}

TEST_F(Accept, LapsesWhenTheMeaningChangesAndIsThenStale) {
  accept();
  repo.commit();
  repo.write("AGENTS.md", "- Always commit the changelog.\n");
  repo.write("CLAUDE.md", "- Never commit the changelog.\n");
  json report = check();
  EXPECT_EQ(report["status"], "fail");
  EXPECT_THAT(each(report["diagnostics"], "code"), ElementsAre("stale_acceptance"));
  EXPECT_EQ(json_of(repo, {"diff", "HEAD"})["status"], "fail");
  EXPECT_THAT(json_of(repo, {"check", "AGENTS.md"})["diagnostics"], IsEmpty());
  EXPECT_EQ(json_of(repo, {"accept", "--prune"})["pruned"].size(), 1);
  EXPECT_THAT(check()["diagnostics"], IsEmpty());
}

TEST_F(Accept, AProposalIsToldOfTheAcceptanceThatCoversIt) {
  accept();
  json report = json_of(repo, {"propose", "Never commit the lockfile.", "--into", "AGENTS.md"});
  EXPECT_EQ(report["status"], "pass");
  EXPECT_THAT(each(report["diagnostics"], "code"), ElementsAre("accepted_conflict"));
}

TEST_F(Accept, RestsOnTheTextsAlone) {
  repo.write(kAcceptedFile,
             "accepted:\n- {reason: Old, finding: '0000', type: some_old_type, a: Never commit the lockfile.,\n"
             "   b: [Gone since., Write tests. Always commit the lockfile.]}\n");
  EXPECT_EQ(check()["accepted"].size(), 1);
}

TEST_F(Accept, KeepsWhatPeopleWrote) {
  const std::string top = "\xEF\xBB\xBF# Ours\r\nAccepted:\r\n# ask the team\r\n";
  const std::string stale = "- reason: Old  # why\r\n  a: Use tabs.\r\n  b: Use spaces.\r\n";
  const std::string bottom = "\r\n# the end\r\nversion: 2";
  repo.write(kAcceptedFile, top + stale + bottom);
  accept();
  EXPECT_THAT(repo.read(kAcceptedFile), AllOf(testing::StartsWith(top + stale), HasSubstr(bottom)));
  EXPECT_EQ(run_rcg(repo, {"accept", "--prune"}).status, 0);
  EXPECT_THAT(repo.read(kAcceptedFile), AllOf(testing::StartsWith(top), HasSubstr(bottom), Not(HasSubstr("tabs"))));
  EXPECT_EQ(check()["status"], "pass");

  repo.write(kAcceptedFile, "accepted: []  # none yet\n");
  accept();
  EXPECT_THAT(repo.read(kAcceptedFile), HasSubstr("# none yet"));

  const std::string flow = R"({"accepted": [{"reason": "Old", "a": "Use tabs.", "b": "Use spaces."}]})";
  repo.write(kAcceptedFile, flow);
  EXPECT_THAT(run_rcg(repo, {"accept", "--all"}).err, HasSubstr("layout"));
  EXPECT_EQ(repo.read(kAcceptedFile), flow);
}

TEST_F(Accept, ABaselineDoesNotCoverLaterConflicts) {
  EXPECT_EQ(json_of(repo, {"accept", "--all"})["accepted"].size(), 1);
  repo.write("GEMINI.md", "- Always squash commits.\n- Never squash commits.\n");
  EXPECT_EQ(check()["findings"].size(), 1);
}

TEST_F(Accept, TakesAFindingThatOnlyTheIndexHas) {
  const std::string id = first_id();
  repo.write("CLAUDE.md", kHarmless);
  EXPECT_EQ(json_of(repo, {"accept", id, "--reason", "Staged"})["accepted"].size(), 1);
}

TEST_F(Accept, NamesTheCauseOfEachRefusal) {
  EXPECT_THAT(run_rcg(repo, {"accept", first_id()}).err, HasSubstr("--reason"));
  EXPECT_THAT(run_rcg(repo, {"accept", "zzzzzz", "--reason", "x"}).err,
              AllOf(HasSubstr("no finding"), HasSubstr("check out that branch")));
  EXPECT_EQ(run_rcg(repo, {"accept"}).status, 2);
  repo.write(kAcceptedFile, "version: 3\n");
  EXPECT_THAT(run_rcg(repo, {"check"}).err, HasSubstr("upgrade rcg"));
  repo.write(kAcceptedFile, "accepted:\n  - reason: Why\n");
  EXPECT_THAT(run_rcg(repo, {"check"}).err, HasSubstr("accepted.yaml:2"));

  const TempFolder elsewhere;
  repo.remove(".rcg");
  repo.symlink(".rcg", elsewhere.path().string());
  EXPECT_THAT(run_rcg(repo, {"accept", "--all"}).err, HasSubstr("symlink"));
  EXPECT_TRUE(std::filesystem::is_empty(elsewhere.path()));
}

TEST_F(Accept, ACommentBesideTheRuleDoesTheSame) {
  for (const char* text : {"- Never commit the lockfile. <!-- rcg:accept On purpose -->\n",
                           "<!-- RCG:ACCEPT\r\n  On purpose -->\r\n\r\nNever commit the lockfile.\r\n",
                           "> Never commit the lockfile. <!-- rcg:accept \"always commit\": On purpose -->\n"}) {
    repo.write("CLAUDE.md", text);
    EXPECT_EQ(check()["accepted"][0]["acceptance"]["reason"], "On purpose") << text;
  }
  repo.remove("CLAUDE.md");
  repo.write("rules.yaml", "rules:\n  # rcg:accept On purpose\n  - Never commit the lockfile.\n");
  EXPECT_EQ(check()["status"], "pass");
}

TEST_F(Accept, ACommentThatAcceptsNothingSaysSo) {
  const auto codes_with = [&](const std::string& text) {
    repo.write("CLAUDE.md", text);
    EXPECT_EQ(check()["status"], "fail") << text;
    return each(check()["diagnostics"], "code");
  };
  EXPECT_THAT(codes_with("Never commit the lockfile. <!-- rcg:accept \"Use tabs\" Why -->"),
              ElementsAre("stale_acceptance"));
  EXPECT_THAT(codes_with("Never commit the lockfile. <!-- rcg:accept -->"), ElementsAre("invalid_acceptance"));
  EXPECT_THAT(codes_with("<!-- rcg:accept Why -->\n# Git\nNever commit the lockfile."),
              ElementsAre("stale_acceptance"));
  EXPECT_THAT(codes_with("```\n<!-- rcg:accept Why -->\n```\nNever commit the lockfile."), IsEmpty());
}

TEST_F(Accept, AnOldCommentDoesNotExcuseANewConflict) {
  repo.write("CLAUDE.md", "- Never commit the lockfile. <!-- rcg:accept On purpose -->\n");
  repo.commit();
  repo.remove("CLAUDE.md");
  repo.write(".claude/CLAUDE.md", "- Never commit the lockfile. <!-- rcg:accept On purpose -->\n");
  EXPECT_EQ(json_of(repo, {"diff", "HEAD", "--policy-from", "base"})["status"], "pass");
  repo.remove(".claude");
  repo.write("AGENTS.md", "- Always commit the changelog.\n");
  repo.write("GEMINI.md", "- Never commit the changelog. <!-- rcg:accept On purpose -->\n");
  json report = json_of(repo, {"diff", "HEAD"});
  EXPECT_EQ(report["status"], "fail");
  EXPECT_THAT(each(report["diagnostics"], "code"), ElementsAre("lapsed_acceptance"));
}

}  // namespace
}  // namespace rcg::e2e
