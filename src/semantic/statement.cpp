#include <fmt/format.h>

#include <tuple>

#include "rcg/model/names.hpp"
#include "rcg/semantic/reviewer.hpp"
#include "rcg/support/text.hpp"

namespace rcg::semantic {
namespace {

std::string on_one_line(std::string_view text) { return fmt::to_string(fmt::join(split_words(text), " ")); }

std::string context_of(const Rule& rule) {
  std::vector<std::string> parts;
  if (!rule.section.empty()) parts.push_back(rule.section);
  for (const Clause& clause : rule.clauses) {
    for (const Phrase& phrase : clause.phrases) {
      const bool is_lead_in = phrase.role == Phrase::Role::label && !has_text(rule.text, phrase.text);
      if (is_lead_in && !contains(parts, phrase.text)) parts.push_back(phrase.text);
    }
  }
  return on_one_line(join(parts, " > "));
}

std::string reading_of(const Rule& rule) {
  std::string reading = fmt::format("{}: {}", name_of(rule.modality), rule.action);
  if (!rule.conditions.empty()) reading += "; conditions: " + join(rule.conditions, ", ");
  if (!contains(rule.scope.globs, "**")) reading += "; applies to: " + join(rule.scope.globs, ", ");
  return on_one_line(reading);
}

auto standings_of(const Corpus& corpus) {
  using Texts = std::vector<std::string>;
  std::set<std::tuple<std::string, Texts, Texts, std::optional<int>>> standings;
  for (const Rule& rule : corpus.rules) {
    const providers::Statement statement = statement_of(rule);
    standings.emplace(rule.id,
                      Texts{statement.text, statement.context, statement.reading, rule.place.file, rule.meaning},
                      rule.declared.supersedes, rule.declared.priority);
  }
  return standings;
}

}  // namespace

providers::Statement statement_of(const Rule& rule) {
  return {on_one_line(rule.text), context_of(rule), reading_of(rule)};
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
