#include "rcg/support/hash.hpp"

#include <fmt/format.h>
#include <xxhash.h>

namespace rcg {

std::string content_hash(std::string_view bytes) {
  return fmt::format("{:016x}", XXH3_64bits(bytes.data(), bytes.size()));
}

}  // namespace rcg
