#pragma once

#include "extract/keys.hpp"
#include "rcg/model/statement.hpp"

namespace rcg::extract {

// Gives an entry of a permission list or a policy one claim for each of its controls, in the terms of prose.
void read_controls(Statement& entry, WordPool& pool, Keys& keys);

}  // namespace rcg::extract
