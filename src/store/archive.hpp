#pragma once

#include <string>
#include <string_view>

namespace rcg::store {

// The opaque part of a row: a checksum, then the value's fields. Only the build that wrote one reads it.
// archive.cpp lists the types, so that cereal is compiled once.
template <class Value>
std::string pack(const Value& value);

// Throws Corruption if the checksum is wrong.
template <class Value>
Value unpack(std::string_view bytes);

}  // namespace rcg::store
