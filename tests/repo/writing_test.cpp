#include "repo/fixture.hpp"

namespace rcg {
namespace {

using Writing = BackendTest;
INSTANTIATE_TEST_SUITE_P(Repo, Writing, each_backend(), backend_name);

TEST_P(Writing, CommitsOnANewBranchWhatGitWouldCommit) {
  const GitRepo git;
  for (const char* path : {"a/run.md", "a.md", "a-b/x.md", "gone/only.md", "kept.sh"}) git.write(path, "old");
  for (const char* path : {"a/run.md", "kept.sh"}) {
    std::filesystem::permissions(git.path() / path, std::filesystem::perms::owner_all);
  }
  git.symlink("link", "a.md");
  const std::string head = git.commit();
  git.write("a.md", "unstaged");
  const std::string index = git.read(".git/index");

  const Repository repo = open_repo(git.path());
  const Commit made = repo.commit_on_new_branch(
      "rcg/x", repo.resolve("HEAD"), {{"a/run.md", "new"}, {"b/c/d.md", ""}, {"gone/only.md", std::nullopt}}, "Do it");
  EXPECT_EQ(git.read(".git/index"), index);
  EXPECT_EQ(git.git({"status", "--short", "--branch"}), "## main\n M a.md");
  EXPECT_EQ(git.git({"log", "-1", "--format=%H %P %an %s", "rcg/x"}), made.id + " " + head + " Test Do it");
  git.git({"fsck", "--strict"});

  git.write("a.md", "old");
  git.write("a/run.md", "new");
  git.write("b/c/d.md", "");
  git.remove("gone");
  EXPECT_EQ(made.tree, repo.resolve(git.commit()).tree);
}

TEST_P(Writing, RefusesAnExistingBranchAndOddPaths) {
  const GitRepo git;
  git.write("a.md", "old");
  git.symlink("link", "a.md");
  git.commit();
  const Repository repo = open_repo(git.path());
  const auto error = [&](const std::string& branch, const std::string& path) {
    return error_of([&] { repo.commit_on_new_branch(branch, repo.resolve("HEAD"), {{path, "new"}}, "Do it"); });
  };
  EXPECT_THAT(error("main", "a.md"), HasSubstr("exists already"));
  EXPECT_THAT(error("a..b", "a.md"), HasSubstr("a..b"));
  EXPECT_THAT(error("x", "link"), HasSubstr("not a plain file"));
  EXPECT_THAT(error("x", "link/b.md"), HasSubstr("not a plain folder"));
  EXPECT_THAT(error("x", "../b.md"), HasSubstr("no such path"));
  EXPECT_EQ(git.git({"branch", "--format=%(refname:short)"}), "main");
}

}  // namespace
}  // namespace rcg
