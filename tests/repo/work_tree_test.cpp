#include "repo/fixture.hpp"

namespace rcg {
namespace {

using WorkTree = BackendTest;
INSTANTIATE_TEST_SUITE_P(Repo, WorkTree, each_backend(), backend_name);

std::unique_ptr<FileSet> work_tree_of(const GitRepo& git) { return open_repo(git.path()).work_tree_files(); }

TEST_P(WorkTree, HoldsWhatGitAddWouldStage) {
  const GitRepo git;
  for (const char* path : {"edited.md", "gone/deleted.md", "tracked.log", "now-folder", "now-link", "dir/x.md"}) {
    git.write(path, "old");
  }
  git.commit();
  git.write(".gitignore", "*.log\nbuild/\n");
  for (const char* path : {"gone", "now-folder", "now-link", "dir"}) git.remove(path);
  for (const char* path : {"edited.md", "new/untracked.md", "ignored.log", "build/AGENTS.md", "now-folder/x.md"}) {
    git.write(path, "new");
  }
  git.symlink("now-link", "edited.md");
  const TempFolder outside;
  outside.write("x.md", "private");
  git.symlink("dir", outside.path());

  const auto files = work_tree_of(git);
  EXPECT_EQ(contents_of(files).at("edited.md"), "new");
  for (const char* path : {"gone", "ignored.log", "build", "dir/x.md"})
    EXPECT_EQ(files->find(path), std::nullopt) << path;
  const std::string tree = tree_id_of(files);
  git.git({"add", "--all"});
  EXPECT_EQ(tree, git.git({"write-tree"}));
}

TEST_P(WorkTree, OneIgnoreFileUndoesAnother) {
  const GitRepo git;
  git.write(".git/info/exclude", "CLAUDE.md\n");
  git.write("a/.gitignore", "!CLAUDE.md\n");
  git.write("a/CLAUDE.md", "kept");
  git.write("CLAUDE.md", "ignored");
  EXPECT_FALSE(work_tree_of(git)->find("CLAUDE.md"));
  // libgit2 alone gets this wrong, which is why git lists untracked files by default.
  EXPECT_TRUE(work_tree_of(git)->find("a/CLAUDE.md") || GetParam() == "libgit2");
}

TEST_P(WorkTree, CrlfCheckoutHasTheIdsOfHead) {
  const GitRepo origin;
  origin.write("a.md", "one\ntwo\n");
  origin.write("committed-as-crlf.md", "one\r\n");
  origin.write("binary.md", "one\n");
  origin.write("ident.md", "$Id$\n");
  origin.write(".gitattributes", "binary.md -text\nident.md ident\n");
  origin.commit();
  const GitRepo git(origin, {"--config=core.autocrlf=true", "--config=core.safecrlf=true"});
  ASSERT_EQ(git.read("a.md"), "one\r\ntwo\r\n");
  EXPECT_EQ(tree_id_of(work_tree_of(git)), git.git({"rev-parse", "HEAD^{tree}"}));

  for (const char* path : {"a.md", "new.md", "binary.md"}) git.write(path, "mixed\r\nends\n");
  const Contents contents = contents_of(work_tree_of(git));
  EXPECT_EQ(contents.at("a.md"), "mixed\nends\n");
  EXPECT_EQ(contents.at("new.md"), "mixed\nends\n");
  EXPECT_EQ(contents.at("binary.md"), "mixed\r\nends\n");
}

TEST_P(WorkTree, HonoursConfigurationInTheEnvironment) {
  const GitRepo git;
  git.write("a.md", "one\r\n");
  EXPECT_EQ(contents_of(work_tree_of(git)).at("a.md"), "one\r\n");
  const ScopedEnv hook(EnvChanges{{"GIT_CONFIG_PARAMETERS", "'core.autocrlf=true'"}});
  EXPECT_EQ(contents_of(work_tree_of(git)).at("a.md"), GetParam() == "libgit2" ? "one\r\n" : "one\n");
}

TEST_P(WorkTree, EncodedCheckoutHasTheIdsOfHead) {
  const GitRepo git;
  git.write(".gitattributes", "a.md working-tree-encoding=ISO-8859-1\n");
  git.write("a.md", "caf\xE9\n");
  git.commit();
  beyond_libgit2([&] { EXPECT_EQ(contents_of(work_tree_of(git)).at("a.md"), "café\n"); });
}

TEST_P(WorkTree, SymlinksCheckedOutAsFilesStaySymlinks) {
  const GitRepo origin;
  origin.write("AGENTS.md", "rules");
  origin.symlink("CLAUDE.md", "AGENTS.md");
  origin.commit();
  const GitRepo git(origin, {"--config=core.symlinks=false"});
  EXPECT_EQ(work_tree_of(git)->find("CLAUDE.md").value().kind, EntryKind::symlink);
}

TEST_P(WorkTree, RunsNoFilterDriverOrMonitor) {
  const GitRepo git;
  git.write("a.md", "old\n");
  git.write("empty.md", "");
  git.commit();
  git.write(".gitattributes", "*.md filter=mark\n");
  git.write("a.md", "new\r\n");
  git.git({"config", "filter.mark.clean", "touch .git/ran; cat"});
  git.git({"config", "filter.mark.required", "true"});
  git.git({"config", "core.fsmonitor", "touch .git/ran; false"});

  EXPECT_EQ(contents_of(work_tree_of(git)).at("a.md"), "new\r\n");
  EXPECT_FALSE(std::filesystem::exists(git.path() / ".git/ran"));
  git.git({"hash-object", "a.md"});
  EXPECT_TRUE(std::filesystem::exists(git.path() / ".git/ran"));
}

TEST_P(WorkTree, RefusesAFileThatChangedAfterListing) {
  const GitRepo git;
  git.write("a.md", "before");
  const auto files = work_tree_of(git);
  const FileEntry entry = files->find("a.md").value();
  git.write("a.md", "after");
  EXPECT_THAT(error_of([&] { files->read(entry, ample_bytes); }), HasSubstr("changed while"));
}

}  // namespace
}  // namespace rcg
