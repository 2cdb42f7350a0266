#pragma once

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>

namespace rcg::store {

// The file holds something that rcg did not write.
class Corruption : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Bound as a BLOB, where a plain string is TEXT.
struct Bytes {
  std::string data;
};

struct Schema {
  std::size_t version = 0;
  void (*make)(SQLite::Database& db, std::size_t earlier_version) = nullptr;
};

// A connection in WAL mode whose schema is up to date, for one thread at a time. Failures throw.
class Database {
 public:
  // An earlier version is brought up to `schema` in one transaction. A later one is refused, untouched.
  Database(const std::filesystem::path& file, const Schema& schema);

  // Statements are prepared once, and `sql` must outlive the connection.
  template <class... Values>
  void each_row(std::string_view sql, const std::function<void(SQLite::Statement&)>& visit, const Values&... values) {
    SQLite::Statement& statement = prepare(sql);
    [[maybe_unused]] int index = 0;
    (bind(statement, ++index, values), ...);
    while (statement.executeStep()) visit(statement);
  }

  template <class... Values>
  void run(std::string_view sql, const Values&... values) {
    each_row(
        sql, [](SQLite::Statement&) {}, values...);
  }

  // The one integer that `sql` selects or returns, if it yields a row.
  template <class... Values>
  std::optional<std::int64_t> integer(std::string_view sql, const Values&... values) {
    std::optional<std::int64_t> result;
    each_row(
        sql, [&](SQLite::Statement& row) { result = row.getColumn(0).getInt64(); }, values...);
    return result;
  }

  void in_transaction(const std::function<void()>& work);
  // Whether to wait for the disk, so that the file survives a power cut. Not within a transaction.
  void set_durable(bool is_durable);
  SQLite::Database& connection() { return connection_; }

 private:
  template <class Value>
  static void bind(SQLite::Statement& statement, int index, const Value& value) {
    if constexpr (std::is_same_v<Value, Bytes>) {
      statement.bindNoCopy(index, value.data.data(), static_cast<int>(value.data.size()));
    } else if constexpr (std::is_integral_v<Value>) {
      statement.bind(index, static_cast<std::int64_t>(value));
    } else if constexpr (std::is_floating_point_v<Value>) {
      statement.bind(index, value);
    } else if constexpr (std::is_same_v<Value, std::string>) {
      statement.bindNoCopy(index, value);
    } else {
      statement.bind(index, std::string(value));
    }
  }

  template <class Value>
  static void bind(SQLite::Statement& statement, int index, const std::optional<Value>& value) {
    if (value) {
      bind(statement, index, *value);
    } else {
      statement.bind(index);
    }
  }

  SQLite::Statement& prepare(std::string_view sql);
  std::size_t version(std::size_t newest_known);
  void enter_wal_mode();

  SQLite::Database connection_;
  std::map<std::string_view, SQLite::Statement> statements_;
};

}  // namespace rcg::store
