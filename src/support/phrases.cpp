#include "rcg/support/phrases.hpp"

#include <algorithm>

#include "rcg/support/text.hpp"

namespace rcg {
namespace {

// Passes the word or the other byte at `at`.
inline std::size_t take_bucket(std::string_view text, std::size_t& at) {
  if (!is_alpha(text[at])) return static_cast<unsigned char>(text[at++]);
  std::uint32_t hash = 0;
  for (; at < text.size() && is_alpha(text[at]); ++at) hash = (hash * 31) + (static_cast<std::uint32_t>(text[at]) & 31);
  return 256 + (hash % 1789);
}

bool stands_at(std::string_view text, std::size_t start, std::string_view phrase) {
  const std::size_t end = start + phrase.size();
  if (!std::ranges::equal(text.substr(start, phrase.size()), phrase, {}, lower_case, lower_case)) return false;
  return end == text.size() || !is_alpha(text[end]) || !is_alpha(phrase.front()) || !is_alpha(phrase.back());
}

}  // namespace

void Phrases::add(std::string_view phrase, std::size_t tag) {
  std::size_t at = 0;
  std::uint32_t& first = buckets_[take_bucket(phrase, at)];
  entries_.push_back({phrase, tag, first});
  first = static_cast<std::uint32_t>(entries_.size() - 1);
}

std::vector<Phrases::Found> Phrases::find_all(std::string_view text) const {
  std::vector<Found> found;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t start = at;
    for (std::uint32_t next = buckets_[take_bucket(text, at)]; next != 0; next = entries_[next].next) {
      const Entry& entry = entries_[next];
      if (stands_at(text, start, entry.phrase)) found.push_back({start, start + entry.phrase.size(), entry.tag});
    }
  }
  return found;
}

}  // namespace rcg
