#include <fmt/format.h>

#include <fstream>
#include <map>

#include "e2e/catalogue.hpp"

namespace rcg::e2e {
namespace {

json rows_of(const TempFolder& folder, const std::string& sql, std::vector<std::string> options = {}) {
  options.insert(options.begin(), {"query", sql});
  return json_of(folder, options)["rows"];
}

TEST(Query, EveryExampleOfTheReferenceFindsRows) {
  const GitRepo repo;
  copy_catalogue(repo);
  repo.write("AGENTS.md", std::string(kAlways) + "- Never deploy on Fridays.\n- Always use `pnpm`.\n");
  repo.write("web/AGENTS.md", kNever);
  repo.commit();

  std::ifstream page(RCG_SOURCE_DIR "/docs/reference/sql.md");
  int examples = 0;
  for (std::string line; std::getline(page, line);) {
    if (line != "```sql") continue;
    std::string sql;
    while (std::getline(page, line) && line != "```") sql += line + '\n';
    EXPECT_THAT(rows_of(repo, sql, {"--history", "HEAD"}), Not(IsEmpty())) << sql;
    ++examples;
  }
  EXPECT_GT(examples, 0);
}

TEST(Query, ReadsTheWorkTreeTheIndexARevisionOrAHistory) {
  const GitRepo repo;
  commit_file(repo, "AGENTS.md", kAlways);
  commit_file(repo, "README.md", "Hello\n");
  repo.write("AGENTS.md", std::string(kAlways) + kNever);
  repo.git({"add", "--all"});
  repo.write("AGENTS.md", std::string(kAlways) + kNever + kHarmless);
  const std::string count = "SELECT count(*) FROM rules";
  EXPECT_EQ(rows_of(repo, count)[0][0], 3);
  EXPECT_EQ(rows_of(repo, count, {"--staged"})[0][0], 2);
  EXPECT_EQ(rows_of(repo, count, {"--rev", "HEAD"})[0][0], 1);
  EXPECT_EQ(rows_of(repo, "SELECT count(*), count(DISTINCT snapshot) FROM commits", {"--history", "HEAD"})[0],
            json({2, 1}));
  EXPECT_THAT(run_rcg(repo, {"query", count, "--rev", "HEAD", "--stats"}).err, HasSubstr("files_parsed: 0"));
}

TEST(Query, AnAcceptedFindingIsNoConflict) {
  const GitRepo repo;
  repo.write("AGENTS.md", std::string(kAlways) + kNever);
  const std::string counts = "SELECT (SELECT count(*) FROM conflicts_with), (SELECT acceptance FROM accepted_findings)";
  EXPECT_EQ(rows_of(repo, counts)[0], json({1, nullptr}));
  repo.git({"add", "--all"});
  rcg_ok(repo, {"accept", "--all", "--reason", "On purpose"});
  EXPECT_EQ(rows_of(repo, counts)[0], json({0, "On purpose"}));
}

TEST(Query, EditingTheGlossaryRedrawsTheEdges) {
  const TempFolder folder;
  folder.write("rules.yaml", entry("A", "entities: [Clients]") + entry("B", "entities: [account_holder]"));
  const std::string shared = "SELECT entity FROM shares_entity";
  EXPECT_THAT(rows_of(folder, shared), IsEmpty());
  folder.write(".rcg/glossary.yaml", "terms:\n  Customer: [client, account holder]\n");
  EXPECT_EQ(rows_of(folder, shared), json::parse(R"([["Customer"]])"));
}

TEST(Query, OnlyReads) {
  const TempFolder folder;
  folder.write("AGENTS.md", kAlways);
  for (const char* sql :
       {"DELETE FROM rules", "DELETE FROM stored_statement RETURNING id", "DROP VIEW rules", "CREATE TEMP TABLE t (x)",
        "PRAGMA query_only = OFF", "ATTACH 'made.db' AS other", "BEGIN", "VACUUM INTO 'made.db'"}) {
    EXPECT_THAT(rcg_error(folder, {"query", sql}), HasSubstr("can only read")) << sql;
  }
  EXPECT_THAT(rcg_error(folder, {"query", "SELECT load_extension('./none')"}), HasSubstr("not authorized"));
  EXPECT_FALSE(std::filesystem::exists(folder.path() / "made.db"));
}

TEST(Query, IsLimitedInTimeRowsAndSize) {
  const TempFolder folder;
  folder.write("AGENTS.md", kAlways);
  const std::string endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT ";
  EXPECT_THAT(rcg_error(folder, {"query", endless + "count(*) FROM n", "--timeout", "0.05"}), HasSubstr("0.05 s"));
  EXPECT_THAT(rcg_error(folder, {"query", "SELECT zeroblob(1000000000)"}), HasSubstr("KiB"));
  const json cut = json_of(folder, {"query", endless + "i FROM n", "--limit", "2"});
  EXPECT_EQ(cut["rows"], json::parse("[[1], [2]]"));
  EXPECT_EQ(cut["truncated"], true);
  EXPECT_THAT(each(cut["diagnostics"], "code"), ElementsAre("truncated"));
  EXPECT_EQ(json_of(folder, {"query", endless + "i FROM n LIMIT 2", "--limit", "2"})["truncated"], false);
}

TEST(Query, AMistakeGetsAMessageThatHelps) {
  const TempFolder folder;
  folder.write("AGENTS.md", kAlways);
  EXPECT_THAT(rcg_error(folder, {"query", "SELECT * FROM rule"}), HasSubstr("the views are accepted_findings, "));
  EXPECT_THAT(rcg_error(folder, {"query", "SELECT txt FROM rules"}), HasSubstr("table_info"));
  EXPECT_THAT(rcg_error(folder, {"query", "SELECT 1; SELECT 2"}), HasSubstr("one statement"));
  EXPECT_THAT(rcg_error(folder, {"query", " "}), HasSubstr("empty"));
}

TEST(Query, SaysWhenAFileCouldNotBeRead) {
  const TempFolder folder;
  folder.write("AGENTS.md", "- Never \xff\n");
  EXPECT_THAT(run_rcg(folder, {"query", "SELECT * FROM rules"}).err, HasSubstr("AGENTS.md"));
}

TEST(Query, RuleTextStaysText) {
  const TempFolder folder;
  folder.write("rules.json", fmt::format(R"([{{"id": "A", "text": "Never ping @all | <b>x</b> `a|b` [x](y) {}"}}])",
                                         kControlsInJson));
  EXPECT_THAT(rcg_ok(folder, {"query", "SELECT text FROM rules"}), spells_out_controls());
  EXPECT_THAT(rcg_ok(folder, {"query", "SELECT text FROM rules", "--format", "markdown"}),
              AllOf(HasSubstr(R"(| Never ping `@all` \| \<b>x\</b> `a\|b` \[x\](y) )"), Not(HasSubstr("\x1b"))));
}

}  // namespace
}  // namespace rcg::e2e
