#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace rcg {

// Finds any of hundreds of phrases in one pass, whatever the case of their ASCII letters. A regular expression of
// them would take longer to compile than a rule file takes to read.
class Phrases {
 public:
  struct Found {
    std::size_t start = 0;
    std::size_t end = 0;
    std::size_t tag = 0;
  };

  // `phrase` is not empty, and outlives this.
  void add(std::string_view phrase, std::size_t tag);

  // By their starts; they may overlap. One that starts with a letter neither starts nor ends among other letters.
  std::vector<Found> find_all(std::string_view text) const;

 private:
  struct Entry {
    std::string_view phrase;
    std::size_t tag = 0;
    std::uint32_t next = 0;  // in its bucket
  };

  // The first 256 are for what starts with no letter, by its first byte. The rest are by a hash of the first word.
  std::array<std::uint32_t, 2048> buckets_{};
  std::vector<Entry> entries_{1};  // the first stands for none
};

}  // namespace rcg
