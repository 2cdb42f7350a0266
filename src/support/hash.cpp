#include "rcg/support/hash.hpp"

#include <xxhash.h>

namespace rcg {

std::string content_hash(std::string_view bytes) {
  const XXH64_hash_t hash = XXH3_64bits(bytes.data(), bytes.size());
  std::string digits(16, '0');
  for (std::size_t i = 0; i < digits.size(); ++i) digits[i] = "0123456789abcdef"[(hash >> (60 - (4 * i))) & 0xFU];
  return digits;
}

}  // namespace rcg
