#include "store/schema.hpp"

#include <array>

namespace rcg::store {
namespace {

// The tables are private, and the views are the promise made in docs/schema.md.
// A snapshot's own rows hold only numbers: rules, files, findings and precedence are stored once and shared.
// A released step never changes, so it shares no text with other code.
constexpr const char* kVersion1 = R"sql(
CREATE TABLE stored_subtree (
  analyser TEXT NOT NULL, tree TEXT NOT NULL, path TEXT NOT NULL, data BLOB NOT NULL,
  PRIMARY KEY (analyser, tree, path)
) WITHOUT ROWID;

CREATE TABLE stored_extraction (
  id INTEGER PRIMARY KEY, blob TEXT NOT NULL, format TEXT NOT NULL, glossary TEXT NOT NULL, analyser TEXT NOT NULL,
  data BLOB NOT NULL,
  UNIQUE (blob, format, glossary, analyser)
);

CREATE TABLE stored_rule (
  extraction INTEGER NOT NULL REFERENCES stored_extraction, position INTEGER NOT NULL,
  id TEXT NOT NULL, text TEXT NOT NULL, line INTEGER NOT NULL, end_line INTEGER NOT NULL, section TEXT NOT NULL,
  modality TEXT NOT NULL, action TEXT NOT NULL, action_class TEXT NOT NULL, conditions TEXT NOT NULL,
  entities TEXT NOT NULL, tags TEXT NOT NULL, confidence REAL NOT NULL, name TEXT NOT NULL, priority INTEGER,
  own_scope TEXT NOT NULL,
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
  drift INTEGER NOT NULL, agents TEXT NOT NULL, witness TEXT NOT NULL, reason TEXT NOT NULL, data BLOB NOT NULL
);

CREATE TABLE stored_precedence (id INTEGER PRIMARY KEY, hash TEXT NOT NULL UNIQUE, data BLOB NOT NULL);

CREATE TABLE stored_precedence_edge (
  precedence INTEGER NOT NULL REFERENCES stored_precedence, position INTEGER NOT NULL,
  winner_file TEXT NOT NULL, winner_line INTEGER NOT NULL, loser_file TEXT NOT NULL, loser_line INTEGER NOT NULL,
  basis TEXT NOT NULL,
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
  first_rule INTEGER NOT NULL,
  PRIMARY KEY (snapshot, file)
) WITHOUT ROWID;

CREATE TABLE stored_snapshot_finding (
  snapshot INTEGER NOT NULL REFERENCES stored_snapshot, position INTEGER NOT NULL,
  finding INTEGER NOT NULL REFERENCES stored_finding,
  a INTEGER NOT NULL, b INTEGER NOT NULL, a_copies TEXT NOT NULL, b_copies TEXT NOT NULL,
  PRIMARY KEY (snapshot, position)
) WITHOUT ROWID;

CREATE TABLE stored_commit (
  id TEXT NOT NULL, root TEXT NOT NULL, snapshot INTEGER NOT NULL REFERENCES stored_snapshot,
  time INTEGER NOT NULL, author TEXT NOT NULL, subject TEXT NOT NULL,
  PRIMARY KEY (id, root)
) WITHOUT ROWID;

CREATE TABLE stored_log_step (
  analyser TEXT NOT NULL, setting TEXT NOT NULL, step TEXT NOT NULL, commit_id TEXT NOT NULL, data BLOB NOT NULL,
  PRIMARY KEY (analyser, setting, step)
) WITHOUT ROWID;

CREATE TABLE stored_reply (
  provider TEXT NOT NULL, model TEXT NOT NULL, version TEXT NOT NULL, task TEXT NOT NULL, input TEXT NOT NULL,
  value TEXT NOT NULL, input_tokens INTEGER NOT NULL, output_tokens INTEGER NOT NULL,
  PRIMARY KEY (provider, model, version, task, input)
);

CREATE VIEW snapshots AS
SELECT id AS snapshot, corpus_tree, fingerprint, analyser, score, rule_count FROM stored_snapshot;

CREATE VIEW commits AS
SELECT id AS commit_id, root, snapshot, time AS committed_at, author, subject FROM stored_commit;

CREATE VIEW rule_files AS
SELECT s.snapshot, f.path AS file, e.blob, e.format, f.scope, f.activation, f.agents, f.aliases, f.constitution
FROM stored_snapshot_file s JOIN stored_file f ON f.id = s.file JOIN stored_extraction e ON e.id = f.extraction;

CREATE VIEW rules AS
SELECT s.snapshot, s.first_rule + r.position AS rule, r.id, f.path AS file, r.line, r.end_line, r.section, r.text,
       r.modality, r.action, r.action_class, iif(r.own_scope = '[]', f.scope, r.own_scope) AS scope, r.conditions,
       r.entities, r.tags, r.confidence, nullif(r.name, '') AS name, r.priority
FROM stored_snapshot_file s JOIN stored_file f ON f.id = s.file JOIN stored_rule r ON r.extraction = f.extraction;

CREATE VIEW findings AS
SELECT s.snapshot, f.public_id AS id, f.type, f.pass, f.severity, f.blocking, f.confidence, f.weight, f.drift,
       f.agents, s.a, s.b, s.a_copies, s.b_copies, f.witness, f.reason
FROM stored_snapshot_finding s JOIN stored_finding f ON f.id = s.finding;

CREATE VIEW references_asset AS
SELECT r.snapshot, r.rule, e.value AS asset FROM rules r, json_each(r.entities) e;

CREATE VIEW supersedes AS
SELECT s.id AS snapshot, e.winner_file, nullif(e.winner_line, 0) AS winner_line, e.loser_file,
       nullif(e.loser_line, 0) AS loser_line, e.basis
FROM stored_snapshot s JOIN stored_precedence_edge e ON e.precedence = s.precedence;

CREATE VIEW derived_from AS SELECT snapshot, rule, file FROM rules;

CREATE VIEW triggers_on AS SELECT snapshot, rule, action_class AS action FROM rules WHERE action_class <> '';

CREATE VIEW conflicts_with AS
SELECT snapshot, a, b, type, severity, id AS finding FROM findings WHERE type <> 'valid_override';

CREATE VIEW shares_entity AS
SELECT x.snapshot, x.rule AS a, y.rule AS b, x.asset AS entity
FROM references_asset x JOIN references_asset y ON y.snapshot = x.snapshot AND y.asset = x.asset AND y.rule > x.rule;

CREATE VIEW actions AS SELECT snapshot, action, count(*) AS rule_count FROM triggers_on GROUP BY snapshot, action;

CREATE VIEW assets AS SELECT snapshot, asset, count(*) AS rule_count FROM references_asset GROUP BY snapshot, asset;
)sql";

// The views move to views.cpp, and the tables gain what only a query's database used to have.
constexpr const char* kVersion2 = R"sql(
DROP VIEW assets; DROP VIEW actions; DROP VIEW shares_entity; DROP VIEW conflicts_with; DROP VIEW triggers_on;
DROP VIEW derived_from; DROP VIEW supersedes; DROP VIEW references_asset; DROP VIEW findings; DROP VIEW rules;
DROP VIEW rule_files; DROP VIEW commits; DROP VIEW snapshots;

ALTER TABLE stored_extraction RENAME COLUMN glossary TO reader;
ALTER TABLE stored_snapshot_file RENAME COLUMN first_rule TO first_statement;

ALTER TABLE stored_rule RENAME TO stored_statement;
ALTER TABLE stored_statement ADD COLUMN kind TEXT;
ALTER TABLE stored_statement ADD COLUMN is_rule INTEGER NOT NULL DEFAULT 1;
ALTER TABLE stored_statement ADD COLUMN start_column INTEGER;
ALTER TABLE stored_statement ADD COLUMN end_column INTEGER;
ALTER TABLE stored_statement ADD COLUMN category TEXT NOT NULL DEFAULT '';
ALTER TABLE stored_statement ADD COLUMN corner_cases TEXT NOT NULL DEFAULT '[]';

ALTER TABLE stored_finding ADD COLUMN check_name TEXT;
ALTER TABLE stored_finding ADD COLUMN model TEXT NOT NULL DEFAULT '';

-- With a rowid, commits are listed in the order in which they were added.
ALTER TABLE stored_commit RENAME TO old_commit;
CREATE TABLE stored_commit (
  id TEXT NOT NULL, root TEXT NOT NULL, snapshot INTEGER NOT NULL REFERENCES stored_snapshot,
  time INTEGER NOT NULL, author TEXT NOT NULL, subject TEXT NOT NULL,
  UNIQUE (id, root)
);
INSERT INTO stored_commit SELECT * FROM old_commit ORDER BY time;
DROP TABLE old_commit;

-- The statements that take part in a finding, which makes them rules of that snapshot.
CREATE TABLE stored_snapshot_side (
  snapshot INTEGER NOT NULL REFERENCES stored_snapshot, statement INTEGER NOT NULL,
  PRIMARY KEY (snapshot, statement)
) WITHOUT ROWID;

CREATE TABLE stored_facts (
  analyser TEXT NOT NULL, object TEXT NOT NULL, question TEXT NOT NULL, data BLOB NOT NULL,
  UNIQUE (analyser, object, question)
);

-- Only a query's database fills the rest.
ALTER TABLE stored_snapshot_finding ADD COLUMN acceptance TEXT;
ALTER TABLE stored_precedence_edge ADD COLUMN winner INTEGER;
ALTER TABLE stored_precedence_edge ADD COLUMN loser INTEGER;
CREATE TABLE stored_diagnostic (snapshot INTEGER, file TEXT, line INTEGER, level TEXT, code TEXT, message TEXT);
CREATE TABLE stored_dependency (snapshot INTEGER, rule INTEGER, dependency INTEGER);
CREATE TABLE stored_corner_case (
  snapshot INTEGER, rule INTEGER, name TEXT, PRIMARY KEY (name, snapshot, rule)
) WITHOUT ROWID;
)sql";

}  // namespace

std::span<const char* const> migrations() {
  static constexpr std::array steps{kVersion1, kVersion2};
  return steps;
}

}  // namespace rcg::store
