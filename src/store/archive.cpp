#include "store/archive.hpp"

#include <cereal/types/memory.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>

#include "rcg/store/store.hpp"
#include "rcg/support/hash.hpp"
#include "store/compact_archive.hpp"

namespace rcg {

// The bindings stop compiling when a struct gains a field, which would otherwise be lost on the way through the store.
template <class Archive>
void serialize(Archive& archive, Side& side) {
  auto& [statement, copies] = side;
  archive(statement, copies);
}

template <class Archive>
void serialize(Archive& archive, Finding& finding) {
  auto& [id, type, pass, severity, blocking, confidence, weight, drift, agents, a, b, witness, reason, check, model,
         is_outright, is_due, doubt] = finding;
  archive(id, type, pass, severity, blocking, confidence, weight, drift, agents, a, b, witness, reason, check, model,
          is_outright, is_due, doubt);
}

template <class Archive>
void serialize(Archive& archive, Supersedes& edge) {
  auto& [winner, loser, basis] = edge;
  archive(winner, loser, basis);
}

template <class Archive>
void serialize(Archive& archive, Analysis& analysis) {
  auto& [findings, supersedes, diagnostics, leads] = analysis;
  archive(findings, supersedes, diagnostics, leads);
}

namespace store {

constexpr std::size_t kChecksumSize = 16;

template <class Value>
std::string pack(const Value& value) {
  Packer packer;
  packer.bytes.resize(kChecksumSize);
  packer(value);
  packer.bytes.replace(0, kChecksumSize, content_hash(std::string_view(packer.bytes).substr(kChecksumSize)));
  return std::move(packer.bytes);
}

template <class Value>
Value unpack(std::string_view bytes) {
  if (bytes.size() < kChecksumSize || !bytes.starts_with(content_hash(bytes.substr(kChecksumSize)))) {
    throw Corruption("a record fails its checksum");
  }
  Value value;
  Unpacker{bytes.substr(kChecksumSize)}(value);
  return value;
}

template std::string pack(const Analysis&);
template std::string pack(const Finding&);
template std::string pack(const ParsedFile&);
template std::string pack(const RuleFile&);
template std::string pack(const std::string&);
template std::string pack(const std::vector<FileEntry>&);
template std::string pack(const std::vector<RuleFile>&);
template std::string pack(const std::vector<Supersedes>&);

template Finding unpack(std::string_view);
template ParsedFile unpack(std::string_view);
template std::string unpack(std::string_view);
template Analysis unpack(std::string_view);
template std::vector<FileEntry> unpack(std::string_view);
template std::vector<Supersedes> unpack(std::string_view);

}  // namespace store
}  // namespace rcg
