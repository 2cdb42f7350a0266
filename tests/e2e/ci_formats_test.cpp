#include <set>

#include "e2e/rcg.hpp"

namespace rcg::e2e {
namespace {

class CiFormats : public testing::Test {
 protected:
  CiFormats() {
    repo.write("CLAUDE.md", kNever);
    repo.commit();
  }

  std::string diff_as(const char* format) const {
    repo.git({"add", "--all"});
    const ProcessResult result = run_rcg(repo, {"diff", "HEAD", "--format", format});
    EXPECT_EQ(result.status, 1) << result.err;
    return result.out;
  }

  void write_conflicts(int count) const {
    std::string always;
    std::string never;
    for (int i = 0; i < count; ++i) {
      always += "- Always commit `file" + std::to_string(i) + ".lock`.\n";
      never += "- Never commit `file" + std::to_string(i) + ".lock`.\n";
    }
    repo.write("AGENTS.md", always);
    repo.write("GEMINI.md", never);
    ASSERT_EQ(json_of(repo, {"check"})["findings"].size(), count);
  }

  GitRepo repo;
};

TEST_F(CiFormats, EachMarksTheRuleThatTheChangeAdded) {
  repo.write("a b,c/AGENTS.md", std::string("# Git\n") + kAlways);
  json result = json::parse(diff_as("sarif"))["runs"][0]["results"][0];
  EXPECT_EQ(result["level"], "error");
  EXPECT_EQ(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], "a%20b%2Cc/AGENTS.md");
  EXPECT_EQ(result["locations"][0]["physicalLocation"]["region"]["startLine"], 2);
  EXPECT_EQ(result["relatedLocations"][0]["physicalLocation"]["artifactLocation"]["uri"], "CLAUDE.md");
  EXPECT_THAT(diff_as("github"), testing::StartsWith("::error file=a b%2Cc/AGENTS.md,line=2,endLine=2,title="));
  json issue = json::parse(diff_as("gitlab"))[0];
  EXPECT_EQ(issue["location"], json::parse(R"({"path": "a b,c/AGENTS.md", "lines": {"begin": 2}})"));
  EXPECT_EQ(issue["severity"], "blocker");
  EXPECT_THAT(diff_as("markdown"), AllOf(HasSubstr("```mermaid\nflowchart"), HasSubstr("new direct contradiction")));

  repo.write("a b,c/AGENTS.md", kAlways);
  EXPECT_EQ(json::parse(diff_as("gitlab"))[0]["fingerprint"], issue["fingerprint"]);
}

TEST(Mermaid, DollarSignsNeverPairUpAsMathematics) {
  const GitRepo git;
  git.write("AGENTS.md", "- Never write `$$x$$` in a script.\n");
  git.git({"add", "--all"});
  EXPECT_THAT(run_rcg(git, {"diff", "--format", "markdown"}).out, AllOf(HasSubstr("#36;"), Not(HasSubstr("#36;#36;"))));
}

TEST_F(CiFormats, PathsStartAtTheTopOfTheRepository) {
  repo.write("api/AGENTS.md", std::string(kAlways) + kNever);
  repo.git({"add", "--all"});
  EXPECT_THAT(run_rcg(repo, {"check", "api", "--format", "github"}).out, HasSubstr("file=api/AGENTS.md,"));
  EXPECT_EQ(run_rcg(repo, {"rules", "--format", "sarif"}).status, 2);
}

TEST_F(CiFormats, RuleTextStaysText) {
  repo.write("AGENTS.md", "- Always commit the lockfile (100% \"]\n  ::x [a](1) {0} <b>).\n");
  const std::string annotation = diff_as("github");
  EXPECT_EQ(std::ranges::count(annotation, '\n'), 1);
  EXPECT_THAT(annotation, HasSubstr("100%25"));
  EXPECT_THAT(json::parse(diff_as("sarif"))["runs"][0]["results"][0]["message"]["text"],
              HasSubstr(R"(\[a\](1) {{0}})"));
  EXPECT_THAT(diff_as("markdown"), AllOf(HasSubstr("#34;#93;"), HasSubstr("#60;b#62;"), Not(HasSubstr(" <b>"))));
}

TEST_F(CiFormats, ManyFindingsFitEveryLimit) {
  write_conflicts(300);
  const std::string comment = diff_as("markdown");
  EXPECT_LE(comment.size(), 16'000);
  EXPECT_THAT(comment,
              AllOf(HasSubstr("300 blocking"), HasSubstr("Not shown: 285 more"), HasSubstr("292 more findings")));
  const std::string annotations = diff_as("github");
  EXPECT_EQ(std::ranges::count(annotations, '\n'), 10);
  EXPECT_THAT(annotations, HasSubstr("291 more"));
  const auto fingerprints = each(json::parse(diff_as("gitlab")), "fingerprint");
  EXPECT_EQ(std::set(fingerprints.begin(), fingerprints.end()).size(), 300);
}

}  // namespace
}  // namespace rcg::e2e
