#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace rcg::diff {

// A rule's text without case, markup and punctuation, ready to be compared.
struct Wording {
  explicit Wording(std::string_view text);

  std::vector<std::string> words;       // in reading order
  std::vector<std::string> vocabulary;  // the same, sorted and distinct
  std::vector<std::uint32_t> trigrams;  // sorted and distinct
};

// From 0 to 1, and symmetric. It counts letter triples, so a typo costs little and word order nothing.
double similarity(const Wording& a, const Wording& b);

// The words that both have, sorted.
std::vector<std::string> shared_words(const Wording& a, const Wording& b);

// Whether the two differ by no more than slips of the keyboard.
bool is_respelling(const Wording& a, const Wording& b);

}  // namespace rcg::diff
