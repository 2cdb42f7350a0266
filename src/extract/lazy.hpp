#pragma once

#include <mutex>

namespace rcg::extract {

// A part of something shared between threads that is made when it is first asked for.
template <class Value>
class Lazy {
 public:
  template <class Make>
  const Value& get(Make make) const {
    std::call_once(once_, [&] { value_ = make(); });
    return value_;
  }

 private:
  mutable std::once_flag once_;
  mutable Value value_;
};

}  // namespace rcg::extract
