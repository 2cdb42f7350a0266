#include "rcg/diff/normalised_text.hpp"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <utility>

#include "rcg/support/text.hpp"

namespace rcg::diff {
namespace {

constexpr std::size_t kShortestMisspeltWord = 4;

template <class Value>
void sort_distinct(std::vector<Value>& values) {
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

template <class Value>
std::vector<Value> in_both(const std::vector<Value>& a, const std::vector<Value>& b) {
  std::vector<Value> both;
  std::ranges::set_intersection(a, b, std::back_inserter(both));
  return both;
}

// One letter added, dropped, replaced or swapped with the next. A first letter makes another word: npm and pnpm.
bool is_slip(std::string_view a, std::string_view b) {
  if (a.size() < b.size()) std::swap(a, b);
  if (a.size() < kShortestMisspeltWord || a.front() != b.front()) return false;
  if (std::ranges::any_of(a, is_digit) || std::ranges::any_of(b, is_digit)) return false;
  const auto agreed = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
  a.remove_prefix(agreed);
  b.remove_prefix(agreed);
  if (a.size() != b.size()) return a.substr(1) == b;
  return a.substr(1) == b.substr(1) || (a[0] == b[1] && a[1] == b[0] && a.substr(2) == b.substr(2));
}

}  // namespace

NormalisedText::NormalisedText(std::string_view text) {
  std::string plain = fold_case(text);
  std::ranges::replace_if(
      plain, [](char c) { return static_cast<unsigned char>(c) < 0x80 && !is_alnum(c); }, ' ');
  for (const std::string_view word : split_words(plain)) {
    words.emplace_back(word);
    const std::string padded = " " + words.back() + " ";
    std::uint32_t window = 0;
    for (std::size_t i = 0; i < padded.size(); ++i) {
      window = (window << 8U | static_cast<unsigned char>(padded[i])) & 0xFFFFFFU;
      if (i >= 2) trigrams.push_back(window);
    }
  }
  vocabulary = words;
  sort_distinct(vocabulary);
  sort_distinct(trigrams);
}

double similarity(const NormalisedText& a, const NormalisedText& b) {
  const std::size_t total = a.trigrams.size() + b.trigrams.size();
  if (total == 0) return 0;
  return 2 * static_cast<double>(in_both(a.trigrams, b.trigrams).size()) / static_cast<double>(total);
}

std::vector<std::string> shared_words(const NormalisedText& a, const NormalisedText& b) {
  return in_both(a.vocabulary, b.vocabulary);
}

bool is_respelling(const NormalisedText& a, const NormalisedText& b) {
  return a.words != b.words &&
         std::ranges::equal(a.words, b.words, [](const auto& x, const auto& y) { return x == y || is_slip(x, y); });
}

}  // namespace rcg::diff
