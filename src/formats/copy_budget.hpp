#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "rcg/config/limits.hpp"

namespace rcg::formats {

// Adds up about how much memory some values hold.
class Scales {
 public:
  template <class... Values>
  void operator()(const Values&... values) {
    (add(values), ...);
  }
  std::size_t bytes() const { return bytes_; }

 private:
  void add(const std::string& text) { bytes_ += text.size(); }

  template <class Item>
  void add(const std::vector<Item>& items) {
    bytes_ += items.size() * sizeof(Item);
    for (const Item& item : items) add(item);
  }

  template <class Item>
  void add(const std::optional<Item>& item) {
    if (item) add(*item);
  }

  template <class Value>
  void add(const Value& value) {
    // `serialize` also serves to load, so it is not const. Here it only lists the members.
    if constexpr (std::is_class_v<Value>) const_cast<Value&>(value).serialize(*this);  // NOLINT
  }

  std::size_t bytes_ = 0;
};

template <class... Values>
std::size_t weight_of(const Values&... values) {
  Scales scales;
  scales(values...);
  return scales.bytes();
}

// About the most rules that this much text holds.
constexpr std::size_t rules_within(std::size_t bytes) { return 1 + (bytes / 32); }

// Every rule has its own copy of what it inherits, so a small file could fill the memory: a long heading, say, above
// many short rules.
class CopyBudget {
 public:
  static constexpr std::size_t most_bytes = std::size_t{32} << 20U;

  void spend(std::size_t bytes, int line) {
    spent_ += bytes;
    if (spent_ > most_bytes)
      throw config::LimitError(line, "the headings, globs and values that this file's rules repeat exceed 32 MiB");
  }

 private:
  std::size_t spent_ = 0;
};

}  // namespace rcg::formats
