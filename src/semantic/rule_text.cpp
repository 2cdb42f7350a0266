#include "rcg/semantic/rule_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "rcg/model/names.hpp"
#include "rcg/support/text.hpp"

namespace rcg::semantic {
namespace {

std::string context_of(const Statement& rule) {
  std::vector<std::string> parts;
  if (!rule.section.empty()) parts.push_back(rule.section);
  for (const Phrase& above : rule.context) {
    if (above.role == Phrase::Role::lead_in && !contains(parts, above.text)) parts.push_back(above.text);
  }
  return single_spaced(join(parts, " > "));
}

bool has_negation(std::string_view text) {
  std::string words = ascii_lower(text);
  std::ranges::replace_if(
      words, [](char c) { return !is_alpha(c); }, ' ');
  return std::ranges::any_of(split_words(words), [](std::string_view word) {
    return word == "no" || word == "not" || word == "never" || word == "don" || word == "avoid" || word == "forbidden";
  });
}

// An item under "Never:" or behind a cross says, by its words alone, the opposite of what it means.
std::string standalone_text(const Statement& rule, const std::string& context) {
  constexpr std::string_view kCross = "❌";
  const bool is_crossed = rule.text.starts_with(kCross);
  const std::string words = single_spaced(std::string_view(rule.text).substr(is_crossed ? kCross.size() : 0));
  if (!forbids(rule.modality) || has_negation(words)) return single_spaced(rule.text);
  // A verb that bans by itself, as "skip" does, is filed under its opposite.
  const bool has_plain_verb = !rule.action_class.empty() && ascii_lower(words).starts_with(rule.action_class + ' ');
  return is_crossed || has_plain_verb || has_negation(context) ? "Do not: " + words : single_spaced(rule.text);
}

std::string reading_of(const Statement& rule) {
  std::string reading = fmt::format("{}: {}", name_of(rule.modality), rule.action);
  if (!rule.conditions.empty()) reading += "; conditions: " + join(rule.conditions, ", ");
  if (!contains(rule.scope->globs, "**")) reading += "; applies to: " + join(rule.scope->globs, ", ");
  return single_spaced(reading);
}

auto standings_of(const Corpus& corpus) {
  using Texts = std::vector<std::string>;
  std::set<std::tuple<std::string, Texts, Texts, std::optional<int>>> standings;
  for (const Statement& rule : corpus.statements) {
    if (!rule.is_rule) continue;
    const providers::RuleText rule_text = rule_text_of(rule);
    standings.emplace(rule.id,
                      Texts{rule_text.text, rule_text.context, rule_text.reading, rule.place.file, rule.meaning},
                      rule.declared->supersedes, rule.declared->priority);
  }
  return standings;
}

}  // namespace

providers::RuleText rule_text_of(const Statement& rule) {
  const std::string context = context_of(rule);
  return {standalone_text(rule, context), context, reading_of(rule)};
}

std::set<std::string> changed_rules(const Corpus& base, const Corpus& head) {
  const auto before = standings_of(base);
  const auto after = standings_of(head);
  std::set<std::string> ids;
  for (const auto* side : {&before, &after}) {
    for (const auto& standing : *side) {
      if (!before.contains(standing) || !after.contains(standing)) ids.insert(std::get<0>(standing));
    }
  }
  return ids;
}

}  // namespace rcg::semantic
