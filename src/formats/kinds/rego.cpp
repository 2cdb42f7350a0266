#include <map>

#include "formats/controls/policy.hpp"
#include "formats/controls/policy_words.hpp"
#include "formats/copy_budget.hpp"
#include "formats/format.hpp"
#include "rcg/config/input.hpp"
#include "rcg/support/text.hpp"

namespace rcg::formats {
namespace {

using RegoTest = std::optional<PolicyTest>;

// Rego gives its rules' names no meaning. These are the customary ones.
std::optional<Control::Effect> effect_named(std::string_view name) {
  const auto words = words_of_name(name);
  const auto starts = [&](std::string_view kind) { return !words.empty() && has_policy_word(words.front(), kind); };
  if (starts("ask") || (starts("ask for approval") && has_policy_word(name, "approval"))) return Control::Effect::ask;
  if (starts("deny") || (words.size() == 1 && starts("deny alone"))) return Control::Effect::deny;
  if (words.size() == 1 && starts("allow alone")) return Control::Effect::permit;
  return std::nullopt;
}

// A line ends a statement unless the statement plainly goes on.
std::vector<PolicyTokens> rego_statements(PolicyTokens tokens) {
  constexpr std::string_view joiners[] = {"if", "contains", "in", ":=", "=", "==", "!=", ",", "not"};
  std::vector<PolicyTokens> statements;
  for (const auto piece : split_outside(tokens, ";")) {
    std::size_t start = 0;
    for (auto at = skip_group(piece, 0); start < piece.size(); at = skip_group(piece, at)) {
      const auto& last = piece[at - 1];
      if (at < piece.size() && (piece[at].line == last.line || piece[at].is("else") || piece[at].is("{") ||
                                std::ranges::any_of(joiners, [&](auto word) { return last.is(word); })))
        continue;
      statements.push_back(piece.subspan(start, at - start));
      start = at;
    }
  }
  return statements;
}

bool is_assignment(PolicyTokens tokens) { return tokens.size() > 2 && (tokens[1].is(":=") || tokens[1].is("=")); }

// None unless `tokens` are one call.
std::vector<PolicyTokens> arguments_of(PolicyTokens tokens) {
  const auto list = tokens.empty() ? std::nullopt : inside(tokens.subspan(1), "(");
  return list ? split_outside(*list, ",") : std::vector<PolicyTokens>();
}

// What the names in a rule's body stand for: a part of the input, or one of some strings.
class RegoNames {
 public:
  explicit RegoNames(CopyBudget& budget, const RegoNames* outer = nullptr) : budget_(budget), outer_(outer) {}

  // False if `value` is neither.
  bool define(const std::string& name, PolicyTokens value) {
    if (const auto attribute = attribute_of(value)) return attributes_.emplace(name, *attribute).second;
    if (auto strings = strings_of(value)) return strings_.emplace(name, std::move(*strings)).second;
    return false;
  }

  RegoTest read_test(PolicyTokens tokens) const {
    if (tokens.empty()) return std::nullopt;
    if (tokens[0].is("not")) {
      auto test = tokens.size() > 1 && tokens[1].is("not") ? std::nullopt : read_test(tokens.subspan(1));
      return test ? RegoTest(std::move(*test).negated()) : std::nullopt;
    }
    if (const auto attribute = attribute_of(tokens)) return PolicyTest{*attribute, "==", {"true"}, false};
    for (const std::string_view sign : {"==", "=", "in", "!=", "<", "<=", ">", ">="}) {
      const auto at = find_outside(tokens, sign);
      if (at < tokens.size()) return compare(tokens.first(at), sign, tokens.subspan(at + 1));
    }
    if (const auto index = inside(tokens.subspan(1), "[")) return compare(*index, "in", tokens.first(1));
    const auto arguments = arguments_of(tokens);
    const bool at_start = tokens[0].is("startswith");
    const bool at_end = tokens[0].is("endswith");
    if (arguments.size() != 2 || !(at_start || at_end || tokens[0].is("contains"))) return std::nullopt;
    auto test = compare(arguments[0], "in", arguments[1]);
    if (!test) return std::nullopt;
    for (auto& value : test->values) value.insert(0, at_start ? "" : "*").append(at_end ? "" : "*");
    return test;
  }

 private:
  RegoTest compare(PolicyTokens left, std::string_view sign, PolicyTokens right) const {
    const bool equal = sign == "==" || sign == "=" || sign == "in";
    if (equal && sign != "in" && attribute_of(right)) std::swap(left, right);
    const auto attribute = attribute_of(left);
    if (!attribute) return std::nullopt;
    if (auto strings = equal ? strings_of(right) : std::nullopt)
      return PolicyTest{*attribute, "==", std::move(*strings)};
    return right.size() == 1 ? compare_to_literal(*attribute, equal ? "==" : sign, right[0]) : std::nullopt;
  }

  std::optional<std::string> attribute_of(PolicyTokens tokens) const {
    const auto arguments = arguments_of(tokens);
    if (arguments.size() == 1 && tokens[0].is("lower")) return attribute_of(arguments[0]);
    if (arguments.size() == 3 && tokens[0].is("object.get") && arguments[1][0].kind == PolicyToken::Kind::string) {
      const auto object = attribute_of(arguments[0]);
      return object ? std::optional(*object + "." + arguments[1][0].text) : std::nullopt;
    }
    if (tokens.size() != 1 || tokens[0].kind != PolicyToken::Kind::name) return std::nullopt;
    const auto& name = tokens[0].text;
    const auto root = name.substr(0, name.find('.'));
    if (root == "input") return name;
    if (const auto known = attributes_.find(root); known != attributes_.end()) {
      budget_.spend(known->second.size(), tokens[0].line);
      return known->second + name.substr(root.size());
    }
    return outer_ == nullptr ? std::nullopt : outer_->attribute_of(tokens);
  }

  std::optional<std::vector<std::string>> strings_of(PolicyTokens tokens) const {
    if (tokens.size() == 4 && tokens[1].is("[") && tokens[2].is("_")) tokens = tokens.first(1);
    if (tokens.size() == 1 && tokens[0].kind == PolicyToken::Kind::name) {
      if (const auto known = strings_.find(tokens[0].text); known != strings_.end()) {
        budget_.spend(weight_of(known->second), tokens[0].line);
        return known->second;
      }
      return outer_ == nullptr ? std::nullopt : outer_->strings_of(tokens);
    }
    std::vector<std::string> strings;
    for (const auto item : split_outside(inside(tokens, "{").value_or(inside(tokens, "[").value_or(tokens)), ",")) {
      if (item.size() != 1 || item[0].kind != PolicyToken::Kind::string || has_text(item[0].text, "*"))
        return std::nullopt;
      strings.push_back(item[0].text);
    }
    return strings;
  }

  CopyBudget& budget_;
  const RegoNames* outer_;
  std::map<std::string, std::string> attributes_;
  std::map<std::string, std::vector<std::string>> strings_;
};

// `allow := false` denies, and `decision := "deny"` names its effect.
std::optional<Control::Effect> effect_of_head(PolicyTokens head) {
  const auto effect = effect_named(head[0].text);
  if (head.size() != 3 || !is_assignment(head)) return effect;
  if (head[2].is("false"))
    return effect == Control::Effect::permit ? std::optional(Control::Effect::deny) : std::nullopt;
  return effect || head[2].kind != PolicyToken::Kind::string ? effect : effect_named(head[2].text);
}

// Where the body starts: at `if` or, as before Rego 1, at a brace that is no value.
std::size_t end_of_head(PolicyTokens rule) {
  auto at = skip_group(rule, 0);
  while (at < rule.size() && !rule[at].is("if") &&
         (!rule[at].is("{") || rule[at - 1].is(":=") || rule[at - 1].is("=") || rule[at - 1].is("contains")))
    at = skip_group(rule, at);
  return at;
}

struct RegoRule {
  PolicyTokens head;
  PolicyTokens body;

  explicit RegoRule(PolicyTokens rule) : head(rule.first(end_of_head(rule))), body(rule.subspan(head.size())) {
    if (!body.empty() && body[0].is("if")) body = body.subspan(1);
  }
};

class RegoModule {
 public:
  RegoModule(const std::vector<PolicyTokens>& statements, CopyBudget& budget) : budget_(budget), constants_(budget) {
    for (const auto statement : statements) {
      if (is_assignment(statement)) constants_.define(statement[0].text, statement.subspan(2));
      const bool is_default = statement.size() > 1 && statement[0].is("default");
      if (!is_default || !statement.back().is("false")) rules_.emplace(statement[is_default ? 1 : 0].text, statement);
    }
  }

  PolicyTests tests_of(const RegoRule& rule, bool follow_helpers = true) const {
    if (rule.head.size() + rule.body.size() > most_tokens_of_a_rule) return std::nullopt;
    for (const PolicyToken& token : rule.body) budget_.spend(sizeof(token) + token.text.size(), token.line);
    RegoNames names(budget_, &constants_);
    std::vector<PolicyTest> tests;
    for (const auto expression : rego_statements(inside(rule.body, "{").value_or(rule.body))) {
      const auto in_head = [&](const PolicyToken& token) { return token.is(expression[0].text); };
      // It only words the message.
      if (is_assignment(expression) && std::ranges::any_of(rule.head.subspan(1), in_head)) continue;
      if (is_assignment(expression) && expression[1].is(":=")) {
        if (!names.define(expression[0].text, expression.subspan(2))) return std::nullopt;
      } else if (expression.size() > 3 && expression[0].is("some") && expression[2].is("in")) {
        if (expression[3].text.starts_with("input.") || !names.define(expression[1].text, expression.subspan(3)))
          return std::nullopt;
      } else if (auto test = names.read_test(expression)) {
        tests.push_back(std::move(*test));
      } else if (const auto more = follow_helpers ? tests_of_helper(expression) : std::nullopt) {
        tests.insert(tests.end(), more->begin(), more->end());
      } else {
        return std::nullopt;
      }
    }
    return tests;
  }

 private:
  // `is_push` or `not is_push`, where that rule has one body.
  PolicyTests tests_of_helper(PolicyTokens expression) const {
    const bool is_negated = expression.size() == 2 && expression[0].is("not");
    if ((expression.size() != 1 && !is_negated) || rules_.count(expression.back().text) != 1) return std::nullopt;
    const RegoRule& helper = rules_.find(expression.back().text)->second;
    auto tests = helper.head.size() == 1 ? tests_of(helper, false) : std::nullopt;
    if (!tests || !is_negated) return tests;
    return tests->size() == 1 ? PolicyTests({std::move(tests->front()).negated()}) : std::nullopt;
  }

  CopyBudget& budget_;
  RegoNames constants_;
  std::multimap<std::string, RegoRule> rules_;
};

std::vector<PolicyRule> read_rego_module(PolicyTokens tokens) {
  const auto statements = rego_statements(tokens);
  if (statements.empty()) return {};
  if (statements[0].size() < 2 || !statements[0][0].is("package"))
    throw config::InputError(tokens[0].line, "a Rego file starts with `package`");
  CopyBudget budget;
  const RegoModule module(statements, budget);
  std::vector<PolicyRule> rules;
  for (const auto statement : statements) {
    const RegoRule rule(statement);
    const bool is_function = rule.head.size() > 1 && rule.head[1].is("(");
    const auto effect = effect_of_head(rule.head);
    // Without a body it is a constant, unless it decides every request.
    if (is_function || (rule.body.empty() && !(effect && rule.head.back().is("true")))) continue;
    if (effect) {
      budget.spend(statements[0][1].text.size(), statement[0].line);
      rules.push_back({statement, statements[0][1].text, *effect, module.tests_of(rule)});
    } else if (rule.head[0].is("decision")) {
      rules.push_back({statement});
    }
  }
  return rules;
}

}  // namespace

// Whoever queries the policy decides whether `deny` beats `allow`, so its controls have no enforcer.
Format rego_format() {
  return {.name = "rego",
          .files = {"*.rego"},
          .read =
              [](std::string_view text) {
                return read_policy(text, {"#", "", read_rego_module});
              },
          .binds_all = true,
          .policy = true};
}

}  // namespace rcg::formats
