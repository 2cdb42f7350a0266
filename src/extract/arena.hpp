#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <new>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace rcg::extract {

// Holds copies of text and of plain values, which stay in place until it is destroyed.
class Arena {
 public:
  // One run of `first` and then `second`. If `first` was kept last it grows in place, so that appending is linear.
  template <class Value>
  std::span<const Value> keep(std::span<const Value> first, std::span<const Value> second = {}) {
    static_assert(std::is_trivially_copyable_v<Value> && alignof(Value) <= kAlignment);
    const bool is_last = !first.empty() && std::as_bytes(first).data() + first.size_bytes() == free_.data();
    const bool stays = is_last && padded(second.size_bytes()) <= free_.size();
    auto* end = static_cast<Value*>(allocate((stays ? 0 : first.size_bytes()) + second.size_bytes()));
    const Value* const start = stays ? first.data() : end;
    if (!stays) end = std::uninitialized_copy(first.begin(), first.end(), end);
    std::uninitialized_copy(second.begin(), second.end(), end);
    return {start, first.size() + second.size()};
  }

  template <class Value>
  const Value* keep_one(const Value& value) {
    static_assert(std::is_trivially_copyable_v<Value> && alignof(Value) <= kAlignment);
    return new (allocate(sizeof(Value))) Value(value);
  }

  std::string_view keep(std::string_view text) { return keep_joined({}, text); }

  std::string_view keep_joined(std::string_view first, std::string_view second) {
    return {keep<char>(first, second).data(), first.size() + second.size()};
  }

  template <class Value>
  void append(std::span<const Value>& values, const Value& value) {
    values = keep<Value>(values, {&value, 1});
  }

  std::size_t size() const { return size_; }

 private:
  static constexpr std::size_t kAlignment = 8;
  static constexpr std::size_t kBlockSize = 16384;

  static constexpr std::size_t padded(std::size_t size) { return (size + kAlignment - 1) & ~(kAlignment - 1); }

  // Out of line, so that `allocate` is small enough to go in line.
  [[gnu::noinline]] void add_block(std::size_t size) {
    free_ = {blocks_.emplace_back(new std::byte[size]).get(), size};
    size_ += size;
  }

  void* allocate(std::size_t size) {
    size = padded(size);
    if (size > free_.size()) add_block(std::max(2 * size, kBlockSize));
    void* const start = free_.data();
    free_ = free_.subspan(size);
    return start;
  }

  std::vector<std::unique_ptr<std::byte[]>> blocks_;
  std::span<std::byte> free_;
  std::size_t size_ = 0;
};

}  // namespace rcg::extract
