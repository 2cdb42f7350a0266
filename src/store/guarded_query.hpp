#pragma once

#include <SQLiteCpp/Database.h>

#include <string>

#include "rcg/store/graph_database.hpp"

namespace rcg::store {

// Runs a stranger's SQL. The connection can only read from then on.
graph::Table guarded_query(SQLite::Database& connection, const std::string& sql, const QueryLimits& limits);

}  // namespace rcg::store
