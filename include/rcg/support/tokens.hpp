#pragma once

#include <cstddef>

namespace rcg {

// Each model has its own tokenizer, and they differ about as much among themselves as from this. docs/measurements.md
// has the measurement.
inline constexpr std::size_t kBytesPerToken = 4;

constexpr std::size_t tokens_in(std::size_t bytes) { return bytes / kBytesPerToken; }

}  // namespace rcg
