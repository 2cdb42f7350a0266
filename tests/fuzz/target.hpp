#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string_view>

namespace rcg::fuzz {

// Each target defines this. An exception that leaves it is a fault.
void try_input(std::string_view input);

inline void require(bool holds, const char* property) {
  if (!holds) throw std::logic_error(property);
}

}  // namespace rcg::fuzz

// A program includes this file once.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {  // NOLINT
  rcg::fuzz::try_input({reinterpret_cast<const char*>(data), size});
  return 0;
}
