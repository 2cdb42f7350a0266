#include "store/guarded_query.hpp"

#include <fmt/format.h>
#include <sqlite3.h>

#include <memory>
#include <string_view>

#include "rcg/support/error.hpp"
#include "rcg/support/text.hpp"

namespace rcg::store {
namespace {

constexpr std::size_t kAnswerBytes = 32 << 20;
constexpr sqlite3_int64 kWorkingMiB = 512;
// Nothing interrupts a function such as trim(), whose time grows with the square of this.
constexpr int kValueKiB = 128;
constexpr int kPatternBytes = 1000;
constexpr int kStepsBetweenChecks = 100;

using Prepared = std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)>;

int authorise(void* /*unused*/, int action, const char* first, const char* second, const char* /*database*/,
              const char* /*view*/) {
  const bool reads = action == SQLITE_SELECT || action == SQLITE_READ || action == SQLITE_RECURSIVE ||
                     (action == SQLITE_PRAGMA && ascii_lower(first) == "table_info");
  // These two take a library's path and a pointer.
  const bool computes =
      action == SQLITE_FUNCTION && ascii_lower(second) != "load_extension" && ascii_lower(second) != "fts3_tokenizer";
  return reads || computes ? SQLITE_OK : SQLITE_DENY;
}

class GuardedQuery {
 public:
  GuardedQuery(SQLite::Database& connection, const QueryLimits& limits) : db_(connection.getHandle()), limits_(limits) {
    // The first use of a table-valued function declares its table, which the authoriser would take for a write.
    connection.exec(
        "PRAGMA temp_store = MEMORY; SELECT 1 FROM json_each('[]'), json_tree('[]'), pragma_table_info('rules');"
        "PRAGMA query_only = ON");
    views_ = connection
                 .execAndGet(
                     "SELECT group_concat(name, ', ') FROM (SELECT name FROM sqlite_schema "
                     "WHERE type = 'view' ORDER BY name)")
                 .getString();
    sqlite3_limit(db_, SQLITE_LIMIT_ATTACHED, 0);
    sqlite3_limit(db_, SQLITE_LIMIT_LENGTH, kValueKiB << 10);
    sqlite3_limit(db_, SQLITE_LIMIT_SQL_LENGTH, kValueKiB << 10);
    sqlite3_limit(db_, SQLITE_LIMIT_LIKE_PATTERN_LENGTH, kPatternBytes);
    sqlite3_set_authorizer(db_, authorise, nullptr);
    const auto must_stop = [](void* self) { return static_cast<GuardedQuery*>(self)->is_over_a_limit() ? 1 : 0; };
    sqlite3_progress_handler(db_, kStepsBetweenChecks, must_stop, this);
  }
  GuardedQuery(const GuardedQuery&) = delete;
  GuardedQuery& operator=(const GuardedQuery&) = delete;
  ~GuardedQuery() { sqlite3_progress_handler(db_, 0, nullptr, nullptr); }

  graph::Table run(const std::string& sql) {
    if (contains(sql, '\0')) throw Error("the query holds a NUL character");
    const char* rest = sql.c_str();
    const Prepared statement = prepare(rest);
    if (!statement) throw Error("the query is empty; try \"SELECT file, line, text FROM rules\"");
    if (prepare(rest)) throw Error("give one statement at a time");
    if (sqlite3_stmt_readonly(statement.get()) == 0 || sqlite3_column_count(statement.get()) == 0) fail(SQLITE_AUTH);

    graph::Table table;
    const int width = sqlite3_column_count(statement.get());
    for (int i = 0; i < width; ++i) table.columns.emplace_back(sqlite3_column_name(statement.get(), i));
    std::size_t bytes = 0;
    for (int status = 0; (status = sqlite3_step(statement.get())) != SQLITE_DONE;) {
      if (status != SQLITE_ROW) fail(status);
      table.truncated = table.rows.size() == limits_.rows || bytes > kAnswerBytes;
      if (table.truncated) break;
      auto& row = table.rows.emplace_back();
      for (int i = 0; i < width; ++i) {
        const auto* text = std::get_if<std::string>(&row.emplace_back(cell_of(statement.get(), i)));
        bytes += sizeof(graph::Table::Cell) + (text != nullptr ? text->size() : 0);
      }
    }
    return table;
  }

 private:
  using Clock = std::chrono::steady_clock;

  static graph::Table::Cell cell_of(sqlite3_stmt* row, int column) {
    const int type = sqlite3_column_type(row, column);
    if (type == SQLITE_NULL) return {};
    if (type == SQLITE_INTEGER) return std::int64_t{sqlite3_column_int64(row, column)};
    if (type == SQLITE_FLOAT) return sqlite3_column_double(row, column);
    const auto* start = static_cast<const unsigned char*>(sqlite3_column_blob(row, column));
    const auto* end = start + sqlite3_column_bytes(row, column);
    return type == SQLITE_TEXT ? std::string(start, end) : fmt::format("{:02X}", fmt::join(start, end, ""));
  }

  // Null if only comments and white space are left.
  Prepared prepare(const char*& sql) const {
    sqlite3_stmt* statement = nullptr;
    if (const int status = sqlite3_prepare_v2(db_, sql, -1, &statement, &sql); status != SQLITE_OK) fail(status);
    return {statement, sqlite3_finalize};
  }

  bool is_late() const { return Clock::now() - start_ > limits_.time; }

  // SQLite counts memory for the whole process, so queries that run at once share the allowance.
  bool is_over_a_limit() const { return is_late() || sqlite3_memory_used() - memory_at_start_ > kWorkingMiB << 20; }

  [[noreturn]] void fail(int status) const {
    const std::string_view cause = sqlite3_errmsg(db_);
    if (status == SQLITE_AUTH || has_text(cause, "because it is a view")) {
      throw Error("a query can only read: give one SELECT statement");
    }
    if (status == SQLITE_INTERRUPT && is_late()) {
      throw Error(fmt::format("the query ran for more than {:g} s and was stopped", limits_.time.count() / 1000.0));
    }
    if (status == SQLITE_INTERRUPT) throw Error(fmt::format("the query needs more than {} MiB of memory", kWorkingMiB));
    if (status == SQLITE_TOOBIG) throw Error(fmt::format("the query, a value or a row is over {} KiB", kValueKiB));
    if (cause.starts_with("no such table")) throw Error(fmt::format("{}; the views are {}", cause, views_));
    const char* hint = cause.starts_with("no such column") ? "; \"PRAGMA table_info(VIEW)\" lists a view's" : "";
    throw Error(fmt::format("the query failed: {}{}", cause, hint));
  }

  sqlite3* db_;
  QueryLimits limits_;
  std::string views_;
  Clock::time_point start_ = Clock::now();
  sqlite3_int64 memory_at_start_ = sqlite3_memory_used();
};

}  // namespace

graph::Table guarded_query(SQLite::Database& connection, const std::string& sql, const QueryLimits& limits) {
  return GuardedQuery(connection, limits).run(sql);
}

}  // namespace rcg::store
