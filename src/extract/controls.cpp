#include "extract/controls.hpp"

#include <fmt/format.h>

#include "extract/claims.hpp"
#include "extract/phrases.hpp"
#include "extract/tagger.hpp"
#include "extract/word_pool.hpp"
#include "rcg/support/text.hpp"
#include "rcg/support/utf8.hpp"

namespace rcg::extract {
namespace {

constexpr std::size_t kLongestPattern = 300;  // bytes

// What the control is about, as prose would put it.
std::string action_of(const Control& control) {
  std::string pattern(first_bytes(control.patterns.front(), kLongestPattern));
  switch (control.target) {
    case Control::Target::action:
      return std::string(trim(fmt::format("{} {}", pattern == "*" ? "use" : pattern, control.resource)));
    case Control::Target::read:
      return fmt::format("read `{}`", pattern);
    case Control::Target::write:
      return fmt::format("edit `{}`", pattern);
    case Control::Target::command:
      for (const std::string& other : control.also) pattern += " " + other;
      std::erase_if(pattern, [](char c) { return c == '*' || c == '`'; });
      return trim(pattern).empty() ? "run" : fmt::format("run `{}`", trim(pattern));
    default:
      return fmt::format("use `{}`", pattern);
  }
}

// `branch == "main"` is a place, as in "push to main". Prose has no way to meet any other condition.
Phrase limit_of(const std::string& condition, WordPool& pool) {
  const auto sign = condition.find(" == \"");
  if (sign == std::string::npos || has_text(condition, "*"))
    return {.role = Role::condition, .terms = {{condition, Term::Shape::code}}, .text = condition};
  std::string values = condition.substr(sign + 4);
  std::erase(values, '"');
  // The attribute says what kind of place it is, as prose may: "the production environment".
  const auto attribute = std::string_view(condition).substr(0, sign);
  const Tagged kind = tag(attribute.substr(attribute.find_last_of("._") + 1), pool);
  Phrase place = make_phrase(Role::place, tag(values, pool).tokens, pool.lexicon);
  place.is_list = has_text(values, " | ");
  for (const Token& token : kind.tokens) place.implied.emplace_back(token.key);
  return place;
}

// `terraform destroy` and `db/drop_table` say what they do.
bool names_damage(const Control& control, const Lexicon& lexicon) {
  if (control.target != Control::Target::command && control.target != Control::Target::mcp) return false;
  std::string name = ascii_lower(first_bytes(control.patterns.front(), kLongestPattern));
  std::ranges::replace_if(
      name, [](char c) { return !is_alpha(c); }, ' ');
  return std::ranges::any_of(split_words(name), [&](std::string_view word) {
    const auto* verb = lexicon.verb_like(word);
    return verb != nullptr && verb->family != "modify" && lexicon.risky.contains(verb->family);
  });
}

Claim claim_of(const Control& control, WordPool& pool, Keys& keys) {
  using Effect = Control::Effect;
  const Lexicon& lexicon = pool.lexicon;
  std::string action = action_of(control);
  Clause clause{.tokens = tag(action, pool).tokens};
  add_keys(clause.tokens, pool, keys);
  parse_action(clause);
  Claim claim = read_act({clause, {}, clause.tokens, {}, lexicon}).value_or(Claim{Act{.verb = "use"}});
  claim.modality = control.effect == Effect::deny  ? Modality::must_not
                   : control.effect == Effect::ask ? Modality::must
                                                   : Modality::may;
  claim.facets.clear();
  for (const std::string& condition : control.conditions) claim.limits.push_back(limit_of(condition, pool));
  Act& act = std::get<Act>(claim.content);
  act.gate = control.effect == Effect::ask     ? Act::Gate::ask_first
             : control.effect == Effect::allow ? Act::Gate::unasked
                                               : Act::Gate::none;
  act.text = std::move(action);
  act.is_risky |= names_damage(control, lexicon);
  for (const Phrase& object : act.objects) {
    for (const Command& command : object.commands)
      act.is_risky |= !command.act.empty() && lexicon.risky.contains(command.act.front());
  }
  return claim;
}

}  // namespace

void read_controls(Statement& entry, WordPool& pool, Keys& keys) {
  for (const Control& control : entry.declared->controls) entry.claims.edit().push_back(claim_of(control, pool, keys));
}

}  // namespace rcg::extract
