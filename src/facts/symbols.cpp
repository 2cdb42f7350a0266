#include "rcg/facts/symbols.hpp"

#include <array>

#include "rcg/facts/fact.hpp"
#include "rcg/formats/file_types.hpp"
#include "rcg/mentions/mentions.hpp"
#include "rcg/support/pattern.hpp"
#include "rcg/support/text.hpp"

namespace rcg::facts {
namespace {

// All ones for a character of a name.
constexpr std::array<std::size_t, 256> kNameMasks = [] {
  std::array<std::size_t, 256> table{};
  for (std::size_t c = 0; c < 128; ++c) table[c] = is_alnum(static_cast<char>(c)) || c == '_' ? ~std::size_t{0} : 0;
  return table;
}();

// Rules out nearly every word without a lookup.
std::size_t outline_of(const char* name, std::size_t size) {
  return ((static_cast<std::size_t>(name[0]) << 9U) ^ (static_cast<std::size_t>(name[size - 1]) << 4U) ^ size) &
         0xFFFFU;
}

bool is_definition(std::string_view text, std::string_view name) {
  static const Pattern keyword(
      R"((?:\b(?:class|struct|enum|interface|trait|type|record|object|protocol|module|message|def|fn|func|fun|function\*?|)"
      R"(const|let|var|val|static|typealias|macro_rules!)|#define|\bfunc \([^()]*\))[ \t]+(?:self\.|mut )?\z)");
  // "public void name(", "  async name(", "  name: Type", "NAME = "
  static const Pattern member(R"(\A\s*(?:public|private|protected|internal|static|export|async)\b[^=(]*[ *&]\z)");
  static const Pattern constant(R"(\A(?: *:[^=\n]*)? += )");
  static const Pattern method(R"(\A\([^()\n]*\)(?: *:[^=;\n]+)? *\{)");
  static const Pattern environment(R"((?i)(?:env|environ|getenv|env::var|lookupenv|environ\.get)(?:\.|[(\[]['"])\z)");
  constexpr std::size_t kReach = 200;
  const std::size_t at = offset_in(text, name);
  std::string_view before = text.substr(at - std::min(at, kReach), std::min(at, kReach));
  before.remove_prefix(before.rfind('\n') + 1);
  const std::string_view after = text.substr(at + name.size(), kReach);
  // Each of the patterns ends so.
  if (!trim(before).empty() && !contains(std::string_view(" \t*&.'\""), before.back())) return false;
  if (has_text(before, "import ") || has_text(before, " implements ") || has_text(before, " extends ") ||
      has_text(before, " throws ") || has_text(before, "//") || has_text(before, "# "))
    return false;
  if (trim(before).empty()) return (before.size() <= 1 && constant.is_in(after)) || method.is_in(after);
  return keyword.is_in(before) || environment.is_in(before) ||
         (member.is_in(before) && (after.starts_with('(') || after.starts_with(" =") || after.starts_with(" {")));
}

}  // namespace

bool may_name_symbols(std::string_view path) {
  return mentions::is_source_code(path) || is_manifest(path) ||
         (mentions::has_known_extension(path) && !formats::is_prose_file(path) && !path.ends_with(".rst") &&
          !path.ends_with(".lock"));
}

NameScanner::NameScanner(Names names) : names_(std::move(names)) {
  for (const std::string& name : names_) outlines_.set(outline_of(name.data(), name.size()));
}

template <class Visit>
void NameScanner::scan(std::string_view text, Visit visit) const {
  const auto consider = [&](const char* end, std::size_t size) {
    const std::string_view word(end - size, size);
    if (outlines_[outline_of(word.data(), size)] && names_.contains(word)) visit(word);
  };
  // It branches only after a long word: a branch at each word's ends is mispredicted, and takes most of the time.
  std::size_t size = 0;
  for (const char& c : text) {
    const std::size_t mask = kNameMasks[static_cast<unsigned char>(c)];
    if ((size & ~mask) >= mentions::kShortestSymbol) consider(&c, size);
    size = (size + 1) & mask;
  }
  if (size >= mentions::kShortestSymbol) consider(text.data() + text.size(), size);
}

Names NameScanner::named_in(std::string_view text) const {
  Names found;
  scan(text, [&](std::string_view name) { found.emplace(name); });
  return found;
}

Names NameScanner::defined_in(std::string_view text) const {
  Names found;
  scan(text, [&](std::string_view name) {
    if (!found.contains(name) && is_definition(text, name)) found.emplace(name);
  });
  return found;
}

}  // namespace rcg::facts
