#include <SQLiteCpp/Statement.h>

#include <map>

#include "faults/stocked_repo.hpp"

namespace rcg::e2e {
namespace {

using Rows = std::map<std::string, int>;

Rows rows_in(const GitRepo& repo) {
  SQLite::Database db((repo.path() / kStoreFile).string(), SQLite::OPEN_READWRITE);
  Rows rows;
  for (SQLite::Statement tables(db, "SELECT name FROM sqlite_schema WHERE type = 'table'"); tables.executeStep();) {
    const std::string table = tables.getColumn(0).getString();
    if (const int count = db.execAndGet("SELECT count(*) FROM " + table).getInt(); count > 0) rows[table] = count;
  }
  return rows;
}

std::string rules_about(const std::string& subject, int count) {
  std::string rules;
  for (int i = 0; i < count; ++i) rules += fmt::format("- Never edit `{}{}.c`.\n", subject, i);
  return rules;
}

using Gc = StockedRepo;

TEST_F(Gc, ADeletedBranchLeavesNoRowAndTheFileShrinks) {
  run_rcg(repo, {"ingest", "--range", "HEAD"});
  rcg_ok(repo, {"log"});
  json_of(repo, {"gc"});
  const Rows before = rows_in(repo);

  repo.git({"switch", "--quiet", "--create", "side"});
  commit_file(repo, "web/AGENTS.md", rules_about("web", 60) + kAlways + "- Always edit `web1.c`.\n");
  rcg_ok(repo, {"log"});
  repo.git({"switch", "--quiet", "main"});
  const Rows with_branch = rows_in(repo);
  json_of(repo, {"gc"});
  EXPECT_EQ(rows_in(repo), with_branch);

  repo.git({"branch", "--quiet", "-D", "side"});
  const json report = json_of(repo, {"gc"});
  EXPECT_EQ(rows_in(repo), before);
  EXPECT_EQ(report["removed"], json::parse(R"({"commits": 1, "snapshots": 1, "extractions": 1, "subtrees": 2,
                                               "log_steps": 1, "replies": 0})"));
  EXPECT_LT(report["bytes_after"], report["bytes_before"]);
  EXPECT_EQ(report["bytes_after"], std::filesystem::file_size(repo.path() / kStoreFile));
  EXPECT_THAT(run_rcg(repo, {"diff", "HEAD~1..HEAD", "--stats"}).err,
              AllOf(HasSubstr("files_parsed: 0"), HasSubstr("snapshots_analysed: 0")));
  expect_nothing_lost();
}

TEST_F(Gc, AnotherWorktreesHeadAndTheIndexCountAsRefs) {
  commit_file(repo, "GEMINI.md", kHarmless);
  rcg_ok(repo, {"ingest", "--range", "HEAD"});
  repo.git({"worktree", "add", "--quiet", "--detach", ".git/other"});
  repo.git({"reset", "--quiet", "--hard", "HEAD~1"});
  repo.write("GEMINI.md", rules_about("staged", 1));
  repo.git({"add", "GEMINI.md"});
  rcg_ok(repo, {"ingest", "--staged"});
  repo.write("GEMINI.md", rules_about("draft", 1));
  rcg_ok(repo, {"ingest"});
  const json report = json_of(repo, {"gc"});
  EXPECT_EQ(report["kept"]["commits"], 3);
  EXPECT_EQ(report["removed"]["extractions"], 1);
}

TEST_F(Gc, OfAnotherBuildsRowsOnlyTheRepliesStay) {
  rcg_ok(repo, {"log"});
  for (const char* table : {"stored_subtree", "stored_extraction", "stored_snapshot", "stored_log_step"}) {
    ask_store(repo, fmt::format("UPDATE {} SET analyser = 'another' RETURNING 1", table));
  }
  EXPECT_THAT(rcg_ok(repo, {"gc"}), testing::ContainsRegex("model replies +0 +3"));
  EXPECT_EQ(rows_in(repo), (Rows{{"stored_reply", 3}}));
  expect_nothing_lost();
}

TEST(StoreGrowth, FollowsWhatChanged) {
  constexpr int kFiles = 12;
  const GitRepo repo;
  for (int i = 0; i < kFiles; ++i) repo.write(fmt::format("p{}/AGENTS.md", i), rules_about(fmt::format("f{}_", i), 8));
  repo.commit();
  rcg_ok(repo, {"ingest", "--range", "HEAD"});
  EXPECT_EQ(rows_in(repo).at("stored_statement"), kFiles * 8);
  const auto rows_added_by = [&](const std::string& file, const std::string& text) {
    Rows before = rows_in(repo);
    commit_file(repo, file, text);
    rcg_ok(repo, {"ingest", "--range", "HEAD"});
    Rows added;
    for (const auto& [table, count] : rows_in(repo)) {
      if (count != before[table]) added[table] = count - before[table];
    }
    return added;
  };

  EXPECT_EQ(rows_added_by("p3/code.c", "int main;"), (Rows{{"stored_commit", 1}, {"stored_subtree", 2}}));
  // An unchanged file costs a snapshot one row of three numbers.
  EXPECT_EQ(rows_added_by("p3/AGENTS.md", rules_about("f3_", 9)), (Rows{{"stored_commit", 1},
                                                                        {"stored_subtree", 2},
                                                                        {"stored_extraction", 1},
                                                                        {"stored_statement", 9},
                                                                        {"stored_file", 1},
                                                                        {"stored_snapshot", 1},
                                                                        {"stored_snapshot_file", kFiles}}));
  EXPECT_EQ(rows_added_by("p3/AGENTS.md", rules_about("f3_", 8)), (Rows{{"stored_commit", 1}}));
}

}  // namespace
}  // namespace rcg::e2e
