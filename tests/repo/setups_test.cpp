#include "repo/fixture.hpp"

namespace rcg {
namespace {

namespace fs = std::filesystem;

using Setups = BackendTest;
INSTANTIATE_TEST_SUITE_P(Repo, Setups, each_backend(), backend_name);

Contents sample() {
  return {{"AGENTS.md", "top\n"}, {"a/AGENTS.md", "a\n"}, {"b/c/AGENTS.md", "c\n"}, {"b/empty", ""}};
}

void commit_sample(const GitRepo& git) {
  for (const auto& [path, bytes] : sample()) git.write(path, bytes);
  git.commit();
}

void expect_sample(const fs::path& path) {
  const Repository repo = open_repo(path);
  const Commit head = repo.resolve("HEAD");
  EXPECT_EQ(contents_of(repo.files_at(head)), sample());
  EXPECT_EQ(contents_of(repo.staged_files()), sample());
  EXPECT_EQ(contents_of(repo.work_tree_files()), sample());
  EXPECT_EQ(tree_id_of(repo.work_tree_files()), head.tree);
}

TEST_P(Setups, LocatesTheRepositoryFromAnyPath) {
  const GitRepo git;
  commit_sample(git);
  const TempFolder outside;
  outside.symlink("link", git.path() / "b");

  const RepoLocation location = open_repo(outside.path() / "link/c").location();
  EXPECT_EQ(location.work_tree, git.path());
  EXPECT_EQ(location.common_dir, git.path() / ".git");
  EXPECT_EQ(location.prefix, "b/c");
  EXPECT_EQ(open_repo(git.path()).location().prefix, "");
  EXPECT_EQ(open_repo(git.path() / "a/AGENTS.md").location().prefix, "a/AGENTS.md");
  EXPECT_TRUE(open_repo(git.path() / ".git").is_bare());
  EXPECT_FALSE(Repository::open(outside.path()));
  outside.write("HEAD", "not a repository's");
  EXPECT_FALSE(Repository::open(outside.path()));
  EXPECT_THAT(error_of([&] { open_repo(git.path() / "nope"); }), HasSubstr("No such file"));
}

TEST_P(Setups, PackedWithIndexVersion4) {
  const GitRepo git;
  commit_sample(git);
  git.git({"update-index", "--index-version=4", "--untracked-cache"});
  git.git({"gc", "--quiet"});
  git.git({"multi-pack-index", "write"});
  expect_sample(git.path());
}

TEST_P(Setups, BareRepository) {
  const GitRepo origin;
  commit_sample(origin);
  const GitRepo bare(origin, {"--bare"});
  const Repository repo = open_repo(bare.path());
  EXPECT_EQ(contents_of(repo.files_at(repo.resolve("main"))), sample());
  EXPECT_THAT(error_of([&] { repo.work_tree_files(); }), HasSubstr("is bare"));
  EXPECT_THAT(error_of([&] { repo.staged_files(); }), HasSubstr("is bare"));
}

TEST_P(Setups, LinkedWorktreeWithItsHookEnvironment) {
  const GitRepo git;
  commit_sample(git);
  const TempFolder linked;
  git.git({"worktree", "add", "--detach", linked.path()});
  git.write("AGENTS.md", "only in the main work tree");
  git.commit();
  expect_sample(linked.path());

  const fs::path git_dir = open_repo(linked.path()).location().git_dir;
  const ScopedEnv hook({{"GIT_DIR", git_dir}, {"GIT_INDEX_FILE", git_dir / "index"}});
  expect_sample(linked.path() / "a");
  EXPECT_EQ(open_repo(linked.path() / "a").location().common_dir, git.path() / ".git");
  EXPECT_EQ(contents_of(open_repo(git.path()).staged_files()).at("AGENTS.md"), "only in the main work tree");
}

TEST_P(Setups, HonoursTheIndexFileVariable) {
  const GitRepo git;
  commit_sample(git);
  git.write("new.md", "new");
  git.git({"add", "new.md"}, {{"GIT_INDEX_FILE", ".git/next-index"}});
  for (const fs::path& file : {fs::path(".git/next-index"), git.path() / ".git/next-index"}) {
    const ScopedEnv hook(EnvChanges{{"GIT_INDEX_FILE", file}});
    EXPECT_EQ(contents_of(open_repo(git.path() / "a").staged_files()), (Contents{{"new.md", "new"}}));
  }
  const ScopedEnv wrong(EnvChanges{{"GIT_INDEX_FILE", "absent"}});
  EXPECT_THAT(error_of([&] { open_repo(git.path()); }), HasSubstr("GIT_INDEX_FILE"));
}

TEST_P(Setups, WorkTreeApartFromItsGitDir) {
  const GitRepo git;
  commit_sample(git);
  const TempFolder elsewhere;
  fs::rename(git.path() / ".git", elsewhere.path() / "store");
  const ScopedEnv env(
      {{"GIT_DIR", fs::relative(elsewhere.path() / "store")}, {"GIT_WORK_TREE", fs::relative(git.path())}});
  expect_sample(git.path());
}

TEST_P(Setups, Sha256) {
  const GitRepo git({"--object-format=sha256"});
  commit_sample(git);
  beyond_libgit2([&] { expect_sample(git.path()); });
}

TEST_P(Setups, SplitIndex) {
  const GitRepo git;
  commit_sample(git);
  git.git({"update-index", "--split-index"});
  beyond_libgit2([&] { expect_sample(git.path()); });
}

TEST_P(Setups, ManyFilesIndexWithoutChecksum) {
  const GitRepo git;
  git.git({"config", "feature.manyFiles", "true"});
  commit_sample(git);
  // git 2.40 and later write these zeros themselves.
  const std::string index = git.read(".git/index");
  git.write(".git/index", index.substr(0, index.size() - 20) + std::string(20, '\0'));
  // Only some versions of libgit2 reject it.
  EXPECT_THAT(error_of([&] { expect_sample(git.path()); }),
              testing::AnyOf("no error", HasSubstr(GetParam() == "libgit2" ? "checksum" : "no error")));
}

TEST_P(Setups, SparseCheckoutAndSparseIndex) {
  const GitRepo git;
  commit_sample(git);
  git.git({"sparse-checkout", "set", "--cone", "a"});
  ASSERT_FALSE(fs::exists(git.path() / "b"));
  expect_sample(git.path());
  git.git({"sparse-checkout", "reapply", "--sparse-index"});
  beyond_libgit2([&] { expect_sample(git.path()); });
}

TEST_P(Setups, ShallowClone) {
  const GitRepo origin;
  origin.commit();
  commit_sample(origin);
  const GitRepo clone(origin, {"--depth=1"});
  if (GetParam() != "libgit2") expect_sample(clone.path());
  EXPECT_EQ(contents_of(open_repo(clone.path()).staged_files()), sample());
}

TEST_P(Setups, PartialCloneFetchesOrFails) {
  const GitRepo origin;
  commit_sample(origin);
  origin.write("AGENTS.md", "newer");
  origin.commit();
  const auto old_contents = [](const GitRepo& clone) {
    const Repository repo = open_repo(clone.path());
    return contents_of(repo.files_at(repo.resolve("HEAD~1")));
  };
  for (const char* filter : {"--filter=blob:none", "--filter=tree:0"}) {
    const GitRepo clone(origin, {filter});
    beyond_libgit2([&] { EXPECT_EQ(old_contents(clone), sample()); });
  }
  const GitRepo cut_off(origin, {"--filter=blob:none"});
  cut_off.git({"remote", "set-url", "origin", cut_off.path() / "gone"});
  EXPECT_THAT(error_of([&] { old_contents(cut_off); }),
              HasSubstr(GetParam() == "libgit2" ? "not found" : "partial clone"));
}

TEST_P(Setups, ObjectsInQuarantine) {
  const GitRepo git;
  commit_sample(git);
  fs::rename(git.path() / ".git/objects", git.path() / ".git/incoming");
  fs::create_directory(git.path() / ".git/objects");
  const ScopedEnv hook(EnvChanges{{"GIT_OBJECT_DIRECTORY", git.path() / ".git/incoming"}});
  beyond_libgit2([&] { expect_sample(git.path()); });
}

TEST_P(Setups, ACommittedBareRepositoryIsOnlyContent) {
  const GitRepo git;
  const TempFolder outside;
  outside.write("private.md", "private");
  git.git({"init", "--bare", "--template=", "fixture"});
  git.git({"config", "--file=fixture/config", "core.bare", "false"});
  git.git({"config", "--file=fixture/config", "core.worktree", outside.path()});
  git.commit();

  const Repository repo = open_repo(git.path() / "fixture");
  EXPECT_EQ(repo.location().work_tree, git.path());
  EXPECT_EQ(repo.location().prefix, "fixture");
}

TEST(BackendChoice, RejectsAnUnknownName) {
  const TempFolder folder;
  const ScopedEnv env(EnvChanges{{"RCG_GIT_BACKEND", "svn"}});
  EXPECT_THAT(error_of([&] { open_repo(folder.path()); }), HasSubstr("auto, libgit2 or plumbing"));
}

TEST(BackendChoice, NeedsGitOnlyForWhatLibgit2CannotRead) {
  const GitRepo git;
  commit_sample(git);
  const GitRepo split(git, {});
  split.git({"update-index", "--split-index"});
  const ScopedEnv isolation(harness::isolated_env());
  const ScopedEnv no_git({{"PATH", git.path()}, {"RCG_GIT_BACKEND", "auto"}});
  expect_sample(git.path());
  EXPECT_THAT(error_of([&] { expect_sample(split.path()); }), HasSubstr("cannot run 'git'"));
}

}  // namespace
}  // namespace rcg
