#include "store/queries.hpp"

#include <SQLiteCpp/Transaction.h>

#include <nlohmann/json.hpp>

#include "rcg/model/names.hpp"
#include "rcg/store/fingerprint.hpp"
#include "rcg/support/hash.hpp"
#include "store/archive.hpp"
#include "store/json_list.hpp"

namespace rcg::store {
namespace {

using Row = SQLite::Statement;

Side side_from(Row& row, int rule_column, int copies_column) {
  try {
    return {static_cast<std::size_t>(row.getColumn(rule_column).getInt64()),
            nlohmann::json::parse(row.getColumn(copies_column).getString()).get<std::vector<std::size_t>>()};
  } catch (const nlohmann::json::exception&) {
    throw Corruption("a finding's copies are no list");
  }
}

template <class Value>
Value unpack_column(Row& row, int index) {
  const SQLite::Column column = row.getColumn(index);
  const auto* start = static_cast<const char*>(column.getBlob());
  return unpack<Value>({start, static_cast<std::size_t>(column.getBytes())});
}

template <class Value, class... Keys>
std::optional<Value> select_packed(Database& db, std::string_view sql, const Keys&... keys) {
  std::optional<Value> value;
  db.each_row(
      sql, [&](Row& row) { value = unpack_column<Value>(row, 0); }, keys...);
  return value;
}

std::optional<std::int64_t> snapshot_row(Database& db, const SnapshotKey& key) {
  return db.integer("SELECT id FROM stored_snapshot WHERE corpus_tree = ? AND fingerprint = ?", key.corpus_tree,
                    key.fingerprint);
}

std::optional<std::int64_t> file_row(Database& db, const RuleFile& file, const std::string& reader) {
  const std::string hash = content_hash(pack(file) + reader + analyser_fingerprint());
  if (const auto id = db.integer("SELECT id FROM stored_file WHERE hash = ?", hash)) return id;
  const auto extraction =
      db.integer("SELECT id FROM stored_extraction WHERE blob = ? AND format = ? AND reader = ? AND analyser = ?",
                 file.blob, file.format, reader, analyser_fingerprint());
  return db.integer("INSERT INTO stored_file VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id", hash, extraction,
                    file.path, json_list(file.scope.globs), name_of(file.scope.activation), json_list(file.agents),
                    json_list(file.aliases), file.constitution);
}

// Without its sides, whose numbers shift with every edit, a finding is the same from one snapshot to the next.
std::optional<std::int64_t> finding_row(Database& db, Finding finding) {
  finding.a = finding.b = {};
  const Bytes bytes{pack(finding)};
  const std::string hash = content_hash(bytes.data + analyser_fingerprint());
  if (const auto id = db.integer("SELECT id FROM stored_finding WHERE hash = ?", hash)) return id;
  return db.integer(
      "INSERT INTO stored_finding VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id", hash,
      finding.id, name_of(finding.type), name_of(finding.pass), name_of(finding.severity), finding.blocking,
      finding.confidence, finding.weight, finding.drift, json_list(finding.agents), finding.witness, finding.reason,
      bytes, finding.check, finding.model);
}

std::optional<std::int64_t> precedence_row(Database& db, const std::vector<Supersedes>& edges) {
  const Bytes bytes{pack(edges)};
  const std::string hash = content_hash(bytes.data + analyser_fingerprint());
  if (const auto id = db.integer("SELECT id FROM stored_precedence WHERE hash = ?", hash)) return id;
  const auto id = db.integer("INSERT INTO stored_precedence VALUES (NULL, ?, ?) RETURNING id", hash, bytes);
  for (std::size_t position = 0; const Supersedes& edge : edges) {
    db.run("INSERT INTO stored_precedence_edge VALUES (?, ?, ?, ?, ?, ?, ?, NULL, NULL)", id, position++,
           edge.winner.file, edge.winner.line, edge.loser.file, edge.loser.line, name_of(edge.basis));
  }
  return id;
}

}  // namespace

std::optional<std::vector<FileEntry>> select_subtree(Database& db, const std::string& tree, const std::string& path) {
  return select_packed<std::vector<FileEntry>>(
      db, "SELECT data FROM stored_subtree WHERE analyser = ? AND tree = ? AND path = ?", analyser_fingerprint(), tree,
      path);
}

void insert_subtree(Database& db, const std::string& tree, const std::string& path,
                    const std::vector<FileEntry>& entries) {
  db.run("INSERT OR IGNORE INTO stored_subtree VALUES (?, ?, ?, ?)", analyser_fingerprint(), tree, path,
         Bytes{pack(entries)});
}

std::optional<std::string> select_facts(Database& db, const std::string& object, const std::string& question) {
  return select_packed<std::string>(db,
                                    "SELECT data FROM stored_facts WHERE analyser = ? AND object = ? AND question = ?",
                                    analyser_fingerprint(), object, question);
}

void insert_facts(Database& db, const std::string& object, const std::string& question, const std::string& answer) {
  db.run("INSERT OR REPLACE INTO stored_facts VALUES (?, ?, ?, ?)", analyser_fingerprint(), object, question,
         Bytes{pack(answer)});
}

std::optional<ParsedFile> select_file(Database& db, const FileKey& key) {
  return select_packed<ParsedFile>(
      db, "SELECT data FROM stored_extraction WHERE blob = ? AND format = ? AND reader = ? AND analyser = ?", key.blob,
      key.format, key.reader, analyser_fingerprint());
}

void insert_file(Database& db, const FileKey& key, const ParsedFile& file) {
  const auto id = insert_extraction(db, key, {pack(file)});
  if (!id) return;
  for (std::size_t position = 0; const Statement& statement : file.statements) {
    insert_statement(db, *id, position++, statement, statement.entities, statement.declared->corner_cases);
  }
}

std::optional<std::int64_t> insert_extraction(Database& db, const FileKey& key, const Bytes& data) {
  return db.integer("INSERT OR IGNORE INTO stored_extraction VALUES (NULL, ?, ?, ?, ?, ?) RETURNING id", key.blob,
                    key.format, key.reader, analyser_fingerprint(), data);
}

void insert_statement(Database& db, std::int64_t extraction, std::size_t position, const Statement& statement,
                      const std::vector<std::string>& entities, const std::vector<std::string>& corner_cases) {
  const Declared& declared = *statement.declared;
  db.run("INSERT INTO stored_statement VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
         extraction, position, statement.id, statement.text, statement.place.line, statement.place.end_line,
         statement.section, name_of(statement.modality), statement.action, statement.action_class,
         json_list(statement.conditions), json_list(entities), json_list(statement.tags), statement.confidence,
         declared.name, declared.priority, json_list(declared.globs), name_of(statement.kind), statement.is_rule,
         statement.column, statement.end_column, declared.category, json_list(corner_cases));
}

std::vector<std::size_t> file_boundaries(const Corpus& corpus) {
  std::vector<std::size_t> boundaries{0};
  std::size_t next = 0;
  for (const RuleFile& file : corpus.files) {
    while (next < corpus.statements.size() && corpus.statements[next].place.file == file.path) ++next;
    boundaries.push_back(next);
  }
  return boundaries;
}

std::optional<Analysis> select_analysis(Database& db, const SnapshotKey& key) {
  // Otherwise a snapshot that `rcg gc` drops between two of these reads would look corrupt.
  const SQLite::Transaction one_view(db.connection());
  const auto id = snapshot_row(db, key);
  if (!id) return std::nullopt;
  Analysis analysis;
  std::string checksum;
  const auto read_snapshot = [&](Row& row) {
    analysis = unpack_column<Analysis>(row, 1);
    analysis.supersedes = unpack_column<std::vector<Supersedes>>(row, 0);
    checksum = row.getColumn(2).getString();
  };
  db.each_row(
      "SELECT p.data, s.diagnostics, s.checksum FROM stored_snapshot s JOIN stored_precedence p ON p.id = s.precedence "
      "WHERE s.id = ?",
      read_snapshot, id);
  const auto read_finding = [&](Row& row) {
    Finding& finding = analysis.findings.emplace_back(unpack_column<Finding>(row, 0));
    finding.a = side_from(row, 1, 2);
    finding.b = side_from(row, 3, 4);
  };
  db.each_row(
      "SELECT f.data, s.a, s.a_copies, s.b, s.b_copies FROM stored_snapshot_finding s "
      "JOIN stored_finding f ON f.id = s.finding WHERE s.snapshot = ? ORDER BY s.position",
      read_finding, id);
  if (content_hash(pack(analysis)) != checksum) throw Corruption("a snapshot fails its checksum");
  return analysis;
}

std::int64_t insert_snapshot(Database& db, const SnapshotRecord& snapshot) {
  const auto& [key, files, file_keys, first_statements, analysis, score, rule_count] = snapshot;
  if (const auto known = snapshot_row(db, key)) return *known;
  const auto id =
      db.integer("INSERT INTO stored_snapshot VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id", key.corpus_tree,
                 key.fingerprint, analyser_fingerprint(), score, rule_count, precedence_row(db, analysis.supersedes),
                 Bytes{pack(Analysis{.diagnostics = analysis.diagnostics, .leads = analysis.leads})},
                 content_hash(pack(analysis)));
  for (std::size_t i = 0; i < files.size(); ++i) {
    db.run("INSERT INTO stored_snapshot_file VALUES (?, ?, ?)", id, file_row(db, files[i], file_keys[i].reader),
           first_statements[i]);
  }
  for (std::size_t position = 0; const Finding& finding : analysis.findings) {
    db.run("INSERT INTO stored_snapshot_finding VALUES (?, ?, ?, ?, ?, ?, ?, NULL)", id, position++,
           finding_row(db, finding), finding.a.statement, finding.b.statement, json_list(finding.a.copies),
           json_list(finding.b.copies));
    for (const Side* side : {&finding.a, &finding.b}) {
      for (const std::size_t member : side->members())
        db.run("INSERT OR IGNORE INTO stored_snapshot_side VALUES (?, ?)", id, member);
    }
  }
  return id.value_or(0);
}

void insert_reply(Database& db, const providers::ReplyKey& key, const providers::Reply& reply) {
  db.run("INSERT OR REPLACE INTO stored_reply VALUES (?, ?, ?, ?, ?, ?, ?, ?)", key.provider, key.model, key.version,
         key.task, key.input, reply.value, reply.input_tokens, reply.output_tokens);
}

std::size_t count_replies(Database& db) {
  return static_cast<std::size_t>(
      db.integer("SELECT count(*) FROM stored_reply WHERE task <> ?", providers::kVersionTask).value_or(0));
}

bool has_replies(Database& db) { return db.integer("SELECT 1 FROM stored_reply LIMIT 1").has_value(); }

bool has_commit(Database& db, const Commit& commit, const std::string& root, const SnapshotKey& key) {
  const auto id = db.integer("SELECT snapshot FROM stored_commit WHERE id = ? AND root = ?", commit.id, root);
  return id && id == snapshot_row(db, key);
}

void insert_commit(Database& db, const Commit& commit, const std::string& root, const SnapshotKey& key) {
  db.run("INSERT OR REPLACE INTO stored_commit VALUES (?, ?, ?, ?, ?, ?)", commit.id, root, snapshot_row(db, key),
         commit.time, commit.author, commit.subject);
}

std::unordered_map<std::string, std::string> select_log_rows(Database& db, const std::string& setting) {
  std::unordered_map<std::string, std::string> rows;
  const auto read_row = [&](Row& row) {
    const std::string data = row.getColumn(1).getString();
    rows.emplace(row.getColumn(0).getString(), data.empty() ? data : unpack<std::string>(data));
  };
  db.each_row("SELECT step, data FROM stored_log_step WHERE analyser = ? AND setting = ?", read_row,
              analyser_fingerprint(), setting);
  return rows;
}

void insert_log_rows(Database& db, const std::string& setting, const std::vector<LogRow>& rows) {
  for (const auto& [step, commit, data] : rows) {
    db.run("INSERT OR IGNORE INTO stored_log_step VALUES (?, ?, ?, ?, ?)", analyser_fingerprint(), setting, step,
           commit, Bytes{data.empty() ? data : pack(data)});
  }
}

}  // namespace rcg::store
