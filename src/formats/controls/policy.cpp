#include "formats/controls/policy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "formats/controls/policy_words.hpp"
#include "rcg/config/input.hpp"
#include "rcg/support/text.hpp"

namespace rcg::formats {
namespace {

constexpr std::size_t most_controls_of_a_rule = 1000;

bool is_about_an_agent(const PolicyToken& token) {
  // A string with spaces is a message.
  if (token.kind == PolicyToken::Kind::sign || has_text(token.text, " ")) return false;
  return names_an_agent(token.text) || (token.text.starts_with("input.") && has_policy_word(token.text, "tool"));
}

bool is_about_infrastructure(const PolicyToken& token) {
  static const auto inputs = vocabulary::table("policies")["words"].items("infrastructure");
  return std::ranges::any_of(inputs, [&](std::string_view input) { return token.text.starts_with(input); });
}

bool is_coding_work(const Control& control) {
  return control.target == Control::Target::command ||
         (control.target == Control::Target::action && has_policy_word(control.patterns.front(), "work"));
}

Header::Audience audience_of(PolicyTokens tokens, const std::vector<Passage>& passages) {
  if (std::ranges::any_of(tokens, is_about_an_agent)) return Header::Audience::agents;
  const bool governs_their_work = std::ranges::any_of(
      passages, [](const Passage& passage) { return std::ranges::any_of(passage.declared.controls, is_coding_work); });
  return governs_their_work && std::ranges::none_of(tokens, is_about_infrastructure) ? Header::Audience::maybe_agents
                                                                                     : Header::Audience::others;
}

bool can_be_interpreted(const PolicyTests& tests) {
  if (!tests) return false;
  std::size_t combinations = 1;
  for (const auto& test : *tests)
    combinations = std::min(combinations * test.values.size(), most_controls_of_a_rule + 1);
  return combinations > 0 && combinations <= most_controls_of_a_rule;
}

void add_policy_rule(PolicyRule rule, std::string_view enforcer, Document& document) {
  const auto& first = rule.tokens.front();
  const auto& last = rule.tokens.back();
  if (!can_be_interpreted(rule.tests)) {
    document.diagnostics.push_back({{"", first.line, last.line},
                                    "policy_too_complex",
                                    Level::note,
                                    "this rule is too complex for rcg to interpret, so it is compared with nothing"});
    return;
  }
  auto controls = controls_of_tests(rule.effect, *rule.tests);
  for (auto& control : controls) control.enforcer = enforcer;
  document.passages.push_back({.kind = PassageKind::entry,
                               .text = {first.source.data(), last.source.data() + last.source.size()},
                               .line = first.line,
                               .end_line = last.line,
                               .headings = {std::move(rule.heading)},
                               .declared = {.controls = std::move(controls)}});
}

}  // namespace

Document read_policy(std::string_view text, const PolicyLanguage& language) {
  Document document;
  std::vector<PolicyToken> tokens;
  try {
    tokenise_policy(text, language.comment_mark, tokens);
    for (auto& rule : language.rules(tokens)) add_policy_rule(std::move(rule), language.enforcer, document);
  } catch (const config::InputError& error) {
    document.diagnostics.push_back({{"", error.line(), error.line()},
                                    "invalid_policy",
                                    Level::warning,
                                    fmt::format("{}. None of this policy's rules were checked", error.what())});
  }
  document.header.audience = audience_of(tokens, document.passages);
  return document;
}

std::optional<PolicyTest> compare_to_literal(std::string attribute, std::string_view sign, const PolicyToken& value) {
  constexpr std::string_view signs[] = {"==", "!=", "<", "<=", ">", ">="};
  const bool is_string = value.kind == PolicyToken::Kind::string;
  const bool is_literal = is_string || value.kind == PolicyToken::Kind::number || value.is("true") || value.is("false");
  // A star that is compared exactly would be taken for a wildcard.
  if (!is_literal || has_text(value.text, "*") || !contains(signs, sign)) return std::nullopt;
  return PolicyTest{std::move(attribute), std::string(sign), {value.text}, is_string};
}

}  // namespace rcg::formats
