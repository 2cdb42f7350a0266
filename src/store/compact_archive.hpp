#pragma once

#include <cereal/cereal.hpp>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>

#include "store/database.hpp"

// Archives for cereal that work on memory, and spend one byte on a small number. Its own go through a stream, which is
// several times slower, and spend eight on the length of each string and list.
namespace rcg::store {

struct Packer : cereal::OutputArchive<Packer, cereal::AllowEmptyClassElision> {
  Packer() : OutputArchive(this) {}

  void put(const void* data, std::size_t size) { bytes.append(static_cast<const char*>(data), size); }

  void put(std::uint64_t number) {
    for (; number >= 0x80; number >>= 7U) bytes += static_cast<char>(number | 0x80U);
    bytes += static_cast<char>(number);
  }

  std::string bytes;
};

struct Unpacker : cereal::InputArchive<Unpacker, cereal::AllowEmptyClassElision> {
  explicit Unpacker(std::string_view packed) : InputArchive(this), rest(packed) {}

  void take(void* data, std::size_t size) {
    if (size > rest.size()) throw Corruption("a record is cut short");
    if (size > 0) std::memcpy(data, rest.data(), size);
    rest.remove_prefix(size);
  }

  std::uint64_t take_number() {
    std::uint64_t number = 0;
    std::uint8_t byte = 0x80;
    for (unsigned shift = 0; byte >= 0x80 && shift < 64; shift += 7) {
      take(&byte, 1);
      number |= std::uint64_t{byte & 0x7FU} << shift;
    }
    return number;
  }

  std::string_view rest;
};

template <class Number, std::enable_if_t<std::is_arithmetic_v<Number>, bool> = true>
void save(Packer& packer, const Number& number) {
  if constexpr (std::is_integral_v<Number>) {
    packer.put(static_cast<std::uint64_t>(number));
  } else {
    packer.put(&number, sizeof number);
  }
}

template <class Number, std::enable_if_t<std::is_arithmetic_v<Number>, bool> = true>
void load(Unpacker& unpacker, Number& number) {
  if constexpr (std::is_integral_v<Number>) {
    number = static_cast<Number>(unpacker.take_number());
  } else {
    unpacker.take(&number, sizeof number);
  }
}

template <class Pointer>
void save(Packer& packer, const cereal::BinaryData<Pointer>& data) {
  packer.put(data.data, data.size);
}

template <class Pointer>
void load(Unpacker& unpacker, cereal::BinaryData<Pointer>& data) {
  unpacker.take(data.data, data.size);
}

template <class Archive, class Value>
CEREAL_ARCHIVE_RESTRICT(Unpacker, Packer)
serialize(Archive& archive, cereal::NameValuePair<Value>& named) {
  archive(named.value);
}

template <class Archive, class Size>
CEREAL_ARCHIVE_RESTRICT(Unpacker, Packer)
serialize(Archive& archive, cereal::SizeTag<Size>& tag) {
  archive(tag.size);
}

}  // namespace rcg::store

CEREAL_SETUP_ARCHIVE_TRAITS(rcg::store::Unpacker, rcg::store::Packer)
