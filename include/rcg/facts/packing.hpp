#pragma once

#include <cereal/archives/portable_binary.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>
#include <sstream>
#include <string>

// The form in which answers go into a FactMemo, which gives back only what the same build put there.
namespace rcg::facts {

template <class Value>
std::string packed(const Value& value) {
  std::ostringstream stream;
  cereal::PortableBinaryOutputArchive{stream}(value);
  return std::move(stream).str();
}

template <class Value>
Value unpacked(const std::string& bytes) {
  std::istringstream stream(bytes);
  Value value{};
  cereal::PortableBinaryInputArchive{stream}(value);
  return value;
}

}  // namespace rcg::facts
