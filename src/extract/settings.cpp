// "`lto = true`", "`MAX_BATCH` is 500"

#include "extract/claims.hpp"
#include "extract/keys.hpp"
#include "extract/phrases.hpp"
#include "rcg/support/text.hpp"
#include "rcg/vocabulary/word_lists.hpp"

namespace rcg::extract {
namespace {

bool is_literal(std::string_view text, std::string_view signs) {
  return !text.empty() && std::ranges::all_of(text, [&](char c) { return is_alnum(c) || contains(signs, c); });
}

std::string unquoted(std::string_view text) {
  std::string plain(trim(text));
  std::erase_if(plain, [](char c) { return c == '"' || c == '\'' || c == ',' || c == ';'; });
  return plain;
}

}  // namespace

std::optional<Setting> read_setting(std::string_view code) {
  const auto sign = code.find_first_of("=:");
  if (sign == std::string_view::npos || (code[sign] == ':' && code.substr(sign + 1, 1) != " ")) return std::nullopt;
  Setting setting{unquoted(code.substr(0, sign)), unquoted(code.substr(sign + 1))};
  if (!is_literal(setting.name, "_-.") || setting.name.front() == '-' || !is_literal(setting.value, "_-./") ||
      setting.value.ends_with('.') || vocabulary::is_listed(ascii_lower(setting.name), "names of many settings"))
    return std::nullopt;
  // Almost anything may have a `method`, and a name of one word is a setting's only with a switch or a number.
  const bool is_one_word = std::all_of(setting.name.begin() + 1, setting.name.end(), is_lower);
  if (is_one_word && !is_digit(setting.value.front()) && !vocabulary::is_listed(ascii_lower(setting.value), "switches"))
    return std::nullopt;
  return setting;
}

std::vector<Claim> read_settings(const ClauseInContext& in) {
  std::vector<Claim> claims;
  if (in.clause.mood.negative) return claims;
  const auto add = [&](Setting setting) {
    Claim& claim = claims.emplace_back(claim_from(in));
    Arena arena;
    Keys identifiers;
    add_identifiers(setting.name, arena, identifiers);
    claim.cues.assign(identifiers.begin(), identifiers.end());
    claim.cues.push_back(setting.name);
    claim.content = std::move(setting);
  };
  for (const Span& span : in.clause.spans) {
    if (span.role > Role::means || !has_code(span.tokens)) continue;
    for (const Token& token : with_asides(span.tokens)) {
      if (auto setting = is_code(token) ? read_setting(token.text) : std::nullopt) add(std::move(*setting));
    }
  }
  // In "optimise for size (`opt-level = s`)" the setting is what the words say, and they are no limit on it.
  for (const Span& span : in.clause.spans) {
    const TokenView aside = span.tokens.back().aside;
    const bool is_restated = span.role == Role::purpose && aside.size() == 1 && is_code(aside.front());
    if (auto setting = is_restated ? read_setting(aside.front().text) : std::nullopt) {
      add(std::move(*setting));
      std::erase_if(claims.back().limits, [](const Phrase& limit) { return limit.role == Role::purpose; });
    }
  }
  // A constant, and nothing else but a number.
  if (std::ranges::none_of(in.sentence, is_number)) return claims;
  Tokens words = with_asides(in.label);
  append(words, with_asides(in.clause.tokens));
  std::erase_if(words, [](const Token& token) { return !token.is_content() || token.shape == Term::Shape::light; });
  if (words.size() == 2 && is_code(words[0]) && is_literal(words[0].text, "_.") && is_number(words[1]) &&
      !any_plays(in.clause.tokens, Part::at_least, Part::at_most))
    add({std::string(words[0].text), std::string(words[1].text)});
  return claims;
}

}  // namespace rcg::extract
