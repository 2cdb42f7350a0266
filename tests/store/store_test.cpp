#include "rcg/store/store.hpp"

#include <SQLiteCpp/Statement.h>
#include <gmock/gmock.h>

#include <fstream>
#include <set>
#include <sstream>

#include "harness/temp_folder.hpp"
#include "store/database.hpp"
#include "store/schema.hpp"

namespace rcg::store {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class StoreTest : public testing::Test {
 protected:
  StoreTest() {
    for (const char* text : {"one", "two", "three"})
      parsed.statements.push_back({.id = text, .text = text, .is_rule = text[0] == 'o'});
    parsed.diagnostics = {{{"", 3, 3}, "odd", Level::note, "odd"}};
    corpus.files = {{.path = "AGENTS.md", .blob = file_key.blob, .format = file_key.format}};
    corpus.statements = parsed.statements;
    for (Statement& rule : corpus.statements) rule.place.file = "AGENTS.md";
    analysis.findings = {{.id = "f", .blocking = true, .confidence = 0.9, .a = {0, {2}}, .b = {1}, .reason = "why"}};
    analysis.supersedes = {{{"a.md"}, {"b.md"}}};
  }

  SnapshotKey key(const std::string& tree = "tree") const { return snapshot_key(tree, corpus.files, "settings"); }

  void fill(Store& store, const std::string& tree = "tree") const {
    store.put_file(file_key, std::make_shared<ParsedFile>(parsed));
    store.put_snapshot(key(tree), corpus, {file_key}, analysis, 0.5, 3);
    store.flush();
  }

  void fill() const {
    Store store(file);
    fill(store);
  }

  SQLite::Database open() const { return {file.string(), SQLite::OPEN_READWRITE}; }
  int count(const std::string& table) const { return open().execAndGet("SELECT count(*) FROM " + table).getInt(); }

  harness::TempFolder folder;
  std::filesystem::path file = folder.path() / "rcg" / "store.db";
  FileKey file_key{"blob", "agents_md", "g"};
  ParsedFile parsed;
  Corpus corpus;
  Analysis analysis;
};

TEST_F(StoreTest, GivesBackWhatWasPut) {
  const std::vector<FileEntry> entries{{"a/AGENTS.md", EntryKind::symlink, "blob"}};
  {
    Store store(file);
    store.put("tree", "a", entries);
    fill(store);
  }
  Store store(file);
  EXPECT_EQ(store.get("tree", "a"), entries);
  EXPECT_EQ(store.find_file(file_key), parsed);
  const Analysis found = store.find_analysis(key()).value_or(Analysis());
  EXPECT_EQ(found.findings, analysis.findings);
  EXPECT_EQ(found.supersedes, analysis.supersedes);
  EXPECT_THAT(store.notes(), IsEmpty());
  EXPECT_EQ(open().execAndGet("PRAGMA journal_mode").getString(), "wal");
}

TEST_F(StoreTest, EveryPartOfAKeyCounts) {
  fill();
  Store store(file);
  EXPECT_FALSE(store.find_file({"blob", "agents_md", "other"}));
  EXPECT_FALSE(store.find_file({"blob", "other", "g"}));
  EXPECT_FALSE(store.find_analysis(key("other")));
  EXPECT_FALSE(store.find_analysis(snapshot_key("tree", corpus.files, "other")));
  EXPECT_FALSE(store.find_analysis(snapshot_key("tree", {}, "settings")));
}

TEST_F(StoreTest, AnotherBuildsResultsAreNotRead) {
  fill();
  open().exec("UPDATE stored_extraction SET analyser = 'another'");
  EXPECT_FALSE(Store(file).find_file(file_key));
}

TEST_F(StoreTest, SnapshotsShareWhatDidNotChange) {
  Store store(file);
  fill(store, "first");
  fill(store, "second");
  EXPECT_EQ(count("rules"), 6);
  EXPECT_EQ(count("stored_statement"), 3);
  EXPECT_EQ(count("findings"), 2);
  EXPECT_EQ(count("stored_finding"), 1);
  EXPECT_EQ(count("stored_file"), 1);
  EXPECT_EQ(count("stored_precedence_edge"), 1);
}

TEST_F(StoreTest, AStatementIsARuleOnlyWhereItTakesPartInAFinding) {
  Store store(file);
  fill(store, "with a finding");
  analysis.findings.clear();
  fill(store, "without");
  EXPECT_EQ(count("statements"), 6);
  EXPECT_EQ(count("rules WHERE snapshot = 1"), 3);
  EXPECT_EQ(count("rules WHERE snapshot = 2"), 1);
}

TEST_F(StoreTest, ANewerStoreIsLeftAlone) {
  fill();
  open().exec("PRAGMA user_version = 999");
  const std::string before = folder.read("rcg/store.db");
  Store store(file);
  fill(store, "second");
  EXPECT_FALSE(store.find_file(file_key));
  EXPECT_THAT(store.notes(), ElementsAre(HasSubstr("a newer rcg")));
  EXPECT_EQ(folder.read("rcg/store.db"), before);
}

TEST_F(StoreTest, ACorruptStoreIsSetAsideAndReplaced) {
  for (const std::string number : {"1", "2"}) {
    folder.write("rcg/store.db", "not a database, " + number);
    Store store(file);
    fill(store);
    EXPECT_THAT(store.notes(), ElementsAre(HasSubstr("corrupt")));
    EXPECT_EQ(folder.read("rcg/store.db.corrupt-" + number), "not a database, " + number);
    EXPECT_EQ(store.find_file(file_key), parsed);
  }
}

TEST_F(StoreTest, DamageThatSqliteCannotSeeIsNoticed) {
  for (const char* damage : {"UPDATE stored_finding SET data = substr(data, 1, 30)",
                             "UPDATE stored_snapshot_finding SET b = 77", "DELETE FROM stored_snapshot_finding"}) {
    fill();
    open().exec(damage);
    Store store(file);
    EXPECT_FALSE(store.find_analysis(key())) << damage;
    EXPECT_THAT(store.notes(), ElementsAre(HasSubstr("checksum")));
  }
}

TEST_F(StoreTest, ABusyStoreIsStillRead) {
  fill();
  SQLite::Database writer = open();
  writer.exec("BEGIN IMMEDIATE");
  Store store(file);
  fill(store, "second");
  EXPECT_THAT(store.notes(), ElementsAre(HasSubstr("locked")));
  EXPECT_FALSE(store.is_writable());
  EXPECT_EQ(store.find_file(file_key), parsed);
}

TEST_F(StoreTest, AReplyThatMetALockIsWrittenAtTheEnd) {
  const providers::KeyedReplies replies{{{"p", "m", "v", "task", "input"}, {.value = "paid for"}}};
  {
    Store store(file);
    ASSERT_TRUE(store.is_writable());
    SQLite::Database writer = open();
    writer.exec("BEGIN IMMEDIATE");
    store.put_replies(replies);
    EXPECT_FALSE(store.is_writable());
  }
  EXPECT_EQ(Store(file).all_replies(), replies);
}

TEST_F(StoreTest, OnlyTheFirstToMeetCorruptionReplacesTheStore) {
  fill();
  open().exec("DELETE FROM stored_snapshot_finding");
  Store first(file);
  Store second(file);
  ASSERT_TRUE(second.is_writable());
  EXPECT_FALSE(first.find_analysis(key()));
  fill(first);
  EXPECT_TRUE(second.find_analysis(key()));
  EXPECT_THAT(second.notes(), ElementsAre(HasSubstr("another process has replaced it")));
  EXPECT_FALSE(std::filesystem::exists(file.string() + ".corrupt-2"));
}

TEST_F(StoreTest, WhatWasPutIsFoundBeforeAnyFlushAndKeptWithoutOne) {
  {
    Store store(file);
    store.put_file(file_key, std::make_shared<ParsedFile>(parsed));
    EXPECT_EQ(store.find_file(file_key), parsed);
    store.put_facts("tree", "written meanwhile", "yes");
    store.start_flush();
    store.put_facts("tree", "written last", "too");
  }
  Store store(file);
  EXPECT_EQ(store.find_facts("tree", "written meanwhile"), "yes");
  EXPECT_EQ(store.find_facts("tree", "written last"), "too");
}

TEST_F(StoreTest, AFailureOfItsOwnThreadIsNoted) {
  fill();
  open().exec("DROP TABLE stored_facts");
  Store store(file);
  store.put_facts("tree", "question", "answer");
  store.start_flush();
  EXPECT_THAT(store.notes(), ElementsAre(HasSubstr("no such table")));
  EXPECT_EQ(store.find_file(file_key), parsed);
}

TEST_F(StoreTest, AnUpgradeRunsOnceAndAllOrNothing) {
  const auto value_with = [&](const Schema& schema) {
    return Database(folder.path() / "steps.db", schema).integer("SELECT n FROM t");
  };
  const Schema first{1, [](SQLite::Database& db, std::size_t) { db.exec("CREATE TABLE t AS SELECT 1 AS n"); }};
  const Schema second{2, [](SQLite::Database& db, std::size_t) { db.exec("UPDATE t SET n = n * 10"); }};
  const Schema faulty{2, [](SQLite::Database& db, std::size_t) { db.exec("UPDATE t SET n = 0; nonsense"); }};
  EXPECT_EQ(value_with(first), 1);
  EXPECT_THROW(value_with(faulty), SQLite::Exception);
  EXPECT_EQ(value_with(second), 10);
  EXPECT_EQ(value_with(second), 10);
}

std::multiset<std::string> rows_of(SQLite::Database& database, const std::string& select) {
  std::multiset<std::string> rows;
  for (SQLite::Statement row(database, select); row.executeStep();) {
    std::string text;
    for (int i = 0; i < row.getColumnCount(); ++i) text += row.getColumn(i).getString() + '|';
    rows.insert(text);
  }
  return rows;
}

TEST_F(StoreTest, EveryReleasedStoreGetsTodaysSchemaAndKeepsAllThatItsViewsShowed) {
  const std::string schema = "SELECT name, sql FROM sqlite_schema";
  Database fresh(":memory:", kFileSchema);
  for (const auto& fixture : std::filesystem::directory_iterator(RCG_SOURCE_DIR "/tests/faults/fixtures")) {
    if (!fixture.is_directory()) continue;
    std::ostringstream dump;
    dump << std::ifstream(fixture.path() / "store.sql").rdbuf();
    const auto path = folder.path() / fixture.path().filename();
    SQLite::Database released(":memory:", SQLite::OPEN_READWRITE);
    released.exec(dump.str());
    SQLite::Database(path.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE).exec(dump.str());

    Database opened(path, kFileSchema);
    EXPECT_EQ(rows_of(opened.connection(), schema), rows_of(fresh.connection(), schema));
    SQLite::Statement selects(released, R"sql(
SELECT 'SELECT "' || group_concat(c.name, '", "') || '" FROM ' || v.name
FROM sqlite_schema v, pragma_table_info(v.name) c WHERE v.type = 'view' OR v.name = 'stored_reply' GROUP BY v.name)sql");
    while (selects.executeStep()) {
      const std::string select = selects.getColumn(0).getString();
      EXPECT_EQ(rows_of(opened.connection(), select), rows_of(released, select)) << select;
    }
  }
}

}  // namespace
}  // namespace rcg::store
