#include "e2e/workflow.hpp"

namespace rcg::e2e {
namespace {

class DiffMerge : public testing::TestWithParam<const char*> {
 protected:
  harness::ScopedEnv backend{{{"RCG_GIT_BACKEND", GetParam()}}};
  GitRepo git;
};
INSTANTIATE_TEST_SUITE_P(Backends, DiffMerge, testing::Values("auto", "libgit2", "plumbing"));

TEST_P(DiffMerge, CatchesBranchesThatContradictOnlyTogether) {
  const std::string middle = "\nOne.\n\nTwo.\n\nThree.\n\n";
  git.write(".gitattributes", "*.md merge=own\n");
  commit_file(git, "AGENTS.md", middle);
  git.git({"config", "merge.own.driver", "touch driver-ran"});
  git.git({"switch", "--quiet", "--create", "side"});
  commit_file(git, "AGENTS.md", middle + kNever);
  git.git({"switch", "--quiet", "main"});
  commit_file(git, "AGENTS.md", kAlways + middle);
  const std::string objects = git.git({"count-objects"});

  EXPECT_EQ(json_of(git, {"diff", "main...side"})["status"], "pass");
  const json merged = json_of(git, {"diff", "--merge", "main", "side"});
  EXPECT_EQ(merged["status"], "fail");
  EXPECT_THAT(each(merged["diagnostics"], "code"), ElementsAre("only_when_merged"));
  EXPECT_EQ(json_of(git, {"diff", "--merge", "side"})["findings"], merged["findings"]);
  EXPECT_EQ(git.git({"count-objects"}), objects);
  EXPECT_EQ(git.git({"status", "--short"}), "");

  git.git({"config", "--unset", "merge.own.driver"});
  git.git({"merge", "--no-edit", "side"});
  EXPECT_EQ(json_of(git, {"diff", "HEAD~1..HEAD"})["findings"], merged["findings"]);
}

TEST_P(DiffMerge, OnlyAConflictInTheRulesLeavesItWithoutAnAnswer) {
  commit_file(git, "CLAUDE.md", "@extra.md\n");
  git.git({"branch", "side"});
  const auto write_on_both = [&](const std::string& file) {
    for (const char* branch : {"side", "main"}) {
      git.git({"switch", "--quiet", branch});
      commit_file(git, file, branch);
    }
  };
  write_on_both("a.c");
  EXPECT_THAT(each(json_of(git, {"diff", "--merge", "main", "side"})["diagnostics"], "code"),
              ElementsAre("merge_conflict"));
  write_on_both("extra.md");
  EXPECT_THAT(rcg_error(git, {"diff", "--merge", "main", "side"}), HasSubstr("their changes to extra.md conflict"));
}

TEST_P(DiffMerge, DoesNotHonourTheBranchsOwnExcuseWhenAskedNotTo) {
  diverge(git);
  git.git({"switch", "--quiet", "side"});
  commit_file(git, ".rcg/config.yaml", "exclude: AGENTS.md\n");
  EXPECT_NE(json_of(git, {"diff", "--merge", "main", "side"})["status"], "fail");
  EXPECT_EQ(json_of(git, {"diff", "--merge", "main", "side", "--policy-from", "base"})["status"], "fail");
}

TEST_P(DiffMerge, RefusesWhatCannotBeMerged) {
  git.commit();
  git.git({"switch", "--quiet", "--orphan", "apart"});
  git.commit("Apart");
  EXPECT_THAT(rcg_error(git, {"diff", "--merge", "main", "apart"}), HasSubstr("unrelated"));
  EXPECT_THAT(rcg_error(git, {"diff", "--merge"}), HasSubstr("--merge"));
}

}  // namespace
}  // namespace rcg::e2e
