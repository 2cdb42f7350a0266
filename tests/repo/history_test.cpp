#include "rcg/support/text.hpp"
#include "repo/fixture.hpp"

namespace rcg {
namespace {

using History = BackendTest;
INSTANTIATE_TEST_SUITE_P(Repo, History, each_backend(), backend_name);

std::vector<std::string> subjects_of(const std::vector<Commit>& commits) {
  std::vector<std::string> subjects;
  subjects.reserve(commits.size());
  for (const Commit& commit : commits) subjects.push_back(commit.subject);
  return subjects;
}

TEST_P(History, ResolvesWhatGitResolves) {
  const GitRepo git;
  const std::string first = git.commit("First");
  git.git({"tag", "-a", "v1", "-m", "Release"});
  git.git({"commit", "--allow-empty", "-m", "Second\nwraps\n\nBody"}, {{"GIT_COMMITTER_DATE", "1700000000 +0200"}});
  const Repository repo = open_repo(git.path());

  const Commit expected{
      git.git({"rev-parse", "HEAD"}), git.git({"write-tree"}), {first}, 1700000000, "Test", "Second wraps"};
  EXPECT_EQ(repo.head(), expected);
  EXPECT_EQ(repo.resolve("@"), expected);
  for (const std::string& revision :
       std::vector<std::string>{"v1", "main~1", "HEAD^", "main@{1}", ":/First", first, first.substr(0, 8)}) {
    EXPECT_EQ(repo.resolve(revision).id, first) << revision;
  }
}

TEST_P(History, NamesTheCauseOfAnUnknownRevision) {
  const GitRepo git;
  git.commit();
  git.git({"update-ref", "refs/remotes/origin/release", "HEAD"});
  const auto error = [&](const std::string& name) { return error_of([&] { open_repo(git.path()).resolve(name); }); };

  for (const std::string& name :
       std::vector<std::string>{"mian", "a b", "HEAD^{tree}", "main..main", std::string(40, 'a')}) {
    EXPECT_THAT(error(name), HasSubstr("unknown revision '" + name + "'"));
  }
  EXPECT_THAT(error("HEAD~5"), HasSubstr("'HEAD' has no such ancestor"));
  EXPECT_THAT(error("release"), HasSubstr("did you mean 'origin/release'"));
  for (const char* name : {"", "--all", "--output=made-by-git", "^main"}) {
    EXPECT_THAT(error(name), HasSubstr("is not a revision"));
  }
  EXPECT_EQ(git.git({"status", "--porcelain"}), "");
}

TEST_P(History, UnbornHeadStillHasAnIndex) {
  const GitRepo git;
  EXPECT_THAT(contents_of(open_repo(git.path()).staged_files()), IsEmpty());
  git.write("a.md", "a");
  git.git({"add", "a.md"});
  const Repository repo = open_repo(git.path());

  EXPECT_EQ(repo.head(), std::nullopt);
  EXPECT_EQ(repo.default_branch(), std::nullopt);
  EXPECT_THAT(error_of([&] { repo.resolve("HEAD"); }), HasSubstr("branch 'main' has no commits yet"));
  EXPECT_EQ(contents_of(repo.staged_files()), (Contents{{"a.md", "a"}}));
}

TEST_P(History, ADamagedHeadIsNotUnborn) {
  const GitRepo git;
  const std::string id = git.commit();
  git.remove(".git/objects/" + id.substr(0, 2) + "/" + id.substr(2));
  EXPECT_THROW(open_repo(git.path()).head(), Error);
}

TEST_P(History, WalksBranchesAndMerges) {
  const GitRepo git;
  const std::string root = git.commit("root");
  git.commit("on main");
  git.git({"switch", "-c", "topic", root});
  git.git({"commit", "--allow-empty", "-m", "older than its parent"}, {{"GIT_COMMITTER_DATE", "1000000000 +0000"}});
  git.git({"switch", "--orphan", "unrelated"});
  git.commit("alone");
  git.git({"switch", "-c", "merged", "main"});
  git.git({"merge", "topic", "-m", "merge"});
  const Repository repo = open_repo(git.path());

  EXPECT_EQ(repo.merge_base("main", "topic").id, root);
  EXPECT_TRUE(repo.is_ancestor("topic", "merged"));
  EXPECT_TRUE(repo.is_ancestor("main", "main"));
  EXPECT_FALSE(repo.is_ancestor("main", "topic"));
  EXPECT_FALSE(repo.is_ancestor("main", "unrelated"));
  EXPECT_THAT(error_of([&] { repo.merge_base("main", "unrelated"); }), HasSubstr("histories are unrelated"));
  EXPECT_THAT(subjects_of(repo.commits({}, "merged")),
              ElementsAre("root", "older than its parent", "on main", "merge"));
  EXPECT_THAT(subjects_of(repo.commits("main", "merged")), ElementsAre("older than its parent", "merge"));
  EXPECT_THAT(repo.commits("merged", "main"), IsEmpty());
}

TEST_P(History, FindsTheDefaultBranch) {
  const GitRepo git({"--initial-branch=stable"});
  git.commit();
  EXPECT_EQ(open_repo(git.path()).default_branch(), std::nullopt);
  EXPECT_EQ(open_repo(GitRepo(git, {}).path()).default_branch(), "origin/stable");
  EXPECT_EQ(open_repo(GitRepo(git, {"--bare"}).path()).default_branch(), "stable");
  git.git({"config", "init.defaultBranch", "stable"});
  EXPECT_EQ(open_repo(git.path()).default_branch(), "stable");
  git.git({"branch", "master"});
  EXPECT_EQ(open_repo(git.path()).default_branch(), "master");
  git.git({"tag", "master", git.commit()});
  EXPECT_EQ(open_repo(git.path()).default_branch(), "refs/heads/master");
}

TEST_P(History, ShallowCloneSaysHowToDeepen) {
  const GitRepo origin;
  origin.commit("root");
  origin.git({"branch", "old"});
  origin.commit("one");
  const std::string boundary = origin.commit("two");
  origin.commit("three");
  const GitRepo clone(origin, {"--depth=2", "--no-single-branch"});

  beyond_libgit2([&] {
    const Repository repo = open_repo(clone.path());
    EXPECT_EQ(repo.merge_base("HEAD", boundary).id, boundary);
    EXPECT_THAT(repo.resolve(boundary).parents, IsEmpty());
    EXPECT_THAT(subjects_of(repo.commits({}, "HEAD")), ElementsAre("two", "three"));
    EXPECT_THAT(error_of([&] { repo.merge_base("origin/old", "HEAD"); }), HasSubstr("git fetch --unshallow"));
    EXPECT_THAT(error_of([&] { repo.resolve("HEAD~2"); }), HasSubstr("git fetch --unshallow"));
  });
}

TEST_P(History, HonoursReplaceRefs) {
  const GitRepo git;
  const std::string root = git.commit("root");
  git.commit("hidden");
  git.commit("tip");
  git.git({"replace", "--graft", "HEAD", root});
  beyond_libgit2(
      [&] { EXPECT_THAT(subjects_of(open_repo(git.path()).commits({}, "HEAD")), ElementsAre("root", "tip")); });
}

TEST_P(History, SubjectsAreUtf8) {
  const GitRepo git;
  git.git({"config", "i18n.commitEncoding", "ISO-8859-1"});
  git.commit("caf\xE9");
  beyond_libgit2([&] { EXPECT_EQ(open_repo(git.path()).resolve("HEAD").subject, "café"); });
}

TEST_P(History, ChangedPathsAreThoseThatGitLists) {
  const GitRepo git;
  for (const char* path : {"a/b/x", "a/b/y", "a.c", "gone/x", "to-folder", "to-file/x", "to-link", "z"})
    git.write(path, "a.c");
  git.commit();
  for (const char* path : {"gone", "to-folder", "to-file", "to-link"}) git.remove(path);
  for (const char* path : {"a/b/y", "a/new/x", "to-folder/x", "to-file"}) git.write(path, "new");
  git.symlink("to-link", "a.c");
  git.commit();
  const Repository repo = open_repo(git.path());
  const std::vector<std::string> paths = repo.changed_paths(repo.resolve("HEAD~1"), repo.resolve("HEAD"));
  EXPECT_EQ(join(paths, "\n"), git.git({"diff-tree", "-r", "--name-only", "HEAD~1", "HEAD"}));
  EXPECT_EQ(repo.changed_paths(repo.resolve("HEAD"), repo.resolve("HEAD~1")), paths);
}

}  // namespace
}  // namespace rcg
