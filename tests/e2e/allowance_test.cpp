// `rcg diff --allowed-by`: a maintainer lets a change's own acceptances count.

#include "e2e/workflow.hpp"

namespace rcg::e2e {
namespace {

class Allowance : public testing::Test {
 protected:
  Allowance() { commit_file(repo, "AGENTS.md", kAlways); }

  void accept_all() const {
    repo.git({"add", "--all"});
    for (const std::string& id : each(json_of(repo, {"check"})["findings"], "id"))
      rcg_ok(repo, {"accept", id, "--reason", "Only the app pins"});
    repo.commit();
  }

  static std::vector<std::string> gate(const std::string& allowed_by) {
    return {"diff", "HEAD~..HEAD", "--policy-from", "base", "--allowed-by", allowed_by};
  }

  GitRepo repo;
};

TEST_F(Allowance, LetsAnEntryCountAndSaysWhoAllowedIt) {
  repo.write("CLAUDE.md", kNever);
  accept_all();
  EXPECT_EQ(json_of(repo, gate(" "))["status"], "fail");
  EXPECT_THAT(run_rcg(repo, gate("")).out, AllOf(HasSubstr("this change accepts it (“Only the app pins”)"),
                                                 HasSubstr("other than the author"), Not(HasSubstr("rcg accept"))));
  const json report = json_of(repo, gate("keeper"));
  EXPECT_EQ(report["status"], "pass");
  EXPECT_EQ(report["policy"]["allowed_by"], "keeper");
  EXPECT_THAT(rcg_ok(repo, gate("keeper")), AllOf(HasSubstr("as allowed by keeper"), Not(HasSubstr("not honoured"))));
}

TEST_F(Allowance, QuotesAnAcceptanceOnce) {
  const auto expect_each_once = [&] {
    for (const char* format : {"text", "markdown"}) {
      const std::string report = rcg_ok(repo, {"diff", "HEAD~..HEAD", "--format", format});
      // The diagram of a comment draws the rules too.
      const std::string words = report.substr(0, report.find("```mermaid"));
      EXPECT_THAT(words, HasSubstr("direct contradiction with"));
      for (const char* quoted : {"Only the app pins", "Always commit", "Never commit"}) {
        EXPECT_THAT(words, HasSubstr(quoted));
        EXPECT_EQ(words.find(quoted), words.rfind(quoted)) << words;
      }
    }
  };
  commit_file(repo, "CLAUDE.md", kNever);
  accept_all();
  expect_each_once();
  repo.git({"reset", "--hard", "HEAD~"});
  commit_file(repo, "CLAUDE.md", "- Never commit the lockfile. <!-- rcg:accept Only the app pins -->\n");
  expect_each_once();
}

TEST_F(Allowance, LetsACommentCount) {
  commit_file(repo, "CLAUDE.md", "- Never commit the lockfile. <!-- rcg:accept Only the app pins -->\n");
  EXPECT_THAT(run_rcg(repo, gate("")).out, HasSubstr("this change accepts it"));
  EXPECT_EQ(json_of(repo, gate("keeper"))["status"], "pass");
}

TEST_F(Allowance, ExcusesNothingElse) {
  repo.write(".rcg/config.yaml", "exclude: CLAUDE.md\n");
  commit_file(repo, "CLAUDE.md", kNever);
  const ProcessResult result = run_rcg(repo, gate("keeper"));
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.out, AllOf(HasSubstr("not honoured"), HasSubstr("Run its `rcg accept`")));
}

TEST_F(Allowance, MeansNothingUnderTheHeadsPolicy) {
  EXPECT_THAT(rcg_error(repo, {"diff", "--allowed-by", "keeper"}), HasSubstr("--policy-from base"));
}

}  // namespace
}  // namespace rcg::e2e
