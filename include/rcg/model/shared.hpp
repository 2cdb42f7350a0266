#pragma once

#include <memory>
#include <utility>
#include <vector>

namespace rcg {

// A value that its copies share until one is edited, and that takes no room while it is empty. Most statements are
// the same in every version of their file, and so in every snapshot.
template <class Value>
class Shared {
 public:
  Shared() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): it stands in for the value
  Shared(Value value) : value_(value == none() ? nullptr : std::make_shared<Value>(std::move(value))) {}

  const Value& operator*() const { return value_ ? *value_ : none(); }
  const Value* operator->() const { return &**this; }
  bool operator==(const Shared& other) const { return value_ == other.value_ || **this == *other; }

  Value& edit() {
    if (value_.use_count() != 1) value_ = std::make_shared<Value>(**this);
    return *value_;
  }

  template <class Archive>
  void serialize(Archive& archive) {
    archive(value_);
  }

 private:
  static const Value& none() {
    static const Value empty{};
    return empty;
  }

  std::shared_ptr<Value> value_;
};

template <class Item>
struct SharedList : Shared<std::vector<Item>> {
  using Shared<std::vector<Item>>::Shared;

  const Item* begin() const { return (*this)->data(); }
  const Item* end() const { return begin() + size(); }
  std::size_t size() const { return (*this)->size(); }
  bool empty() const { return (*this)->empty(); }
  const Item& front() const { return (*this)->front(); }
  const Item& back() const { return (*this)->back(); }
};

}  // namespace rcg
