#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace rcg::extract {

// Holds copies of text and of plain values, which stay in place until it is destroyed.
class Arena {
 public:
  // One run of `first` and then `second`.
  template <class Value>
  std::span<const Value> keep(std::span<const Value> first, std::span<const Value> second = {}) {
    static_assert(std::is_trivially_copyable_v<Value> && alignof(Value) <= kAlignment);
    auto* const start = static_cast<Value*>(allocate(first.size_bytes() + second.size_bytes()));
    std::uninitialized_copy(second.begin(), second.end(), std::uninitialized_copy(first.begin(), first.end(), start));
    return {start, first.size() + second.size()};
  }

  std::string_view keep(std::string_view text) { return {keep<char>(text).data(), text.size()}; }

  template <class Value>
  void append(std::span<const Value>& values, const Value& value) {
    values = keep<Value>(values, {&value, 1});
  }

 private:
  static constexpr std::size_t kAlignment = 8;
  static constexpr std::size_t kBlockSize = 16384;

  void* allocate(std::size_t size) {
    size = (size + kAlignment - 1) & ~(kAlignment - 1);
    if (size > free_.size()) {
      const std::size_t block = std::max(size, kBlockSize);
      free_ = {blocks_.emplace_back(new std::byte[block]).get(), block};
    }
    void* const start = free_.data();
    free_ = free_.subspan(size);
    return start;
  }

  std::vector<std::unique_ptr<std::byte[]>> blocks_;
  std::span<std::byte> free_;
};

}  // namespace rcg::extract
