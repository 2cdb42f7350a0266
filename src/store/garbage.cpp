#include "rcg/model/garbage.hpp"

#include <fmt/format.h>

#include "rcg/store/fingerprint.hpp"
#include "rcg/store/store.hpp"
#include "store/queries.hpp"

namespace rcg::store {
namespace {

constexpr const char* kNamedObjects = R"sql(
SELECT id FROM stored_commit UNION SELECT commit_id FROM stored_log_step
UNION SELECT object FROM stored_facts
UNION SELECT tree FROM stored_subtree UNION SELECT blob FROM stored_extraction)sql";

// What nothing that is left refers to.
constexpr const char* kSweepOrphans = R"sql(
DELETE FROM stored_snapshot WHERE id NOT IN (SELECT snapshot FROM stored_commit);
DELETE FROM stored_snapshot_file WHERE snapshot NOT IN (SELECT id FROM stored_snapshot);
DELETE FROM stored_snapshot_finding WHERE snapshot NOT IN (SELECT id FROM stored_snapshot);
DELETE FROM stored_snapshot_side WHERE snapshot NOT IN (SELECT id FROM stored_snapshot);
DELETE FROM stored_finding WHERE id NOT IN (SELECT finding FROM stored_snapshot_finding);
DELETE FROM stored_file WHERE id NOT IN (SELECT file FROM stored_snapshot_file);
DELETE FROM stored_precedence WHERE id NOT IN (SELECT precedence FROM stored_snapshot);
DELETE FROM stored_precedence_edge WHERE precedence NOT IN (SELECT id FROM stored_precedence);
)sql";

std::size_t rows_of(Database& db, std::string_view table) {
  return db.connection().execAndGet(fmt::format("SELECT count(*) FROM {}", table)).getUInt();
}

// Deleting what is known to be gone, rather than keeping what is known to be there, spares the rows that other
// processes added while git was asked.
void sweep(Database& db, const Store::ObjectIds& gone) {
  db.connection().exec("CREATE TEMP TABLE gone (id TEXT PRIMARY KEY) WITHOUT ROWID");
  for (const std::string& id : gone) db.run("INSERT INTO gone VALUES (?)", id);
  const std::string analyser = analyser_fingerprint();
  db.run("DELETE FROM stored_subtree WHERE analyser <> ? OR tree IN gone", analyser);
  db.run("DELETE FROM stored_facts WHERE analyser <> ? OR object IN gone", analyser);
  db.run("DELETE FROM stored_log_step WHERE analyser <> ? OR commit_id IN gone", analyser);
  db.run(
      "DELETE FROM stored_commit WHERE id IN gone OR snapshot IN (SELECT id FROM stored_snapshot WHERE analyser <> ?)",
      analyser);
  db.connection().exec(kSweepOrphans);
  db.run(
      "DELETE FROM stored_extraction WHERE (analyser <> ? OR blob IN gone) "
      "AND id NOT IN (SELECT extraction FROM stored_file)",
      analyser);
  db.run("DELETE FROM stored_statement WHERE extraction NOT IN (SELECT id FROM stored_extraction)");
  db.connection().exec("DROP TABLE gone");
}

void sweep_and_count(Database& db, const Store::ObjectIds& gone, Collection& collection) {
  const std::map<std::string_view, Collection::Tally*> tallies{{"stored_commit", &collection.commits},
                                                               {"stored_snapshot", &collection.snapshots},
                                                               {"stored_extraction", &collection.extractions},
                                                               {"stored_subtree", &collection.subtrees},
                                                               {"stored_log_step", &collection.log_steps}};
  for (const auto& [table, tally] : tallies) tally->removed = rows_of(db, table);
  sweep(db, gone);
  for (const auto& [table, tally] : tallies) {
    tally->kept = rows_of(db, table);
    tally->removed -= tally->kept;
  }
  collection.replies_kept = count_replies(db);
}

std::uintmax_t bytes_on_disk(const std::filesystem::path& file) {
  std::uintmax_t total = 0;
  for (const char* suffix : {"", "-wal"}) {
    std::error_code missing;
    const std::uintmax_t size = std::filesystem::file_size(file.string() + suffix, missing);
    if (!missing) total += size;
  }
  return total;
}

}  // namespace

Store::ObjectIds Store::git_objects() {
  ObjectIds objects;
  read([&](Database& db) {
    db.each_row(kNamedObjects, [&](SQLite::Statement& row) { objects.insert(row.getColumn(0).getString()); });
  });
  return objects;
}

std::optional<Collection> Store::collect_garbage(const ObjectIds& gone) {
  flush();
  Collection collection{.bytes_before = bytes_on_disk(file_)};
  const bool is_done = attempt([&](Database& db) {
    db.in_transaction([&] { sweep_and_count(db, gone, collection); });
    db.connection().exec("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)");
  });
  collection.bytes_after = bytes_on_disk(file_);
  return is_done ? std::optional(collection) : std::nullopt;
}

}  // namespace rcg::store
