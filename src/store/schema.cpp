#include "store/schema.hpp"

#include <fmt/format.h>

#include <array>
#include <vector>

#include "store/views.hpp"

namespace rcg::store {
namespace {

// The tables are private, and the views are the promise made in docs/reference/sql.md.
// A snapshot's own rows hold only numbers: rules, files, findings and precedence are stored once and shared.
// Only a query's database fills `acceptance`, `winner` and `loser`.
constexpr const char* kTables = R"sql(
CREATE TABLE stored_subtree (
  analyser TEXT NOT NULL, tree TEXT NOT NULL, path TEXT NOT NULL, data BLOB NOT NULL,
  PRIMARY KEY (analyser, tree, path)
) WITHOUT ROWID;

CREATE TABLE stored_extraction (
  id INTEGER PRIMARY KEY, blob TEXT NOT NULL, format TEXT NOT NULL, reader TEXT NOT NULL, analyser TEXT NOT NULL,
  data BLOB NOT NULL,
  UNIQUE (blob, format, reader, analyser)
);

CREATE TABLE stored_statement (
  extraction INTEGER NOT NULL REFERENCES stored_extraction, position INTEGER NOT NULL,
  id TEXT NOT NULL, text TEXT NOT NULL, line INTEGER NOT NULL, end_line INTEGER NOT NULL, section TEXT NOT NULL,
  modality TEXT NOT NULL, action TEXT NOT NULL, action_class TEXT NOT NULL, conditions TEXT NOT NULL,
  entities TEXT NOT NULL, tags TEXT NOT NULL, confidence REAL NOT NULL, name TEXT NOT NULL, priority INTEGER,
  own_scope TEXT NOT NULL, kind TEXT, is_rule INTEGER NOT NULL DEFAULT 1, start_column INTEGER, end_column INTEGER,
  category TEXT NOT NULL DEFAULT '', corner_cases TEXT NOT NULL DEFAULT '[]',
  PRIMARY KEY (extraction, position)
) WITHOUT ROWID;

CREATE TABLE stored_file (
  id INTEGER PRIMARY KEY, hash TEXT NOT NULL UNIQUE, extraction INTEGER NOT NULL REFERENCES stored_extraction,
  path TEXT NOT NULL, scope TEXT NOT NULL, activation TEXT NOT NULL, agents TEXT NOT NULL, aliases TEXT NOT NULL,
  constitution INTEGER NOT NULL
);

CREATE TABLE stored_finding (
  id INTEGER PRIMARY KEY, hash TEXT NOT NULL UNIQUE, public_id TEXT NOT NULL, type TEXT NOT NULL, pass TEXT NOT NULL,
  severity TEXT NOT NULL, blocking INTEGER NOT NULL, confidence REAL NOT NULL, weight REAL NOT NULL,
  drift INTEGER NOT NULL, agents TEXT NOT NULL, witness TEXT NOT NULL, reason TEXT NOT NULL, data BLOB NOT NULL,
  check_name TEXT, model TEXT NOT NULL DEFAULT ''
);

CREATE TABLE stored_precedence (id INTEGER PRIMARY KEY, hash TEXT NOT NULL UNIQUE, data BLOB NOT NULL);

CREATE TABLE stored_precedence_edge (
  precedence INTEGER NOT NULL REFERENCES stored_precedence, position INTEGER NOT NULL,
  winner_file TEXT NOT NULL, winner_line INTEGER NOT NULL, loser_file TEXT NOT NULL, loser_line INTEGER NOT NULL,
  basis TEXT NOT NULL, winner INTEGER, loser INTEGER,
  PRIMARY KEY (precedence, position)
) WITHOUT ROWID;

CREATE TABLE stored_snapshot (
  id INTEGER PRIMARY KEY, corpus_tree TEXT NOT NULL, fingerprint TEXT NOT NULL, analyser TEXT NOT NULL,
  score REAL NOT NULL, rule_count INTEGER NOT NULL, precedence INTEGER NOT NULL REFERENCES stored_precedence,
  diagnostics BLOB NOT NULL, checksum TEXT NOT NULL,
  UNIQUE (corpus_tree, fingerprint)
);

CREATE TABLE stored_snapshot_file (
  snapshot INTEGER NOT NULL REFERENCES stored_snapshot, file INTEGER NOT NULL REFERENCES stored_file,
  first_statement INTEGER NOT NULL,
  PRIMARY KEY (snapshot, file)
) WITHOUT ROWID;

CREATE TABLE stored_snapshot_finding (
  snapshot INTEGER NOT NULL REFERENCES stored_snapshot, position INTEGER NOT NULL,
  finding INTEGER NOT NULL REFERENCES stored_finding,
  a INTEGER NOT NULL, b INTEGER NOT NULL, a_copies TEXT NOT NULL, b_copies TEXT NOT NULL, acceptance TEXT,
  PRIMARY KEY (snapshot, position)
) WITHOUT ROWID;

-- The statements that take part in a finding, which makes them rules of that snapshot.
CREATE TABLE stored_snapshot_side (
  snapshot INTEGER NOT NULL REFERENCES stored_snapshot, statement INTEGER NOT NULL,
  PRIMARY KEY (snapshot, statement)
) WITHOUT ROWID;

-- With a rowid, commits are listed in the order in which they were added.
CREATE TABLE stored_commit (
  id TEXT NOT NULL, root TEXT NOT NULL, snapshot INTEGER NOT NULL REFERENCES stored_snapshot,
  time INTEGER NOT NULL, author TEXT NOT NULL, subject TEXT NOT NULL,
  UNIQUE (id, root)
);

CREATE TABLE stored_facts (
  analyser TEXT NOT NULL, object TEXT NOT NULL, question TEXT NOT NULL, data BLOB NOT NULL,
  UNIQUE (analyser, object, question)
);

CREATE TABLE stored_log_step (
  analyser TEXT NOT NULL, setting TEXT NOT NULL, step TEXT NOT NULL, commit_id TEXT NOT NULL, data BLOB NOT NULL,
  PRIMARY KEY (analyser, setting, step)
) WITHOUT ROWID;

CREATE TABLE stored_reply (
  provider TEXT NOT NULL, model TEXT NOT NULL, version TEXT NOT NULL, task TEXT NOT NULL, input TEXT NOT NULL,
  value TEXT NOT NULL, input_tokens INTEGER NOT NULL, output_tokens INTEGER NOT NULL,
  PRIMARY KEY (provider, model, version, task, input)
);
)sql";

constexpr const char* kTablesOfQuery = R"sql(
CREATE TABLE stored_diagnostic (snapshot INTEGER, file TEXT, line INTEGER, level TEXT, code TEXT, message TEXT);
CREATE TABLE stored_dependency (snapshot INTEGER, rule INTEGER, dependency INTEGER);
CREATE TABLE stored_corner_case (
  snapshot INTEGER, rule INTEGER, name TEXT, PRIMARY KEY (name, snapshot, rule)
) WITHOUT ROWID;
)sql";

// Entry n gives the tables and columns of version n + 1 their names in the next, and its rows their order. A new
// table or column needs no line.
constexpr std::array<const char*, kStoreVersion - 1> kRenamings{R"sql(
ALTER TABLE stored_extraction RENAME COLUMN glossary TO reader;
ALTER TABLE stored_snapshot_file RENAME COLUMN first_rule TO first_statement;
ALTER TABLE stored_rule RENAME TO stored_statement;
CREATE TABLE commits_in_order AS SELECT * FROM stored_commit ORDER BY time;
DROP TABLE stored_commit;
ALTER TABLE commits_in_order RENAME TO stored_commit;
)sql"};

std::vector<std::string> texts_of(SQLite::Database& db, const std::string& select) {
  std::vector<std::string> texts;
  for (SQLite::Statement rows(db, select); rows.executeStep();) texts.push_back(rows.getColumn(0).getString());
  return texts;
}

// Sets the old tables aside, makes today's, and copies every column.
void remake_tables(SQLite::Database& db, std::size_t version) {
  for (; version < kStoreVersion; ++version) db.exec(kRenamings.at(version - 1));
  const std::vector<std::string> tables =
      texts_of(db, "SELECT name FROM sqlite_schema WHERE type = 'table' AND name GLOB 'stored_*'");
  for (const std::string& table : tables) db.exec(fmt::format("ALTER TABLE {0} RENAME TO old_{0}", table));
  db.exec(kTables);
  for (const std::string& table : tables) {
    const auto columns = texts_of(db, fmt::format("SELECT name FROM pragma_table_info('old_{}')", table));
    db.exec(fmt::format("INSERT INTO {0} ({1}) SELECT {1} FROM old_{0}; DROP TABLE old_{0}", table,
                        fmt::join(columns, ", ")));
  }
}

}  // namespace

void make_file_schema(SQLite::Database& db, std::size_t version) {
  // A view would stand in the way of renaming. Any that the user added comes back, after today's own.
  const std::string_view from_views = "FROM sqlite_schema WHERE type = 'view'";
  const auto restorations =
      texts_of(db, fmt::format("SELECT 'CREATE VIEW IF NOT EXISTS' || substr(sql, 12) {}", from_views));
  for (const std::string& drop :
       texts_of(db, fmt::format(R"sql(SELECT printf('DROP VIEW "%w"', name) {})sql", from_views)))
    db.exec(drop);
  if (version == 0) {
    db.exec(kTables);
  } else {
    remake_tables(db, version);
  }
  db.exec(views_of_file());
  for (const std::string& restoration : restorations) db.exec(restoration);
}

void make_query_tables(SQLite::Database& db, std::size_t /*version*/) {
  db.exec(kTables);
  db.exec(kTablesOfQuery);
}

}  // namespace rcg::store
