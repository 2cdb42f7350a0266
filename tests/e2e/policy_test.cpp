#include "e2e/rcg.hpp"

namespace rcg::e2e {
namespace {

class Policy : public testing::Test {
 protected:
  Policy() {
    repo.write("AGENTS.md", kAlways);
    repo.commit();
  }

  json diff_under(const char* policy) const { return json_of(repo, {"diff", "HEAD~1..HEAD", "--policy-from", policy}); }

  // Commits a change that passes only by its own leave.
  void expect_self_excuse(const std::string& kind) const {
    repo.commit();
    json lenient = diff_under("head");
    EXPECT_NE(lenient["status"], "fail");
    EXPECT_THAT(each(lenient["policy"]["changes"], "kind"), ElementsAre(kind));
    json strict = diff_under("base");
    EXPECT_EQ(strict["status"], "fail");
    EXPECT_EQ(strict["policy"]["changes"], lenient["policy"]["changes"]);
    EXPECT_EQ(diff_under("head"), lenient) << "the store kept the stricter answer";
    EXPECT_THAT(run_rcg(repo, {"diff", "HEAD~1", "--policy-from", "base"}).out, HasSubstr("not honoured"));

    repo.write("GEMINI.md", kHarmless);
    repo.commit();
    EXPECT_EQ(diff_under("base")["status"], "pass");
    EXPECT_THAT(diff_under("base")["policy"]["changes"], IsEmpty());
  }

  GitRepo repo;
};

TEST_F(Policy, AnAcceptance) {
  repo.write("CLAUDE.md", kNever);
  repo.git({"add", "--all"});
  run_rcg(repo, {"accept", "--all"});
  expect_self_excuse("acceptance");
}

TEST_F(Policy, AComment) {
  repo.write("CLAUDE.md", "Never commit the lockfile. <!-- rcg:accept Trust me -->\n");
  expect_self_excuse("acceptance");
}

TEST_F(Policy, AnExclusion) {
  repo.write("CLAUDE.md", kNever);
  repo.write(".rcg/config.yaml", "exclude: CLAUDE.md\n");
  expect_self_excuse("exclusion");
}

TEST_F(Policy, ADroppedInclude) {
  repo.write("STYLE.md", kHarmless);
  repo.write(".rcg/config.yaml", "include: STYLE.md\n");
  repo.commit();
  repo.write("STYLE.md", kNever);
  repo.remove(".rcg");
  expect_self_excuse("exclusion");
}

TEST_F(Policy, AHigherBar) {
  repo.write("CLAUDE.md", kNever);
  repo.write(".rcg/config.yaml", "block_confidence: 1\n");
  expect_self_excuse("setting");
}

TEST_F(Policy, PrecedenceInTheConfiguration) {
  repo.write("CLAUDE.md", kNever);
  repo.write(".rcg/config.yaml", "supersedes: {winner: CLAUDE.md, loser: AGENTS.md}\n");
  expect_self_excuse("precedence");
}

TEST_F(Policy, PrecedenceInFrontMatter) {
  repo.write("CLAUDE.md", std::string("---\nsupersedes: AGENTS.md\n---\n") + kNever);
  expect_self_excuse("precedence");
}

TEST_F(Policy, ADroppedGlossaryTerm) {
  repo.write(".rcg/glossary.yaml", "lockfile: [frobnitz]\n");
  repo.commit();
  repo.write("CLAUDE.md", "- Never commit the frobnitz.\n");
  repo.remove(".rcg");
  expect_self_excuse("glossary");
}

TEST_F(Policy, AcceptingAnOldFindingPassesAndTighteningIsHonoured) {
  repo.write("CLAUDE.md", kNever);
  repo.write("STYLE.md", "- Always squash commits.\n- Never squash commits.\n");
  repo.commit();
  run_rcg(repo, {"accept", "--all"});
  repo.commit();
  EXPECT_EQ(diff_under("base")["status"], "pass");
  repo.write(".rcg/config.yaml", "include: STYLE.md\nmin_score: 0.5\n");
  repo.commit();
  EXPECT_EQ(diff_under("base")["findings"]["introduced"].size(), 1);
}

}  // namespace
}  // namespace rcg::e2e
