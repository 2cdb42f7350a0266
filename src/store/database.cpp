#include "store/database.hpp"

#include <SQLiteCpp/Transaction.h>
#include <fmt/format.h>
#include <sqlite3.h>

namespace rcg::store {
namespace {

constexpr int kBusyTimeoutMs = 2000;
constexpr int kWalAttempts = 20;
constexpr int kWalPauseMs = 10;

}  // namespace

Database::Database(const std::filesystem::path& file, const Schema& schema)
    : connection_(file.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE | SQLite::OPEN_NOMUTEX, kBusyTimeoutMs) {
  const std::size_t found = version(schema.version);
  set_durable(found > 0);
  if (found == schema.version) return;
  enter_wal_mode();
  in_transaction([&] {
    // Asked again, since another process may have been first while this one waited for the lock.
    const std::size_t earlier = version(schema.version);
    if (earlier == schema.version) return;
    schema.make(connection_, earlier);
    connection_.exec(fmt::format("PRAGMA user_version = {}", schema.version));
  });
}

void Database::set_durable(bool is_durable) {
  connection_.exec(is_durable ? "PRAGMA synchronous = NORMAL" : "PRAGMA synchronous = OFF");
}

void Database::in_transaction(const std::function<void()>& work) {
  SQLite::Transaction transaction(connection_, SQLite::TransactionBehavior::IMMEDIATE);
  work();
  transaction.commit();
}

SQLite::Statement& Database::prepare(std::string_view sql) {
  auto found = statements_.find(sql);
  if (found == statements_.end()) found = statements_.try_emplace(sql, connection_, std::string(sql)).first;
  found->second.tryReset();
  return found->second;
}

std::size_t Database::version(std::size_t newest_known) {
  const auto found = static_cast<std::size_t>(integer("PRAGMA user_version").value_or(0));
  if (found > newest_known) {
    throw std::runtime_error(fmt::format("a newer rcg wrote it (schema {}; this one knows {})", found, newest_known));
  }
  return found;
}

// When processes race to create the file, this pragma reports BUSY without waiting for the timeout.
void Database::enter_wal_mode() {
  constexpr const char* kPragma = "PRAGMA journal_mode = WAL";
  for (int attempt = 1; attempt < kWalAttempts; ++attempt) {
    if (connection_.tryExec(kPragma) != SQLITE_BUSY) break;
    sqlite3_sleep(kWalPauseMs);
  }
  connection_.exec(kPragma);
}

}  // namespace rcg::store
