#pragma once

#include <nettle/nettle-meta.h>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "rcg/repo/file_set.hpp"

namespace rcg {

// Computes the id of a git object whose content arrives in pieces.
class ObjectHasher {
 public:
  ObjectHasher(ObjectFormat format, std::string_view type, std::uintmax_t size);

  void add(std::string_view bytes);
  std::string finish();

 private:
  const nettle_hash* algorithm_;
  std::vector<std::uint64_t> state_;
};

std::string object_id(std::string_view type, std::string_view bytes, ObjectFormat format);
std::string raw_id_of(const std::string& id, ObjectFormat format);
std::string hex_id(std::string_view raw_id);
EntryKind kind_of_mode(unsigned mode);

}  // namespace rcg
