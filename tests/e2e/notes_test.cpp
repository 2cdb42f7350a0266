#include <future>

#include "e2e/workflow.hpp"

namespace rcg::e2e {
namespace {

std::string note_of(const GitRepo& git, const std::string& revision) {
  return git.try_git({"notes", "--ref=rcg", "show", revision}).out;
}

std::size_t note_count(const GitRepo& git) {
  return static_cast<std::size_t>(std::ranges::count(git.try_git({"notes", "--ref=rcg", "list"}).out, '\n'));
}

void set_note(const GitRepo& git, const std::string& text, const std::string& revision = "HEAD") {
  git.git({"notes", "--ref=rcg", "add", "--force", "--message", text, revision});
}

TEST(Notes, TellWhatEachCommitDidAndAreIdempotent) {
  const GitRepo git;
  commit_file(git, "AGENTS.md", kAlways);
  commit_file(git, "a \"b\":c/CLAUDE.md", std::string(kNever) + kAlways);
  const json finding = json_of(git, {"check"})["findings"][0];
  commit_file(git, "a \"b\":c/CLAUDE.md", kHarmless);

  EXPECT_EQ(rcg_ok(git, {"notes", "add", "HEAD~2..HEAD"}), "notes: 2 written, 0 unchanged\n");
  EXPECT_THAT(note_of(git, "HEAD~1"),
              testing::StartsWith("rcg-note: 1\nscore: 0.500\ndelta: -0.500\nrules: 2\nfindings: 1\nintroduced: " +
                                  finding["id"].get<std::string>() + " direct_contradiction blocking \""));
  EXPECT_THAT(git.git({"log", "-1", "--notes=rcg"}), AllOf(HasSubstr("delta: +0.500"), HasSubstr("resolved: ")));
  EXPECT_EQ(rcg_ok(git, {"notes", "show"}), note_of(git, "HEAD"));
  const json parsed = json_of(git, {"notes", "show", "HEAD~1"});
  EXPECT_EQ(parsed["score_delta"], -0.5);
  for (const char* side : {"a", "b"}) EXPECT_EQ(parsed["introduced"][0][side]["file"], finding[side]["file"]);
  EXPECT_THAT(rcg_error(git, {"notes", "show", "HEAD~2"}), HasSubstr("has no note"));

  EXPECT_EQ(json_of(git, {"notes", "add", "--ancestors"})["written"], 1);
  const std::string tip = git.git({"rev-parse", "refs/notes/rcg"});
  EXPECT_EQ(json_of(git, {"notes", "add", "--ancestors", "--no-cache"})["unchanged"], 3);
  EXPECT_EQ(git.git({"rev-parse", "refs/notes/rcg"}), tip);
  git.git({"fsck", "--strict"});
}

TEST(Notes, StayShortHoweverManyFindingsThereAre) {
  const GitRepo git;
  std::string rules;
  for (char name = 'a'; name <= 'z'; ++name) {
    for (const char* start : {"- Always commit `", "- Never commit `"})
      rules += start + std::string(3, name) + ".lock`.\n";
  }
  commit_file(git, "AGENTS.md", rules);
  rcg_ok(git, {"notes", "add"});
  const json note = json_of(git, {"notes", "show"});
  EXPECT_EQ(note["introduced"].size(), 20);
  EXPECT_EQ(note["more_introduced"], 6);
}

TEST(Notes, KeepPeoplesWordsAndLeaveANewerFormatAlone) {
  const GitRepo git;
  commit_file(git, "AGENTS.md", kAlways);
  set_note(git, "rcg-note: 1\nscore: high\n\nAgreed in review.");
  EXPECT_THAT(rcg_error(git, {"notes", "show", "--format", "json"}), HasSubstr("damaged"));
  rcg_ok(git, {"notes", "add"});
  EXPECT_EQ(note_of(git, "HEAD"),
            "rcg-note: 1\nscore: 1.000\ndelta: +0.000\nrules: 1\nfindings: 0\n\nAgreed in review.\n");

  set_note(git, "rcg-note: 2\nanything");
  EXPECT_THAT(run_rcg(git, {"notes", "add"}).err, HasSubstr("newer format"));
  EXPECT_EQ(note_of(git, "HEAD"), "rcg-note: 2\nanything\n");
  EXPECT_THAT(rcg_error(git, {"notes", "show", "--format", "json"}), HasSubstr("upgrade rcg"));
}

TEST(Notes, ConcurrentWritersLoseNone) {
  for (const char* backend : {"auto", "libgit2", "plumbing"}) {
    const GitRepo git;
    std::vector<std::string> commits(8);
    for (std::size_t i = 0; i < commits.size(); ++i) commits[i] = commit_file(git, "a.txt", std::to_string(i));
    std::vector<std::future<ProcessResult>> writers;
    writers.reserve(commits.size());
    for (const std::string& commit : commits) {
      writers.push_back(std::async(std::launch::async, [&git, commit, backend] {
        return run_rcg(git, {"notes", "add", commit}, {{"RCG_GIT_BACKEND", backend}});
      }));
    }
    for (auto& writer : writers) EXPECT_THAT(writer.get(), PassesSilently());
    EXPECT_EQ(note_count(git), commits.size()) << backend;
  }
}

TEST(Notes, NeedNoIdentityButReportAStaleLock) {
  const GitRepo git({"--object-format=sha256"});
  commit_file(git, "AGENTS.md", kAlways);
  git.write(".git/refs/notes/rcg.lock", "");
  EXPECT_THAT(rcg_error(git, {"notes", "add"}), HasSubstr("rcg.lock"));
  git.remove(".git/refs/notes/rcg.lock");
  git.git({"config", "user.useConfigOnly", "true"});
  EXPECT_THAT(run_rcg(git, {"notes", "add"}, {{"GIT_COMMITTER_NAME", {}}, {"GIT_COMMITTER_EMAIL", {}}}),
              PassesSilently());
  EXPECT_EQ(note_count(git), 1);
  git.git({"fsck", "--strict"});
}

TEST(Notes, GiveNoneToTheEndOfAShallowClone) {
  const GitRepo origin;
  commit_file(origin, "AGENTS.md", std::string(kAlways) + kNever);
  origin.commit();
  const GitRepo clone(origin, {"--depth=1"});
  EXPECT_THAT(run_rcg(clone, {"notes", "add"}).err, HasSubstr("shallow"));
  EXPECT_EQ(note_count(clone), 0);
}

TEST(Notes, HooksFollowAmendRebaseAndMerge) {
  const GitRepo git;
  write_script(git, ".git/hooks/post-rewrite", "#!/bin/sh\n{ echo \"$1\"; wc -l; } >.git/rewritten\n");
  rcg_ok(git, {"hook", "install", "--notes"});
  git.git({"config", "notes.rewriteRef", "refs/notes/*"});
  diverge(git);
  EXPECT_THAT(note_of(git, "HEAD"), HasSubstr("rules: 2"));

  git.write("GEMINI.md", "");
  EXPECT_THAT(try_commit(git, {"--amend", "--all"}), PassesSilently());
  EXPECT_EQ(note_of(git, "HEAD"), "rcg-note: 1\nscore: 1.000\ndelta: +0.000\nrules: 1\nfindings: 0\n");
  EXPECT_EQ(git.read(".git/rewritten"), "amend\n1\n");

  for (const std::string way : {"--apply", "--merge"}) {
    git.git({"switch", "--quiet", "--create", "by" + way, "side"});
    git.git({"rebase", way, "main"}, {{"GIT_COMMITTER_NAME", "by" + way}});
    EXPECT_THAT(note_of(git, "HEAD"), AllOf(HasSubstr("introduced: "), Not(HasSubstr("\n\n")))) << way;
  }
  git.git({"switch", "--quiet", "main"});
  git.git({"merge", "--no-verify", "--no-edit", "side"});
  EXPECT_THAT(note_of(git, "HEAD"), HasSubstr("delta: -0.500"));
}

class SharedNotes : public testing::Test {
 protected:
  SharedNotes() {
    for (const char* rules : {kAlways, kNever, kHarmless}) commit_file(one, "AGENTS.md", rules);
    for (const GitRepo* clone : {&one, &two}) clone->git({"remote", "add", "origin", remote.path()});
    one.git({"push", "origin", "main"});
    two.git({"pull", "origin", "main"});
  }

  GitRepo remote{{"--bare"}};
  GitRepo one;
  GitRepo two;
};

TEST_F(SharedNotes, TwoClonesEndWithEachOthersNotes) {
  EXPECT_EQ(rcg_ok(one, {"notes", "push"}), "notes: 0 received, 0 sent\n");
  two.git({"config", "--add", "remote.origin.fetch", "+refs/notes/*:refs/notes/*"});
  rcg_ok(one, {"notes", "add", "HEAD~2", "HEAD~1"});
  rcg_ok(two, {"notes", "add", "HEAD~1", "HEAD"});
  EXPECT_EQ(rcg_ok(one, {"notes", "push"}), "notes: 0 received, 2 sent\n");
  EXPECT_EQ(rcg_ok(two, {"notes", "push"}), "notes: 1 received, 1 sent\n");
  EXPECT_EQ(rcg_ok(one, {"notes", "fetch"}), "notes: 1 received\n");
  for (const GitRepo* each : {&one, &two, &remote}) {
    EXPECT_EQ(note_count(*each), 3);
    EXPECT_EQ(each->git({"rev-parse", "refs/notes/rcg"}), remote.git({"rev-parse", "refs/notes/rcg"}));
    EXPECT_EQ(each->git({"for-each-ref", "refs/rcg"}), "");
  }
  EXPECT_THAT(rcg_error(one, {"notes", "fetch", "nowhere"}), HasSubstr("nowhere"));
}

TEST_F(SharedNotes, MergingKeepsRemarksRemovalsAndNewerFormats) {
  rcg_ok(one, {"notes", "add", "--ancestors"});
  rcg_ok(one, {"notes", "push"});
  rcg_ok(two, {"notes", "fetch"});
  one.git({"notes", "--ref=rcg", "append", "--message", "From one."});
  two.git({"notes", "--ref=rcg", "append", "--message", "From two."});
  set_note(one, "rcg-note: 7\nlater", "HEAD~1");
  set_note(two, "rcg-note: 1\nscore: 0.1", "HEAD~1");
  one.git({"notes", "--ref=rcg", "remove", "HEAD~2"});
  rcg_ok(one, {"notes", "push"});
  rcg_ok(two, {"notes", "push"});
  EXPECT_THAT(note_of(remote, "main"), testing::EndsWith("findings: 0\n\nFrom two.\n\nFrom one.\n"));
  EXPECT_EQ(note_of(remote, "main~1"), "rcg-note: 7\nlater\n");
  EXPECT_EQ(note_count(remote), 2);
}

TEST_F(SharedNotes, APushThatLosesARaceMergesAndTriesAgain) {
  rcg_ok(one, {"notes", "add", "HEAD"});
  rcg_ok(two, {"notes", "add", "HEAD~1"});
  write_script(one, ".git/hooks/pre-push",
               "#!/bin/sh\nunset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE\ngit -C '" + two.path().string() +
                   "' push --quiet origin refs/notes/rcg\n");
  EXPECT_EQ(rcg_ok(one, {"notes", "push"}), "notes: 1 received, 1 sent\n");
  EXPECT_EQ(note_count(remote), 2);

  rcg_ok(two, {"notes", "add", "HEAD~2"});
  write_script(remote, "hooks/pre-receive", "#!/bin/sh\necho no notes here\nexit 1\n");
  EXPECT_THAT(rcg_error(two, {"notes", "push"}), HasSubstr("no notes here"));
}

}  // namespace
}  // namespace rcg::e2e
