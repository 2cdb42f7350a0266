#include <sys/stat.h>

#include <random>

#include "repo/fixture.hpp"

namespace rcg {
namespace {

using FileSets = BackendTest;
INSTANTIATE_TEST_SUITE_P(Repo, FileSets, each_backend(), backend_name);

// Four views of a work tree that is clean.
std::vector<std::unique_ptr<FileSet>> views_of(const GitRepo& git, const std::string& root = "") {
  const Repository repo = open_repo(git.path());
  std::vector<std::unique_ptr<FileSet>> views;
  views.push_back(repo.files_at(repo.resolve("HEAD"), root));
  views.push_back(repo.staged_files(root));
  views.push_back(repo.work_tree_files(root));
  views.push_back(folder_files(git.path() / root));
  return views;
}

class CountingMemo final : public SubtreeMemo {
 public:
  std::optional<std::vector<FileEntry>> get(const std::string& tree, const std::string& path) override {
    const auto found = known_.find(tree + path);
    return found == known_.end() ? std::nullopt : std::optional(found->second);
  }
  void put(const std::string& tree, const std::string& path, const std::vector<FileEntry>& entries) override {
    known_[tree + path] = entries;
    walked_.push_back(path);
  }
  std::vector<std::string> take_walked() { return std::exchange(walked_, {}); }

 private:
  std::map<std::string, std::vector<FileEntry>> known_;
  std::vector<std::string> walked_;
};

TEST_P(FileSets, EveryViewHashesToGitsTreeForRandomPaths) {
  // These sort differently as files and as folders, or need quoting.
  const std::vector<std::string> names{"a", "a.b", "a-b", "a0", "é", "two words", "line\nbreak", "*", ":x", "-n"};
  std::mt19937 random(7);
  const GitRepo git;
  for (int i = 0; i < 60; ++i) {
    std::string path;
    for (auto depth = random() % 3; depth > 0; --depth) path += names[random() % names.size()] + "/";
    git.write(path + names[random() % names.size()] + ".md", std::to_string(i));
  }
  git.symlink("a/link", "../nowhere");
  git.commit();
  for (const std::string root : {"", "a", "*", ":x"}) {
    for (const auto& files : views_of(git, root)) {
      EXPECT_EQ(tree_id_of(files), git.git({"rev-parse", "HEAD:" + root})) << root;
    }
  }
  EXPECT_EQ(tree_id_of(no_files(ObjectFormat::sha1)), git.git({"mktree"}));
}

TEST_P(FileSets, ListsFindsAndReadsWithinALimit) {
  const GitRepo git;
  git.write("a/big.md", std::string(200000, 'x'));
  git.write("a/small.md", "12345");
  git.write("a/other.txt", "");
  git.write("a.md", "");
  git.commit();
  const auto markdown = [](std::string_view path, EntryKind /*kind*/) { return path.ends_with(".md"); };
  for (const auto& files : views_of(git)) {
    const FileEntry big = files->find("a/big.md").value();
    const FileEntry small = files->find("a/small.md").value();
    EXPECT_THAT(files->list(markdown, "a").entries, ElementsAre(big, small));
    EXPECT_THAT(files->list(markdown, "a.md").entries, IsEmpty());
    EXPECT_EQ(files->read(big, 199999), std::nullopt);
    EXPECT_EQ(files->read(small, 5), "12345");
    EXPECT_EQ(files->read(big, 200000), std::string(200000, 'x'));
    EXPECT_EQ(files->find("a"), (FileEntry{"a", EntryKind::folder}));
    for (const char* path : {"", "b", "/a", "a/", "a/../a.md", "./a.md", "a.md/x", ".git", ".git/config", "../x"}) {
      EXPECT_EQ(files->find(path), std::nullopt) << path;
    }
  }
}

TEST_P(FileSets, ResolvesSymlinksWithoutLeaving) {
  const TempFolder outside;
  outside.write("private.md", "private");
  const GitRepo git;
  git.write("shared/rules/a.md", "a");
  git.write("shared/b.md", "b");
  git.symlink(".claude/rules", "../shared/rules");
  git.symlink("CLAUDE.md", "./.claude/rules/a.md");
  git.symlink("absolute", outside.path());
  git.symlink("relative", "../" + outside.path().filename().string());
  git.symlink("loop", "loop");
  git.commit();
  for (const auto& files : views_of(git)) {
    EXPECT_EQ(files->read(files->find("loop").value(), ample_bytes), "loop");
    EXPECT_EQ(files->find(".claude/rules/a.md"), std::nullopt);
    EXPECT_EQ(files->find("relative/private.md"), std::nullopt);
    EXPECT_EQ(files->find("absolute/private.md"), std::nullopt);
    EXPECT_THAT(files->list(everything, "absolute").entries, IsEmpty());
  }
}

TEST_P(FileSets, MemoLimitsTheWalkToChangedFolders) {
  const GitRepo git;
  for (const char* path : {"a/b/x.md", "a/c/x.md", "d/x.md"}) git.write(path, "same tree, other path");
  git.commit();
  git.write("a/b/x.md", "changed");
  git.commit();
  const Repository repo = open_repo(git.path());
  CountingMemo memo;
  repo.files_at(repo.resolve("HEAD~1"))->list(everything, "", &memo);
  EXPECT_THAT(memo.take_walked(), ElementsAre("a/b", "a/c", "a", "d", ""));
  const auto files = repo.files_at(repo.resolve("HEAD"));
  EXPECT_EQ(files->list(everything, "", &memo).entries, files->list(everything).entries);
  EXPECT_THAT(memo.take_walked(), ElementsAre("a/b", "a", ""));
}

TEST_P(FileSets, IndexSkipsIntentToAddButNotEmptyFiles) {
  const GitRepo git;
  git.write("empty.md", "");
  git.write("staged.md", "staged");
  git.git({"add", "."});
  git.write("staged.md", "edited");
  git.write("later.md", "later");
  git.git({"add", "--intent-to-add", "later.md"});
  const Repository repo = open_repo(git.path());
  EXPECT_EQ(contents_of(repo.staged_files()), (Contents{{"empty.md", ""}, {"staged.md", "staged"}}));
  EXPECT_EQ(tree_id_of(repo.staged_files()), git.git({"write-tree"}));
  EXPECT_EQ(contents_of(repo.work_tree_files()).at("later.md"), "later");
}

TEST_P(FileSets, ReportsUnmergedFiles) {
  const GitRepo git;
  git.commit();
  git.write("a.md", "ours\n");
  git.commit();
  git.git({"switch", "-c", "topic", "HEAD~1"});
  git.write("a.md", "theirs\n");
  git.commit();
  ASSERT_EQ(git.try_git({"merge", "main"}).status, 1);
  const Repository repo = open_repo(git.path());
  EXPECT_THAT(contents_of(repo.staged_files()), IsEmpty());
  EXPECT_THAT(diagnostics_of(repo.staged_files()), ElementsAre("unmerged_file a.md"));
  EXPECT_THAT(contents_of(repo.work_tree_files()).at("a.md"), HasSubstr("<<<<<<<"));
  EXPECT_THAT(diagnostics_of(repo.work_tree_files()), ElementsAre("unmerged_file a.md"));
}

TEST_P(FileSets, ReportsSubmodulesAndNestedRepositories) {
  const GitRepo git;
  git.git({"init", "module"});
  git.write("module/AGENTS.md", "theirs");
  git.git({"-C", "module", "commit", "--allow-empty", "-m", "Start"});
  git.commit();
  git.git({"init", "nested"});
  git.write("nested/AGENTS.md", "theirs");
  const Repository repo = open_repo(git.path());
  EXPECT_THAT(diagnostics_of(repo.files_at(repo.resolve("HEAD"))), ElementsAre("submodule_skipped module"));
  EXPECT_THAT(diagnostics_of(repo.work_tree_files()),
              ElementsAre("submodule_skipped module", "submodule_skipped nested"));
  EXPECT_THAT(contents_of(repo.work_tree_files()), IsEmpty());
  EXPECT_EQ(repo.staged_files()->find("module/AGENTS.md"), std::nullopt);
}

TEST(FolderFiles, ReportsAPipeRatherThanWaitOnIt) {
  const TempFolder folder;
  ASSERT_EQ(mkfifo((folder.path() / "AGENTS.md").c_str(), 0600), 0);
  EXPECT_THAT(diagnostics_of(folder_files(folder.path())), ElementsAre("unreadable_path AGENTS.md"));
  EXPECT_THAT(error_of([&] { folder_files(folder.path() / "AGENTS.md"); }), HasSubstr("not a folder"));
}

}  // namespace
}  // namespace rcg
