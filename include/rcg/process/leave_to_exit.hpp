#pragma once

#include <utility>

namespace rcg {

// For plain memory that a program is done with as it ends. The system takes it back far sooner than destructors would.
template <class Value>
void leave_to_exit(Value value) {
  [[maybe_unused]] static const Value* volatile kept = nullptr;
  kept = new Value(std::move(value));
}

}  // namespace rcg
