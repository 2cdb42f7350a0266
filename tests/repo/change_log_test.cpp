#include "rcg/repo/change_log.hpp"

#include <chrono>

#include "rcg/repo/hook_context.hpp"
#include "rcg/support/text.hpp"
#include "repo/fixture.hpp"

namespace rcg {
namespace {

namespace fs = std::filesystem;
using testing::IsSupersetOf;

using Changes = BackendTest;
INSTANTIATE_TEST_SUITE_P(Repo, Changes, each_backend(), backend_name);

std::vector<CommitChanges> history_of(const GitRepo& git, std::size_t most_commits, std::size_t most_files) {
  const Repository repo = open_repo(git.path());
  return ChangeLog(repo).leading_to(repo.resolve("HEAD").id, most_commits, most_files, false);
}

std::string line_of(const ChangedFile& file) {
  const auto shown = [](const std::string& id) { return id.empty() ? std::string(40, '0') : id; };
  return shown(file.old_blob) + ' ' + shown(file.new_blob) + ' ' + file.path;
}

// In the form of line_of; what is no file's line stays.
std::vector<std::string> lines_of_raw_diff(const std::string& diff) {
  std::vector<std::string> lines;
  for (const std::string_view line : split(diff, '\n')) {
    if (line.starts_with(':')) {
      lines.push_back(std::string(line.substr(15, 82)).append(line.substr(line.find('\t') + 1)));
    } else if (!line.empty()) {
      lines.emplace_back(line);
    }
  }
  return lines;
}

void commit_first_state(const GitRepo& git) {
  for (const char* path : {"a/b/x", "a/b/y", "a.c", "a-b", "gone/x", "to-folder", "to-file/x", "to-link", "tool", "z"})
    git.write(path, "a.c");
  git.commit();
}

void change_in_every_way(const GitRepo& git) {
  for (const char* path : {"gone", "to-folder", "to-file", "to-link"}) git.remove(path);
  for (const char* path : {"a/b/y", "a/new/x", "to-folder/x", "to-folder.c", "to-file"}) git.write(path, "new");
  git.symlink("to-link", "a.c");
  fs::permissions(git.path() / "tool", fs::perms::owner_exec, fs::perm_options::add);
}

TEST_P(Changes, OfCommitsAreThoseThatGitLists) {
  const GitRepo git;
  commit_first_state(git);
  git.git({"switch", "-c", "side"});
  change_in_every_way(git);
  git.commit();
  git.git({"switch", "main"});
  git.write("z", "edited");
  git.commit();
  git.git({"merge", "side"});

  std::vector<std::string> lines;
  for (const CommitChanges& commit : history_of(git, 100, 100)) {
    lines.push_back(commit.commit);
    for (const ChangedFile& file : commit.files) lines.push_back(line_of(file));
  }
  EXPECT_EQ(lines, lines_of_raw_diff(
                       git.git({"log", "--first-parent", "--raw", "--no-abbrev", "--no-renames", "--format=%H"})));
  ASSERT_EQ(history_of(git, 2, 100).size(), 2);
  EXPECT_EQ(history_of(git, 2, 100).back().files.size(), 1);
  EXPECT_EQ(history_of(git, 100, 1).size(), 1);
}

TEST_P(Changes, OfManyCommitsEndWithTheOneThatPassesTheLimit) {
  const GitRepo git;
  std::string stream;
  for (int i = 0; i < 600; ++i) {
    stream += "commit refs/heads/main\ncommitter a <a@example.invalid> 1 +0000\ndata 0\nM 100644 inline a/f\ndata 4\n";
    stream += std::to_string(1000 + i) + '\n';
  }
  ASSERT_EQ(run_process({{"git", "fast-import", "--quiet"}, git.path()}, stream).status, 0);
  const std::vector<CommitChanges> commits = history_of(git, 2000, 520);
  ASSERT_EQ(commits.size(), 521);
  for (std::size_t i = 1; i < commits.size(); ++i)
    ASSERT_EQ(commits[i].files.at(0).new_blob, commits[i - 1].files.at(0).old_blob) << i;
}

TEST_P(Changes, ForAHookAreThoseThatGitLists) {
  const GitRepo git;
  commit_first_state(git);
  const std::string first = git.git({"rev-parse", "HEAD"});
  git.write("z", "edited");
  git.commit();
  change_in_every_way(git);
  git.git({"add", "--all"});
  git.git({"update-index", "--add", "--cacheinfo", "160000," + first + ",module"});
  git.write("intended", "later");
  git.git({"add", "--intent-to-add", "intended"});

  const fs::path before = fs::current_path();
  fs::current_path(git.path());
  const RecentChanges changes = changes_since(first);
  const RecentChanges since_a_lost_commit = changes_since(std::string(40, '1'));
  fs::current_path(before);
  std::vector<std::string> lines;
  for (const ChangedFile& file : changes.staged.value()) lines.push_back(line_of(file));
  EXPECT_THAT(lines,
              testing::UnorderedElementsAreArray(lines_of_raw_diff(git.git({"diff-index", "--cached", "HEAD"}))));
  EXPECT_THAT(changes.committed.value(), ElementsAre("z"));
  EXPECT_EQ(since_a_lost_commit.committed, std::nullopt);
  EXPECT_EQ(since_a_lost_commit.staged.value().size(), lines.size());
}

TEST_P(Changes, OfAWorkTreeIncludeThoseThatKeepSizeAndTime) {
  const GitRepo git;
  commit_first_state(git);
  // Otherwise the index could vouch for no file.
  const auto long_ago = fs::file_time_type::clock::now() - std::chrono::hours(1);
  for (const char* path : {"a/b/x", "a.c", "a-b", "gone/x", "tool", "z"})
    fs::last_write_time(git.path() / path, long_ago);
  git.git({"update-index", "--refresh"});
  git.write("replacement", "b.c");
  fs::last_write_time(git.path() / "replacement", long_ago);
  fs::rename(git.path() / "replacement", git.path() / "z");
  git.write("to-link", "b.c");
  git.write("a-b", "staged");
  git.git({"add", "a-b"});
  git.remove("tool");
  fs::rename(git.path() / "gone", git.path() / "moved");
  git.symlink("gone", "moved");

  const Repository repo = open_repo(git.path());
  const std::vector<std::string> paths = ChangeLog(repo).paths_changed_since(repo.resolve("HEAD"), false);
  EXPECT_THAT(paths, IsSupersetOf({"z", "to-link", "a-b", "tool", "gone/x"}));
  EXPECT_THAT(paths, testing::Not(testing::Contains("a.c")));
  EXPECT_THAT(ChangeLog(repo).paths_changed_since(repo.resolve("HEAD"), true), ElementsAre("a-b"));
}

TEST_P(Changes, AnUntrackedFileIsFoundWhereverItIs) {
  for (const std::string path : {"new", "a/b/new", "fresh/new", "z/new", "gone"}) {
    const GitRepo git;
    commit_first_state(git);
    if (path == "z/new" || path == "gone") git.remove(path.substr(0, path.find('/')));
    git.write(path, "new");
    EXPECT_THAT(open_repo(git.path()).work_tree_files()->untracked(), ElementsAre(path));
  }
}

TEST(SmallRepository, NeedsNoGitToTellItsPast) {
  const GitRepo git;
  commit_first_state(git);
  git.write("z", "edited");
  const ScopedEnv isolation(harness::isolated_env());
  const ScopedEnv no_git({{"PATH", git.path()}, {"RCG_GIT_BACKEND", "auto"}, {"GIT_CONFIG_COUNT", std::nullopt}});
  const Repository repo = open_repo(git.path());
  ChangeLog log(repo);
  EXPECT_EQ(log.extent(), ChangeLog::Extent::whole);
  EXPECT_THAT(log.paths_changed_since(repo.resolve("HEAD"), false), testing::Contains("z"));
  EXPECT_EQ(log.read_blob(history_of(git, 1, 100).at(0).files.at(0).new_blob, 100), "a.c");
  EXPECT_THAT(repo.ignored_paths("", [](std::string_view) { return true; }), IsEmpty());
}

}  // namespace
}  // namespace rcg
