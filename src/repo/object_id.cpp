#include "repo/object_id.hpp"

#include <fmt/format.h>
#include <nettle/base16.h>

#include <algorithm>
#include <span>

#include "rcg/support/error.hpp"

namespace rcg {
namespace {

// Nettle links statically and needs no initialisation, and libgit2 cannot do SHA-256.
const nettle_hash& algorithm_of(ObjectFormat format) {
  return format == ObjectFormat::sha1 ? nettle_sha1 : nettle_sha256;
}

// Entries sorted by full path are already in git's order, which compares a folder as "name/".
std::string tree_id_below(std::span<const FileEntry> entries, std::size_t name_start, ObjectFormat format) {
  std::string tree;
  while (!entries.empty()) {
    const FileEntry& first = entries.front();
    const std::size_t slash = first.path.find('/', name_start);
    std::size_t count = 1;
    std::string id = first.blob;
    std::string_view mode = first.kind == EntryKind::symlink ? "120000" : "100644";
    if (slash != std::string::npos) {
      const std::string folder = first.path.substr(0, slash + 1);
      while (count < entries.size() && entries[count].path.starts_with(folder)) ++count;
      id = tree_id_below(entries.first(count), slash + 1, format);
      mode = "40000";
    }
    tree +=
        fmt::format("{} {}{}{}", mode, first.path.substr(name_start, slash - name_start), '\0', raw_id_of(id, format));
    entries = entries.subspan(count);
  }
  return object_id("tree", tree, format);
}

}  // namespace

ObjectHasher::ObjectHasher(ObjectFormat format, std::string_view type, std::uintmax_t size)
    : algorithm_(&algorithm_of(format)), state_(algorithm_->context_size / sizeof(std::uint64_t) + 1) {
  algorithm_->init(state_.data());
  add(fmt::format("{} {}{}", type, size, '\0'));
}

void ObjectHasher::add(std::string_view bytes) {
  algorithm_->update(state_.data(), bytes.size(), reinterpret_cast<const std::uint8_t*>(bytes.data()));
}

std::string ObjectHasher::finish() {
  std::string raw(algorithm_->digest_size, '\0');
  algorithm_->digest(state_.data(), raw.size(), reinterpret_cast<std::uint8_t*>(raw.data()));
  return hex_id(raw);
}

std::string hex_id(std::string_view raw_id) {
  std::string id(BASE16_ENCODE_LENGTH(raw_id.size()), '\0');
  base16_encode_update(id.data(), raw_id.size(), reinterpret_cast<const std::uint8_t*>(raw_id.data()));
  return id;
}

std::string raw_id_of(const std::string& id, ObjectFormat format) {
  std::string raw(BASE16_DECODE_LENGTH(id.size()), '\0');
  std::size_t size = raw.size();
  base16_decode_ctx decoder;
  base16_decode_init(&decoder);
  if (base16_decode_update(&decoder, &size, reinterpret_cast<std::uint8_t*>(raw.data()), id.size(), id.data()) == 0 ||
      size != algorithm_of(format).digest_size) {
    throw Error(fmt::format("'{}' is not an object id of this repository", id));
  }
  return raw;
}

EntryKind kind_of_mode(unsigned mode) {
  switch (mode & 0170000U) {
    case 0040000U:
      return EntryKind::folder;
    case 0120000U:
      return EntryKind::symlink;
    case 0160000U:
      return EntryKind::submodule;
    default:
      return EntryKind::file;
  }
}

std::string blob_id(std::string_view bytes, ObjectFormat format) { return object_id("blob", bytes, format); }

std::string object_id(std::string_view type, std::string_view bytes, ObjectFormat format) {
  ObjectHasher hasher(format, type, bytes.size());
  hasher.add(bytes);
  return hasher.finish();
}

std::string corpus_tree_id(std::vector<FileEntry> entries, ObjectFormat format) {
  std::sort(entries.begin(), entries.end());
  entries.erase(std::unique(entries.begin(), entries.end()), entries.end());
  return tree_id_below(entries, 0, format);
}

}  // namespace rcg
