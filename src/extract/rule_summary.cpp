#include "extract/rule_summary.hpp"

#include <fmt/format.h>

#include <set>

#include "rcg/support/hash.hpp"
#include "rcg/support/text.hpp"
#include "rcg/vocabulary/tables.hpp"

namespace rcg::extract {
namespace {

using PhraseRole = Phrase::Role;

// Wrapping, emphasis, case, typeset quotes and dashes, and a closing full stop do not make another rule.
std::string meaning_of(const std::vector<Clause>& clauses) {
  std::string meaning;
  for (const auto& clause : clauses) {
    meaning += fmt::format("\n{} {} {} {}", static_cast<int>(clause.modality), static_cast<int>(clause.gate),
                           clause.exclusive, clause.verb);
    for (const auto& phrase : clause.phrases) {
      if (phrase.role == PhraseRole::topic || phrase.role == PhraseRole::aside) continue;
      for (const auto& term : phrase.terms) {
        if (term.shape != Term::Shape::light) meaning += fmt::format(" {}:{}", static_cast<int>(phrase.role), term.key);
      }
    }
    for (const auto& quantity : clause.quantities) meaning += fmt::format(" {} {}", quantity.low, quantity.high);
    for (const auto& ranking : clause.rankings) meaning += fmt::format(" {}>{}", ranking.winner, ranking.loser);
  }
  return content_hash(meaning);
}

std::vector<std::string> tags_of(const Statement& rule, const std::set<std::string>& keys) {
  static const auto table = vocabulary::table("nouns");
  std::set<std::string> tags(rule.declared.tags.begin(), rule.declared.tags.end());
  for (const auto& row : table["tags"].rows) {
    if (std::any_of(row.items.begin(), row.items.end(),
                    [&](std::string_view key) { return keys.contains(std::string(key)); }))
      tags.emplace(row.key);
  }
  if (std::any_of(rule.clauses.begin(), rule.clauses.end(),
                  [](const Clause& clause) { return clause.gate != Clause::Gate::none; }))
    tags.insert("autonomy");
  return {tags.begin(), tags.end()};
}

// A verb that the vocabulary lacks has a stem in place of a family.
std::string action_class_of(const Clause& clause, const Lexicon& lexicon) {
  if (clause.verb.empty()) return "use";
  const bool is_stem = !lexicon.is_known(clause.own_verb) && clause.verb == lexicon.stem(clause.own_verb);
  return is_stem ? clause.own_verb : clause.verb;
}

std::string_view opener_of(PhraseRole role) {
  switch (role) {
    case PhraseRole::when:
      return "when ";
    case PhraseRole::condition:
      return "if ";
    case PhraseRole::before:
      return "before ";
    case PhraseRole::after:
      return "after ";
    case PhraseRole::exception:
      return "unless ";
    default:
      return "";
  }
}

}  // namespace

std::string normalised_text(std::string_view text) {
  auto folded = fold_case(text);
  for (const std::string_view mark : {"’", "‘", "“", "”", "**", "'", "\""}) {
    for (auto at = folded.find(mark); at != std::string::npos; at = folded.find(mark, at))
      folded.erase(at, mark.size());
  }
  for (const std::string_view dash : {"–", "—"}) {
    for (auto at = folded.find(dash); at != std::string::npos; at = folded.find(dash, at))
      folded.replace(at, dash.size(), "-");
  }
  const auto words = split_words(folded);
  auto plain = join({words.begin(), words.end()}, " ");
  while (plain.ends_with('.') || plain.ends_with('!')) plain.pop_back();
  return plain;
}

void summarise(Statement& rule, const Lexicon& lexicon) {
  const auto& leading = rule.leading_clause();
  rule.modality = leading.modality;
  rule.action_class = action_class_of(leading, lexicon);
  rule.confidence = leading.certainty * (leading.form == Clause::Form::directive ? 0.95 : 0.75);
  if (leading.gate != Clause::Gate::none) {
    const std::string gate = leading.gate == Clause::Gate::ask_first ? "ask first" : "without asking";
    rule.action = gate + ": " + (rule.action.empty() ? "act" : rule.action);
  }

  std::set<std::string> keys;
  std::set<std::string> entities;
  for (const auto& clause : rule.clauses) {
    keys.insert(clause.verb);
    for (const auto& choice : clause.choices) keys.insert(choice.decision);
    for (const auto& quantity : clause.quantities) keys.insert(quantity.measure);
    for (const auto& phrase : clause.phrases) {
      if (phrase.role == PhraseRole::topic) continue;
      for (const auto& term : phrase.terms) keys.insert(term.key);
      if (phrase.role > PhraseRole::purpose) continue;
      entities.insert(phrase.labels.begin(), phrase.labels.end());
    }
  }
  for (auto phrase = leading.phrases.begin(); phrase != leading.phrases.end(); ++phrase) {
    const auto opener = opener_of(phrase->role);
    if (opener.empty()) continue;
    if (phrase != leading.phrases.begin() && phrase[-1].role == phrase->role) {
      rule.conditions.back() += (phrase->alternative ? " or " : " … ") + phrase->text;
    } else {
      rule.conditions.push_back(std::string(opener) + phrase->text);
    }
  }
  rule.entities.assign(entities.begin(), entities.end());
  rule.tags = tags_of(rule, keys);
  rule.meaning = meaning_of(rule.clauses);
  const auto* stance = leading.gate == Clause::Gate::ask_first ? "?" : forbids(leading.modality) ? "-" : "+";
  rule.id = content_hash(stance + normalised_text(rule.text));
}

}  // namespace rcg::extract
