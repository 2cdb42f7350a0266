#pragma once

#include "store/database.hpp"

namespace rcg::store {

// Raise it when a table or a view changes.
inline constexpr std::size_t kStoreVersion = 2;

// `version` is what the database has: 0 if it is empty. Every row of an earlier version is kept.
void make_file_schema(SQLite::Database& db, std::size_t version);
void make_query_tables(SQLite::Database& db, std::size_t version);

inline constexpr Schema kFileSchema{kStoreVersion, make_file_schema};
// Its views are made once its rows are complete.
inline constexpr Schema kQuerySchema{kStoreVersion, make_query_tables};

}  // namespace rcg::store
