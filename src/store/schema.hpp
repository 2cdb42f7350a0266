#pragma once

#include <span>

namespace rcg::store {

// The SQL that takes a store from each version to the next. Once released, a step never changes: add another.
std::span<const char* const> migrations();

}  // namespace rcg::store
