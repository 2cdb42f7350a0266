#pragma once

#include <fmt/format.h>

#include "rcg/model/names.hpp"
#include "rcg/model/statement.hpp"
#include "rcg/support/text.hpp"

// Claims in one line of text each, for a case to be compared with.
namespace rcg::extract {

inline std::string describe(const Phrase& phrase) {
  std::vector<std::string> keys;
  for (const Term& term : phrase.terms) {
    if (term.is_telling()) keys.push_back(term.key);
  }
  return (phrase.is_negated ? "not " : "") + join(keys, " ");
}

inline std::string describe_content(const Claim& claim) {
  if (const Act* act = claim.as<Act>()) {
    constexpr const char* gates[] = {"", " (ask first)", " (unasked)"};
    std::string text = fmt::format("{} {}{}", name_of(claim.modality), act->verb, gates[static_cast<int>(act->gate)]);
    for (const Phrase& object : act->objects) text += " <" + describe(object) + '>';
    return text;
  }
  if (const auto* choice = claim.as<Choice>())
    return fmt::format("{}{} = {}", choice->decision, choice->kinds.empty() ? "" : " of " + join(choice->kinds, ", "),
                       choice->option);
  if (const auto* amount = claim.as<Quantity>())
    return fmt::format("{}{} = {}", amount->measure, amount->subject.empty() ? "" : " of " + join(amount->subject, " "),
                       amount->text);
  if (const auto* setting = claim.as<Setting>()) return fmt::format("set {} = {}", setting->name, setting->value);
  if (const auto* place = claim.as<Placement>())
    return fmt::format("{} in {}", place->thing, join(place->folders, " or "));
  return fmt::format("{} over {}", claim.as<Ranking>()->winner, claim.as<Ranking>()->loser);
}

inline std::string describe(const Claim& claim) {
  constexpr const char* forms[] = {"", "described: ", "listed: ", "recipe: ", "example: "};
  constexpr const char* roles[] = {"object", "means", "subject", "place", "purpose", "when",    "if",
                                   "before", "after", "unless",  "label", "lead-in", "heading", "title"};
  std::string text = forms[static_cast<int>(claim.form)] + describe_content(claim);
  for (const Phrase& limit : claim.limits) {
    if (limit.is_telling()) text += fmt::format(" [{} {}]", roles[static_cast<int>(limit.role)], describe(limit));
  }
  return text;
}

inline std::string describe(const std::vector<Statement>& statements) {
  std::vector<std::string> claims;
  for (const Statement& statement : statements) {
    for (const Claim& claim : statement.claims) claims.push_back(describe(claim));
  }
  return claims.empty() ? "nothing" : join(claims, "; ");
}

}  // namespace rcg::extract
