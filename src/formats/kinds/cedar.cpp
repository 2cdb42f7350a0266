#include "formats/controls/policy.hpp"
#include "formats/format.hpp"
#include "rcg/config/input.hpp"
#include "rcg/support/text.hpp"

namespace rcg::formats {
namespace {

using CedarTest = std::optional<PolicyTest>;

bool is_request_attribute(const PolicyToken& token) {
  const auto root = token.text.substr(0, token.text.find('.'));
  return token.kind == PolicyToken::Kind::name &&
         (root == "principal" || root == "action" || root == "resource" || root == "context");
}

std::string type_name(const PolicyToken& token) {
  auto parts = split(token.text, ':');
  std::erase(parts, "");
  return parts.empty() ? "" : std::string(parts.back());
}

// `Action::"push"` is "push", and `Branch::"main"` is "main Branch".
CedarTest compare_to_value(const std::string& attribute, std::string_view sign, PolicyTokens value) {
  const bool is_entity = value.size() == 2 && value[0].text.ends_with("::");
  if (!is_entity && value.size() != 1) return std::nullopt;
  auto test = compare_to_literal(attribute, sign, value.back());
  if (test && is_entity && attribute != "action") test->values.front() += " " + type_name(value[0]);
  return test;
}

// Joins tests that one attribute equals one value or another.
CedarTest either_of(const std::vector<CedarTest>& tests) {
  CedarTest joined;
  for (const auto& test : tests) {
    if (!test || test->comparison != "==" || (joined && joined->attribute != test->attribute)) return std::nullopt;
    if (joined) joined->values.insert(joined->values.end(), test->values.begin(), test->values.end());
    if (!joined) joined = test;
  }
  return joined;
}

CedarTest compare_to_values(const std::string& attribute, PolicyTokens values) {
  std::vector<CedarTest> tests;
  for (const auto value : split_outside(inside(values, "[").value_or(values), ","))
    tests.push_back(compare_to_value(attribute, "==", value));
  return either_of(tests);
}

CedarTest read_cedar_test(PolicyTokens tokens) {
  if (tokens.empty()) return std::nullopt;
  if (const auto inner = inside(tokens, "(")) return read_cedar_test(*inner);
  if (const auto pieces = split_outside(tokens, "||"); pieces.size() > 1) {
    std::vector<CedarTest> tests(pieces.size());
    std::ranges::transform(pieces, tests.begin(), read_cedar_test);
    return either_of(tests);
  }
  if (tokens[0].is("!") && skip_group(tokens, 1) == tokens.size()) {
    auto test = read_cedar_test(tokens.subspan(1));
    return test ? CedarTest(std::move(*test).negated()) : std::nullopt;
  }
  // ["a", "b"].contains(context.x)
  if (const auto end = skip_group(tokens, 0); tokens[0].is("[") && end + 4 == tokens.size()) {
    if (!tokens[end].is(".contains") || !is_request_attribute(tokens[end + 2])) return std::nullopt;
    return compare_to_values(tokens[end + 2].text, tokens.first(end));
  }
  if (!is_request_attribute(tokens[0])) return std::nullopt;
  const auto& attribute = tokens[0].text;
  if (tokens.size() == 1) return PolicyTest{attribute, "==", {"true"}, false};
  if (tokens[1].is("in")) return compare_to_values(attribute, tokens.subspan(2));
  if (tokens.size() == 3 && tokens[1].is("is")) return PolicyTest{attribute, "==", {type_name(tokens[2])}};
  if (tokens.size() == 3 && tokens[1].is("like") && tokens[2].kind == PolicyToken::Kind::string &&
      !has_text(tokens[2].text, "\\"))
    return PolicyTest{attribute, "==", {tokens[2].text}};
  return compare_to_value(attribute, tokens[1].text, tokens.subspan(2));
}

// False if it is too complex.
bool add_cedar_condition(PolicyTokens condition, bool negated, std::vector<PolicyTest>& tests) {
  if (const auto inner = inside(condition, "(")) return add_cedar_condition(*inner, negated, tests);
  if (find_outside(condition, "||") < condition.size() && find_outside(condition, "&&") < condition.size())
    return false;
  auto pieces = split_outside(condition, "&&");
  // `context has x` only guards the test of x.
  std::erase_if(pieces, [&](PolicyTokens piece) {
    if (piece.size() != 3 || !piece[1].is("has")) return false;
    const auto guarded = piece[0].text + "." + piece[2].text;
    return std::ranges::any_of(condition, [&](const PolicyToken& token) { return token.text.starts_with(guarded); });
  });
  if (negated && pieces.size() != 1) return false;
  for (const auto piece : pieces) {
    auto test = read_cedar_test(piece);
    if (!test) return false;
    tests.push_back(negated ? std::move(*test).negated() : *test);
  }
  return true;
}

// `tokens` start at the bracket after the effect.
PolicyTests read_cedar_tests(PolicyTokens tokens) {
  if (tokens.size() > most_tokens_of_a_rule) return std::nullopt;
  std::vector<PolicyTest> tests;
  auto end = skip_group(tokens, 0);
  for (const auto constraint : split_outside(tokens.subspan(1, end - 2), ",")) {
    if (constraint.size() > 1 && !add_cedar_condition(constraint, false, tests)) return std::nullopt;
  }
  while (end < tokens.size()) {
    const auto& keyword = tokens[end];
    const auto start = end + 1;
    end = skip_group(tokens, start);
    const auto body = inside(tokens.subspan(start, end - start), "{");
    if (!body || (!keyword.is("when") && !keyword.is("unless")))
      throw config::InputError(keyword.line, "expected `when { … }`, `unless { … }` or `;`");
    if (!add_cedar_condition(*body, keyword.is("unless"), tests)) return std::nullopt;
  }
  return tests;
}

std::vector<PolicyRule> read_cedar_policies(PolicyTokens tokens) {
  std::vector<PolicyRule> rules;
  for (auto policy : split_outside(tokens, ";")) {
    std::string id;
    while (policy.size() > 2 && policy[0].is("@")) {
      const auto end = policy[2].is("(") ? skip_group(policy, 2) : 2;
      if (end == policy.size()) break;
      if (policy[1].is("id") && end == 5) id = policy[3].text;
      policy = policy.subspan(end);
    }
    if (policy.size() < 3 || (!policy[0].is("permit") && !policy[0].is("forbid")) || !policy[1].is("("))
      throw config::InputError(policy[0].line, "expected `permit (…)` or `forbid (…)`");
    rules.push_back({policy, id.empty() ? policy[0].text : id,
                     policy[0].is("permit") ? Control::Effect::permit : Control::Effect::deny,
                     read_cedar_tests(policy.subspan(1))});
  }
  return rules;
}

}  // namespace

Format cedar_format() {
  return {.name = "cedar",
          .files = {"*.cedar"},
          .read =
              [](std::string_view text) {
                return read_policy(text, {"//", "Cedar", read_cedar_policies});
              },
          .binds_all = true,
          .policy = true};
}

}  // namespace rcg::formats
