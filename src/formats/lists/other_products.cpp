#include "formats/lists/other_products.hpp"

#include "rcg/config/input.hpp"
#include "rcg/support/text.hpp"

namespace rcg::formats {
namespace {

constexpr std::string_view engine_keys[] = {"expr",          "alert",        "record",    "pattern",    "patterns",
                                            "patterneither", "patternregex", "languages", "apiversion", "condition",
                                            "conditions",    "match",        "regex",     "query",      "selector",
                                            "given",         "detection",    "runson",    ".read",      ".write"};
constexpr std::string_view agent_keys[] = {"text", "instruction", "directive", "modality", "supersedes", "cornercases"};

template <class Keys>
bool has_any_key(std::string_view text, const Keys& keys) {
  for (auto colon = text.find(':'); colon != std::string_view::npos; colon = text.find(':')) {
    auto key = text.substr(0, colon);
    key = key.substr(key.find_last_of("\n{") + 1);
    if (const auto comma = key.rfind(",\""); comma != std::string_view::npos) key.remove_prefix(comma + 1);
    key.remove_prefix(std::min(key.find_first_not_of(" \t-\""), key.size()));
    if (key.ends_with('"')) key.remove_suffix(1);
    if (!key.empty() && !is_upper(key[0]) && contains(keys, config::plain_key(key))) return true;
    text.remove_prefix(colon + 1);
  }
  return false;
}

// Braces within a sentence are that sentence's.
bool is_template_line(std::string_view line) {
  const auto braces = line.find("{{");
  if (braces == std::string_view::npos) return false;
  auto before = trim(line.substr(0, braces));
  if (before.starts_with("- ")) before = trim(before.substr(2));
  return before.empty() || (before.ends_with(':') && !has_text(before, " ") && !is_upper(before.front()));
}

}  // namespace

bool is_for_another_product(std::string_view text) {
  const bool is_template = has_text(text, "{{") && std::ranges::any_of(split(text, '\n'), is_template_line);
  return is_template || (has_any_key(text, engine_keys) && !has_any_key(text, agent_keys));
}

}  // namespace rcg::formats
