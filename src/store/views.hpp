#pragma once

#include <string>

// The views of docs/reference/sql.md, over the tables of schema.cpp.
namespace rcg::store {

// SQL that makes the views of the store's file. A change to one needs a new `kStoreVersion`.
std::string views_of_file();

// SQL that makes the views of a query's database, once its rows are complete.
std::string views_of_query();

}  // namespace rcg::store
