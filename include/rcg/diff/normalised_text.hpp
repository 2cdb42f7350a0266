#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace rcg::diff {

// A rule's text without case, markup and punctuation, ready to be compared.
struct NormalisedText {
  explicit NormalisedText(std::string_view text);

  std::vector<std::string> words;       // in reading order
  std::vector<std::string> vocabulary;  // the same, sorted and distinct
  std::vector<std::uint32_t> trigrams;  // sorted and distinct
};

// From 0 to 1, and symmetric. It counts letter triples, so a typo costs little and word order nothing.
double similarity(const NormalisedText& a, const NormalisedText& b);

// The words that both have, sorted.
std::vector<std::string> shared_words(const NormalisedText& a, const NormalisedText& b);

// Whether the two differ by no more than slips of the keyboard.
bool is_respelling(const NormalisedText& a, const NormalisedText& b);

}  // namespace rcg::diff
