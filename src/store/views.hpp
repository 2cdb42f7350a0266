#pragma once

#include <string>

// The views of docs/reference/sql.md, over the tables of schema.cpp.
namespace rcg::store {

// SQL that replaces the views of the store's file. It runs after the migrations, so changing a view needs a new step,
// if only an empty one.
std::string views_of_file();

// SQL that makes the views of a query's database, once its rows are complete.
std::string views_of_query();

}  // namespace rcg::store
