#pragma once

#include <cstddef>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

namespace rcg {

// A repository's objects by id, without regard to `git replace`: results are cached by id.
class Objects {
 public:
  static constexpr std::size_t kAnySize = std::numeric_limits<std::size_t>::max();

  virtual ~Objects() = default;

  // Nothing if it is too large. Throws Error if it is missing, or of another type.
  virtual std::optional<std::string> read(const std::string& id, std::string_view type, std::size_t max_bytes) = 0;

  std::string read_whole(const std::string& id, std::string_view type) { return read(id, type, kAnySize).value(); }
};

}  // namespace rcg
