#include <unistd.h>

#include <csignal>
#include <random>

#include "faults/stocked_repo.hpp"
#include "rcg/process/process.hpp"

namespace rcg::e2e {
namespace {

namespace fs = std::filesystem;

constexpr int kFullDisk = 0;

// The parameter is a signal, or kFullDisk.
class FaultAtAWrite : public StockedRepo, public testing::WithParamInterface<int> {
 protected:
  // Strikes at some of the command's writes, each time from today's state. RCG_FAULT_POINTS asks for more of them.
  void strike(const std::vector<std::string>& command, const std::function<void(const ProcessResult&)>& check = {}) {
    const TempFolder before;
    fs::copy(repo.path(), before.path(), fs::copy_options::recursive);
    const std::string counted = run_struck(command, 0).err;
    const int writes = std::stoi(counted.substr(counted.rfind(' ')));
    ASSERT_GT(writes, 0);
    const int points = std::min(writes, std::stoi(env_value("RCG_FAULT_POINTS").value_or("3")));
    std::mt19937 random(static_cast<unsigned>(GetParam()));
    for (int point = 0; point < points; ++point) {
      const int at = 1 + (point * writes + static_cast<int>(random() % static_cast<unsigned>(writes))) / points;
      SCOPED_TRACE(fmt::format("{} at write {} of {}", command.front(), at, writes));
      fs::remove_all(repo.path());
      fs::copy(before.path(), repo.path(), fs::copy_options::recursive);
      const ProcessResult result = run_struck(command, at);
      if (GetParam() == kFullDisk) {
        EXPECT_LE(result.status, 2) << result.err;
      } else {
        EXPECT_EQ(result.status, 128 + GetParam()) << result.err;
      }
      if (check) check(result);
      expect_nothing_lost();
    }
  }

  bool was_set_aside() const { return fs::exists(repo.path() / ".git/rcg/store.db.corrupt-1"); }

 private:
  ProcessResult run_struck(const std::vector<std::string>& command, int at) const {
    return run_rcg(repo, command,
                   {{"LD_PRELOAD", FAULT_INJECTOR},
                    {"ASAN_OPTIONS", "verify_asan_link_order=0:detect_leaks=0"},
                    {"FAULT_AT", std::to_string(at)},
                    {"FAULT_SIGNAL", std::to_string(GetParam())}});
  }
};

INSTANTIATE_TEST_SUITE_P(Faults, FaultAtAWrite, testing::Values(SIGKILL, SIGINT, kFullDisk), [](const auto& fault) {
  return fault.param == SIGKILL ? "Kill" : (fault.param == SIGINT ? "CtrlC" : "FullDisk");
});

TEST_P(FaultAtAWrite, OfTheStore) {
  strike({"diff", "HEAD~1..HEAD"}, [&](const ProcessResult& result) {
    EXPECT_TRUE(GetParam() != kFullDisk || (result.status == 1 && result.out == answer)) << result.err;
  });
  EXPECT_FALSE(was_set_aside());
}

TEST_P(FaultAtAWrite, OfGc) {
  strike({"gc"});
  EXPECT_FALSE(was_set_aside());
}

TEST_P(FaultAtAWrite, OfTheRescueOfACorruptStore) {
  ask_store(repo, "UPDATE stored_subtree SET data = 'damaged' RETURNING 1");
  strike({"diff", "HEAD~1..HEAD"});
  EXPECT_TRUE(was_set_aside());
}

TEST_P(FaultAtAWrite, OfAnAcceptance) {
  run_rcg(repo, {"check"});
  strike({"accept", "--all", "--reason", "Another"}, [&](const ProcessResult& result) {
    EXPECT_TRUE(result.status != 0 || repo.read(".rcg/accepted.yaml").find("Another") != std::string::npos);
    if (GetParam() == SIGKILL) return;
    EXPECT_EQ(repo.git({"ls-files", "--others"}), "");
  });
}

TEST_P(FaultAtAWrite, OfANote) {
  run_rcg(repo, {"ingest", "--range", "HEAD"});
  strike({"notes", "add"}, [&](const ProcessResult&) {
    rcg_ok(repo, {"notes", "add"});
    EXPECT_THAT(repo.git({"notes", "--ref=rcg", "show", "HEAD"}), HasSubstr("introduced:"));
  });
}

using Faults = StockedRepo;

TEST_F(Faults, AReadOnlyRepositoryGivesTheSameAnswer) {
  const auto run_bound = [&](std::vector<std::string> command) {
    command.insert(command.begin(), RCG_BINARY);
    // Permissions bind root only once it gives up this capability.
    if (geteuid() == 0) command.insert(command.begin(), {"setpriv", "--bounding-set=-dac_override", "--inh-caps=-all"});
    return harness::run(command, repo.path());
  };
  harness::run({"chmod", "-R", "a-w", "."}, repo.path());
  const ProcessResult diff = run_bound({"diff", "HEAD~1..HEAD"});
  EXPECT_EQ(diff.out, answer);
  EXPECT_THAT(diff.err, HasSubstr("going on without the store"));
  EXPECT_EQ(run_bound({"accept", "--all", "--reason", "Another"}).status, 2);
  EXPECT_EQ(run_bound({"notes", "add"}).status, 2);
  EXPECT_EQ(run_bound({"gc"}).status, 2);
  harness::run({"chmod", "-R", "u+w", "."}, repo.path());
  expect_nothing_lost();
}

TEST_F(Faults, ANewerStoreIsLeftAsItIs) {
  SQLite::Database((repo.path() / kStoreFile).string(), SQLite::OPEN_READWRITE).exec("PRAGMA user_version = 999");
  const std::string before = repo.read(kStoreFile);
  EXPECT_EQ(run_rcg(repo, {"diff", "HEAD~1..HEAD"}).out, answer);
  EXPECT_THAT(rcg_error(repo, {"gc"}), HasSubstr("a newer rcg"));
  EXPECT_THAT(rcg_error(repo, {"cache", "clear", "--all"}), HasSubstr("a newer rcg"));
  EXPECT_EQ(repo.read(kStoreFile), before);
}

TEST_F(Faults, ADamagedStoreGivesUpOnlyTheRepliesOnItsLostPages) {
  constexpr int kReplies = 200;
  constexpr std::size_t kPage = 4096;
  import_replies(repo, kReplies);
  const std::string all = rcg_ok(repo, {"cache", "export"});
  const std::string whole = repo.read(kStoreFile);
  const std::size_t middle = whole.find("reply 100.") / kPage * kPage;
  const std::array damaged{whole.substr(0, middle), whole.substr(0, middle + 3000),
                           std::string(whole).replace(middle, kPage, kPage, 'x')};
  for (int number = 0; const std::string& bytes : damaged) {
    repo.write(kStoreFile, bytes);
    const ProcessResult exported = run_rcg(repo, {"cache", "export"});
    EXPECT_THAT(exported.err, HasSubstr("replies saved from it"));
    EXPECT_TRUE(repo.read(fmt::format("{}.corrupt-{}", kStoreFile, ++number)) == bytes);
    for (int reply = 0; reply < kReplies; ++reply) {
      const std::string value = json::parse(numbered_reply(reply))["value"];
      if (bytes.rfind(value, middle) == std::string::npos && bytes.find(value, middle + kPage) == std::string::npos)
        continue;
      EXPECT_NE(exported.out.find(value), std::string::npos) << "damage " << number << " lost reply " << reply;
    }
    std::istringstream lines(exported.out.substr(exported.out.find('\n') + 1));
    for (std::string line; std::getline(lines, line);) EXPECT_NE(all.find(line), std::string::npos) << line;
    EXPECT_EQ(run_rcg(repo, {"diff", "HEAD~1..HEAD"}).out, answer);
  }
}

TEST_F(Faults, AClosedPipeOrAFullOutputLosesNothing) {
  // The loop ends once nobody reads, so rcg starts on a pipe that is already closed.
  const char* closed = R"({ (while echo; do :; done) 2>&-; "$0" diff HEAD~1..HEAD; echo "status $?" >&2; } | true)";
  EXPECT_EQ(harness::run({"sh", "-c", closed, RCG_BINARY}, repo.path()).err, "status 1\n");
  const ProcessResult full = harness::run({"sh", "-c", R"("$0" cache export >/dev/full)", RCG_BINARY}, repo.path());
  EXPECT_EQ(full.status, 2);
  EXPECT_THAT(full.err, HasSubstr("No space left"));
  expect_nothing_lost();
}

TEST_F(Faults, SixteenProcessesAcrossWorktreesShareACorruptStore) {
  std::vector<std::string> trees;
  std::vector<std::string> commits;
  for (int i = 0; i < 4; ++i) {
    trees.push_back(repo.path() / fmt::format(".git/tree{}", i));
    repo.git({"worktree", "add", "--quiet", "--detach", trees.back()});
    repo.git({"-C", trees.back(), "commit", "--quiet", "--allow-empty", "--message", std::to_string(i)});
    commits.push_back(repo.git({"-C", trees.back(), "rev-parse", "HEAD"}));
  }
  repo.write("GEMINI.md",
             "- Always mock the database.\n- Never mock the database.\n"
             "- Always rebase the branch.\n- Never rebase the branch.\n");
  repo.git({"add", "GEMINI.md"});
  const std::vector<std::string> findings = each(json_of(repo, {"check"})["findings"], "id");
  ASSERT_EQ(findings.size(), 3);
  ask_store(repo, "UPDATE stored_subtree SET data = 'damaged' RETURNING 1");

  std::vector<std::vector<std::string>> commands{{"gc"}};
  for (const std::string& id : findings) commands.push_back({"accept", id, "--reason", "For " + id});
  for (const std::string& tree : trees) {
    commands.push_back({"-C", tree, "notes", "add"});
    commands.insert(commands.end(), 2, {"-C", tree, "diff", "main~1..main"});
  }
  ASSERT_EQ(commands.size(), 16);
  const std::string uncached = run_rcg(repo, {"diff", "main~1..main", "--no-cache"}).out;
  std::vector<std::unique_ptr<Process>> running;
  for (std::vector<std::string>& command : commands) {
    command.insert(command.begin(), RCG_BINARY);
    running.push_back(std::make_unique<Process>(ProcessSpec{command, repo.path(), harness::isolated_env()}));
  }
  for (std::size_t i = 0; i < commands.size(); ++i) {
    const ProcessResult result = running[i]->finish();
    if (commands[i].back() == "main~1..main") {
      EXPECT_EQ(result.out, uncached) << result.err;
    } else if (commands[i].back() != "gc") {  // which may find the store locked
      EXPECT_EQ(result.status, 0) << result.err;
    }
  }

  for (const std::string& id : findings) EXPECT_THAT(repo.read(".rcg/accepted.yaml"), HasSubstr("For " + id));
  for (const std::string& commit : commits) rcg_ok(repo, {"notes", "show", commit});
  EXPECT_FALSE(fs::exists(repo.path() / ".git/rcg/store.db.corrupt-2"));
  expect_nothing_lost();
}

}  // namespace
}  // namespace rcg::e2e
