#include "extract/keys.hpp"

#include "extract/word_pool.hpp"
#include "rcg/support/text.hpp"

namespace rcg::extract {

void add_identifiers(std::string_view code, Arena& arena, Keys& keys) {
  const auto is_in_identifier = [](char c) { return is_alnum(c) || c == '_'; };
  if (std::ranges::any_of(code, [](char c) { return is_upper(c); })) code = arena.keep(ascii_lower(code));
  for (auto end = code.begin(); end != code.end();) {
    const auto start = std::find_if(end, code.end(), is_in_identifier);
    end = std::find_if_not(start, code.end(), is_in_identifier);
    if (start != end) keys.emplace_back(start, end);
  }
}

void add_keys(TokenView tokens, WordPool& pool, Keys& keys) {
  for (const Token& token : tokens) {
    if (!token.aside.empty()) add_keys(token.aside, pool, keys);
    if (token.plays(Part::approval, Part::ask, Part::unasked)) keys.emplace_back("approval");
    if (!token.is_content() || token.shape == Term::Shape::light) continue;
    keys.push_back(token.key);
    if (is_code(token)) add_identifiers(token.text, pool.arena, keys);
    for (const std::string_view broader : pool.lexicon.broader(token.key)) keys.push_back(broader);
    for (const Option& option : token.options) {
      if (option.needs != Needs::cue) keys.push_back(option.decision->name);
    }
    for (const Command& command : token.commands) keys.insert(keys.end(), command.act.begin(), command.act.end());
  }
}

void set_keys(Statement& statement, Keys& keys) {
  for (const Claim& claim : statement.claims) {
    if (const auto* quantity = claim.as<Quantity>()) keys.push_back(quantity->measure);
    if (const auto* choice = claim.as<Choice>()) keys.push_back(choice->decision);
  }
  // Most differ in their first byte, which spares a call.
  std::ranges::sort(keys, [](std::string_view a, std::string_view b) {
    return a.empty() || b.empty() || a.front() == b.front() ? a < b : std::char_traits<char>::lt(a.front(), b.front());
  });
  statement.keys.assign(keys.begin(), std::unique(keys.begin(), keys.end()));
  keys.clear();
}

}  // namespace rcg::extract
