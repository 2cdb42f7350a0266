#include "formats/controls/permission_list.hpp"
#include "formats/controls/policy_tokens.hpp"
#include "formats/copy_budget.hpp"
#include "formats/format.hpp"
#include "rcg/support/text.hpp"

namespace rcg::formats {
namespace {

constexpr std::size_t most_prefixes_of_a_rule = 1000;

// A string, or a list of them; none for anything else.
Patterns alternatives_in(PolicyTokens element) {
  const auto list = inside(element, "[");
  Patterns words;
  for (const PolicyTokens item : list ? split_outside(*list, ",") : std::vector{element}) {
    // A star that is compared exactly would be taken for a wildcard.
    if (item.size() != 1 || item.front().kind != PolicyToken::Kind::string || has_text(item.front().text, "*"))
      return {};
    words.push_back(item.front().text);
  }
  return words;
}

// `["git", ["push", "fetch"]]` is `git push` and `git fetch`.
Patterns prefixes_of(PolicyTokens pattern, CopyBudget& budget) {
  const auto elements = inside(pattern, "[");
  if (!elements || elements->empty()) return {};
  Patterns prefixes{""};
  for (const PolicyTokens element : split_outside(*elements, ",")) {
    const Patterns words = alternatives_in(element);
    if (words.size() * prefixes.size() > most_prefixes_of_a_rule) return {};
    Patterns longer;
    for (const std::string& prefix : prefixes) {
      for (const std::string& word : words) {
        longer.push_back(prefix);
        budget.spend(longer.back().append(prefix.empty() ? "" : " ").append(word).size(), element.front().line);
      }
    }
    prefixes = std::move(longer);
  }
  return prefixes;
}

// None if the arguments are not plain literals.
std::vector<Control> controls_of_prefix_rule(PolicyTokens arguments, CopyBudget& budget) {
  Patterns prefixes;
  Patterns decision{"allow"};
  std::size_t position = 0;
  for (PolicyTokens argument : split_outside(arguments, ",")) {
    std::string_view name = position == 0 ? "pattern" : position == 1 ? "decision" : "";
    ++position;
    if (argument.size() > 2 && argument[1].is("=")) {
      name = argument.front().text;
      argument = argument.subspan(2);
    }
    if (name == "pattern") prefixes = prefixes_of(argument, budget);
    if (name == "decision") decision = alternatives_in(argument);
  }
  if (decision.size() != 1) return {};
  const std::string& word = decision.front();
  if (word != "allow" && word != "prompt" && word != "forbidden")
    throw config::InputError(arguments.front().line, "`decision` must be allow, prompt or forbidden");
  const Effect effect = word == "allow" ? Effect::allow : word == "prompt" ? Effect::ask : Effect::deny;
  std::vector<Control> controls;
  for (const std::string& prefix : prefixes) {
    budget.spend(sizeof(Control), arguments.front().line);
    controls.push_back(
        {.effect = effect, .target = Target::command, .patterns = with_arguments(prefix), .enforcer = "Codex"});
  }
  return controls;
}

Document read_codex_rules(std::string_view text) {
  Document document;
  CopyBudget budget;
  const std::vector<PolicyToken> all = tokenise_policy(text, "#", "\"'");
  const PolicyTokens tokens = all;
  for (std::size_t at = 0; at + 1 < tokens.size(); at = skip_group(tokens, at)) {
    if (!tokens[at].is("prefix_rule") || !tokens[at + 1].is("(")) continue;
    const auto end = skip_group(tokens, at + 1);
    const PolicyToken& first = tokens[at];
    const PolicyToken& last = tokens[end - 1];
    // An indented call is in a loop, a condition or a function.
    const bool is_plain = first.source.data() == text.data() || *std::prev(first.source.data()) == '\n';
    auto controls = controls_of_prefix_rule(tokens.subspan(at + 2, end - at - 3), budget);
    if (controls.empty() || !is_plain) {
      document.diagnostics.push_back(too_complex(first.line, last.line));
      continue;
    }
    document.passages.push_back({.kind = PassageKind::entry,
                                 .text = {first.source.data(), last.source.data() + last.source.size()},
                                 .line = first.line,
                                 .end_line = last.line,
                                 .headings = {"prefix_rule"},
                                 .declared = {.controls = std::move(controls)}});
  }
  return document;
}

}  // namespace

// Calls of `prefix_rule` in Starlark. Of those that match a command, the strictest wins.
Format codex_rules_format() {
  return {.name = "codex-rules", .files = {".codex/rules/*.rules"}, .read = read_codex_rules};
}

}  // namespace rcg::formats
