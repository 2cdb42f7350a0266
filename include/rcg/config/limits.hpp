#pragma once

#include <cstddef>
#include <string_view>

#include "rcg/config/input.hpp"

namespace rcg::config {

// A file is past one of the limits in docs/reference/formats.md.
class LimitError : public InputError {
 public:
  using InputError::InputError;
};

// One of the files under `.rcg/` cannot be used. The message names it.
class SettingsError : public Error {
 public:
  using Error::Error;
};

inline constexpr std::size_t largest_file = std::size_t{1} << 20U;

inline void require_modest_size(std::size_t bytes) {
  if (bytes > largest_file) throw LimitError(0, "this file is larger than 1 MiB");
}

}  // namespace rcg::config
