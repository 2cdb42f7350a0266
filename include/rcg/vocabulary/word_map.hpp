#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

namespace rcg::vocabulary {

// A hash table for short words, which allocates nothing for each: thousands are entered at every start. It views its
// keys, and entering one may move the values.
template <class Value>
class WordMap {
 public:
  explicit WordMap(std::size_t expected = 4) : slots_(std::bit_ceil(2 * expected + 2)) { entries_.reserve(expected); }

  const Value* find(std::string_view word) const {
    const Slot& slot = slots_[position_of(word, hash_of(word))];
    return slot.entry == 0 ? nullptr : &entries_[slot.entry - 1].value;
  }

  bool contains(std::string_view word) const { return find(word) != nullptr; }

  Value& operator[](std::string_view word) {
    if (2 * entries_.size() >= slots_.size()) grow();
    const std::uint32_t hash = hash_of(word);
    Slot& slot = slots_[position_of(word, hash)];
    if (slot.entry == 0) {
      entries_.push_back({word, Value()});
      slot = {hash, static_cast<std::uint32_t>(entries_.size())};
    }
    return entries_[slot.entry - 1].value;
  }

 private:
  struct Entry {
    std::string_view word;
    Value value;
  };
  struct Slot {
    std::uint32_t hash;
    std::uint32_t entry;  // counted from 1; 0 if the slot is free
  };

  template <class Number>
  static std::uint64_t load(const char* bytes) {
    Number number;
    std::memcpy(&number, bytes, sizeof number);
    return number;
  }

  static std::uint32_t hash_of(std::string_view word) {
    const auto mix = [](std::uint64_t bits) { return (bits ^ (bits >> 29)) * 0x9E3779B97F4A7C15; };
    const char* bytes = word.data();
    const std::size_t size = word.size();
    std::uint64_t hash = size;
    if (size >= 8) {
      for (std::size_t i = 0; i + 8 < size; i += 8) hash = mix(hash ^ load<std::uint64_t>(bytes + i));
      hash ^= load<std::uint64_t>(bytes + size - 8);
    } else if (size >= 4) {
      hash ^= load<std::uint32_t>(bytes) << 32 | load<std::uint32_t>(bytes + size - 4);
    } else if (size > 0) {
      hash ^= load<std::uint8_t>(bytes) << 24 | load<std::uint8_t>(bytes + size / 2) << 16 |
              load<std::uint8_t>(bytes + size - 1) << 8;
    }
    return static_cast<std::uint32_t>(mix(hash) >> 32);
  }

  // Of the word's slot, or of the free one that it would take.
  std::size_t position_of(std::string_view word, std::uint32_t hash) const {
    const std::size_t mask = slots_.size() - 1;
    for (std::size_t i = hash & mask;; i = (i + 1) & mask) {
      const Slot& slot = slots_[i];
      if (slot.entry == 0 || (slot.hash == hash && entries_[slot.entry - 1].word == word)) return i;
    }
  }

  void grow() {
    std::vector<Slot> slots(2 * slots_.size());
    slots.swap(slots_);
    for (const Slot& slot : slots) {
      if (slot.entry != 0) slots_[position_of(entries_[slot.entry - 1].word, slot.hash)] = slot;
    }
  }

  std::vector<Slot> slots_;
  std::vector<Entry> entries_;
};

using WordSet = WordMap<bool>;

inline WordSet set_of(const std::vector<std::string_view>& words) {
  WordSet set(words.size());
  for (const std::string_view word : words) set[word] = true;
  return set;
}

}  // namespace rcg::vocabulary
