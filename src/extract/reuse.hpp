#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rcg/model/origin.hpp"
#include "rcg/model/statement.hpp"

namespace rcg::extract {

// For `Origin::passage`. `lead_in` is the same hash of the passage's parent, if it has one.
std::string hash_of(const Passage& passage, std::string_view lead_in, bool is_under_title);

// Appends the statements of a passage in a file's earlier version, moved to `line`.
void take_over(std::span<const Statement> earlier, const Origin& origin, int line, std::vector<Statement>& statements);

}  // namespace rcg::extract
