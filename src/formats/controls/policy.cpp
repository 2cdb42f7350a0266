#include "formats/controls/policy.hpp"

#include <algorithm>
#include <utility>

#include "formats/controls/permission_list.hpp"
#include "formats/controls/policy_words.hpp"
#include "formats/copy_budget.hpp"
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

// 0 if the rule cannot be interpreted.
std::size_t combinations_in(const PolicyTests& tests) {
  if (!tests) return 0;
  std::size_t combinations = 1;
  for (const auto& test : *tests)
    combinations = std::min(combinations * test.values.size(), most_controls_of_a_rule + 1);
  return combinations <= most_controls_of_a_rule ? combinations : 0;
}

// Nothing if the rule is too complex.
std::optional<std::vector<Control>> controls_of_rule(const PolicyRule& rule, CopyBudget& budget) {
  const auto combinations = combinations_in(rule.tests);
  if (!rule.tests || combinations == 0) return std::nullopt;
  std::size_t control_bytes = sizeof(Control);
  for (const auto& test : *rule.tests) {
    control_bytes += test.attribute.size();
    for (const auto& value : test.values) control_bytes += value.size();
  }
  budget.spend(combinations * control_bytes, rule.tokens.front().line);
  auto controls = controls_of_tests(rule.effect, *rule.tests);
  if (std::ranges::any_of(controls, has_overlong_glob)) return std::nullopt;
  return controls;
}

void add_policy_rule(PolicyRule rule, std::string_view enforcer, CopyBudget& budget, Document& document) {
  const auto& first = rule.tokens.front();
  const auto& last = rule.tokens.back();
  auto controls = controls_of_rule(rule, budget);
  if (!controls) {
    document.diagnostics.push_back(too_complex(first.line, last.line));
    return;
  }
  for (auto& control : *controls) control.enforcer = enforcer;
  document.passages.push_back({.kind = PassageKind::entry,
                               .text = {first.source.data(), last.source.data() + last.source.size()},
                               .line = first.line,
                               .end_line = last.line,
                               .headings = {std::move(rule.heading)},
                               .declared = {.controls = *std::move(controls)}});
}

}  // namespace

Document read_policy(std::string_view text, const PolicyLanguage& language) {
  Document document;
  CopyBudget budget;
  const std::vector<PolicyToken> tokens = tokenise_policy(text, language.comment_mark);
  for (auto& rule : language.rules(tokens)) add_policy_rule(std::move(rule), language.enforcer, budget, document);
  document.header.audience = audience_of(tokens, document.passages);
  return document;
}

Header::Audience guess_audience(std::string_view bytes) {
  std::string words(bytes);
  std::ranges::replace_if(
      words, [](char c) { return !is_alnum(c) && c != '_' && c != '.' && c != '-'; }, ' ');
  auto names = split_words(words);
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  const auto is_telling = [](std::string_view name) {
    return is_about_an_agent({PolicyToken::Kind::name, std::string(name)});
  };
  return std::ranges::any_of(names, is_telling) ? Header::Audience::agents : Header::Audience::others;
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
