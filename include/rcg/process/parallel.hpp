#pragma once

#include <cstddef>
#include <functional>

namespace rcg {

// How many threads may work side by side, the caller's included.
std::size_t usable_cores();

// Calls `work` once for each index below `count`, on this thread and on one for each other core. The calls start in
// order. After one has thrown no more start, and the exception of the lowest index is thrown again.
void in_parallel(std::size_t count, const std::function<void(std::size_t)>& work);

}  // namespace rcg
