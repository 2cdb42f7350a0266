#include "e2e/workflow.hpp"

namespace rcg::e2e {
namespace {

// Two conflicts among four rules.
class Counts : public testing::Test {
 protected:
  Counts() {
    commit_file(repo, "AGENTS.md", std::string(kAlways) + "- Always squash commits.\n");
    commit_file(repo, "CLAUDE.md", std::string(kNever) + "- Never squash commits.\n");
  }

  GitRepo repo;
};

TEST_F(Counts, ComeBeforeTheScore) {
  const std::vector<std::vector<std::string>> commands{
      {"check"}, {"check", "--format=markdown"}, {"diff", "HEAD~1..HEAD"}, {"log"}};
  for (const std::vector<std::string>& command : commands) {
    const std::string report = run_rcg(repo, command).out;
    const std::size_t counts = report.find(command[0] == "log" ? "2 findings open" : "2 blocking findings");
    ASSERT_THAT(report, HasSubstr("coherence "));
    EXPECT_LT(counts, report.rfind("coherence ")) << report;
  }
}

TEST_F(Counts, AcceptingRaisesTheScoreButIsNoGain) {
  rcg_ok(repo, {"accept", "--all"});
  repo.commit();
  const json change = json_of(repo, {"diff", "HEAD~1..HEAD"});
  EXPECT_GT(change["head"]["score"], change["base"]["score"]);
  EXPECT_EQ(change["score_delta"], 0);
  EXPECT_THAT(rcg_ok(repo, {"diff", "HEAD~1..HEAD"}), HasSubstr("(+0.000, not counting what was accepted)"));
  EXPECT_EQ(json_of(repo, {"log"})["commits"].back()["score_delta"], 0);
}

TEST_F(Counts, AMendBesideAnAcceptanceIsStillAGain) {
  repo.write("CLAUDE.md", kNever);
  rcg_ok(repo, {"accept", "--all"});
  EXPECT_EQ(json_of(repo, {"diff", "HEAD"})["score_delta"], 0.25);
}

}  // namespace
}  // namespace rcg::e2e
