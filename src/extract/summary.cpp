#include "extract/summary.hpp"

#include <fmt/format.h>

#include "extract/lexicon.hpp"
#include "rcg/support/hash.hpp"
#include "rcg/support/text.hpp"
#include "rcg/vocabulary/tables.hpp"

namespace rcg::extract {
namespace {

// Wrapping, emphasis, case, typeset quotes and dashes, and a closing full stop do not make another statement.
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

void sort_distinct(std::vector<std::string>& values) {
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

std::string meaning_of(const Statement& statement) {
  std::string meaning;
  const auto add = [&](const std::vector<Phrase>& phrases) {
    for (const Phrase& phrase : phrases) {
      for (const Term& term : phrase.terms) {
        if (term.is_telling()) meaning += fmt::format(" {}:{}", static_cast<int>(phrase.role), term.key);
      }
    }
  };
  for (const Claim& claim : statement.claims) {
    meaning += fmt::format("\n{} {}", claim.content.index(), static_cast<int>(claim.modality));
    add(claim.limits);
    if (const Act* act = claim.as<Act>()) {
      meaning += fmt::format(" {} {}", static_cast<int>(act->gate), act->verb);
      add(act->objects);
    } else if (const auto* quantity = claim.as<Quantity>()) {
      meaning += fmt::format(" {} {} {}", quantity->measure, quantity->low, quantity->high);
    } else if (const auto* choice = claim.as<Choice>()) {
      meaning += choice->option;
    } else if (const auto* setting = claim.as<Setting>()) {
      meaning += setting->name + '=' + setting->value;
    } else if (const auto* placement = claim.as<Placement>()) {
      meaning += placement->thing + join(placement->folders, " ");
    } else if (const auto* ranking = claim.as<Ranking>()) {
      meaning += ranking->winner + '>' + ranking->loser;
    }
  }
  return content_hash(meaning);
}

void add_tags(Statement& statement) {
  static const auto table = vocabulary::table("nouns");
  statement.tags = statement.declared.tags;
  const auto is_said = [&](std::string_view key) { return std::ranges::binary_search(statement.keys, key); };
  for (const auto& row : table["tags"].rows) {
    if (std::ranges::any_of(row.items, is_said)) statement.tags.emplace_back(row.key);
  }
  for (const Claim& claim : statement.claims) {
    if (const Act* act = claim.as<Act>(); act != nullptr && act->gate != Act::Gate::none)
      statement.tags.emplace_back("autonomy");
  }
  sort_distinct(statement.tags);
}

// The class of `git push` is "push".
std::string action_class_of(const Act& act, const Claim& claim) {
  // "Never log with `X`" is read as a ban on using `X`, for logging.
  for (const Phrase& limit : claim.limits) {
    if (act.verb == "use" && limit.role == Phrase::Role::purpose && limit.terms.front().key == act.own_verb)
      return act.own_verb;
  }
  for (const Phrase& object : act.objects) {
    for (const Command& command : object.commands) {
      if ((act.verb == "use" || act.verb == "run") && !command.act.empty()) return command.act.front();
    }
  }
  // A verb that the vocabulary lacks has a stem in place of a family.
  return act.own_verb.starts_with(act.verb) && !has_text(act.own_verb, " ") ? act.own_verb : act.verb;
}

}  // namespace

void add_entities(TokenView tokens, const Lexicon& lexicon, Statement& statement) {
  for (const Token& token : tokens) {
    if (token.is_content() && token.shape >= Term::Shape::name)
      statement.entities.push_back(token.shape == Term::Shape::name ? lexicon.label_of_name(token) : token.text);
  }
}

void summarise(Statement& statement) {
  for (const Claim& claim : statement.claims) {
    if (const auto* quantity = claim.as<Quantity>()) statement.keys.push_back(quantity->measure);
    if (const auto* choice = claim.as<Choice>()) statement.keys.push_back(choice->decision);
  }
  sort_distinct(statement.keys);
  sort_distinct(statement.entities);
  const auto leading = std::ranges::min_element(statement.claims, {}, &Claim::form);
  statement.is_rule |= leading != statement.claims.end() && leading->form != Claim::Form::example;
  const char* stance = "+";
  if (statement.is_rule && leading != statement.claims.end()) {
    statement.modality = leading->modality;
    statement.confidence = leading->form == Claim::Form::order ? 0.95 : 0.75;
    statement.action_class = "use";
    stance = leading->bans() ? "-" : "+";
    if (const Act* act = leading->as<Act>()) {
      statement.action_class = action_class_of(*act, *leading);
      statement.action = act->text;
      if (act->gate != Act::Gate::none && statement.declared.controls.empty()) {
        statement.action = (act->gate == Act::Gate::ask_first ? "ask first: " : "without asking: ") +
                           (act->text.empty() ? "act" : act->text);
      }
      if (act->gate == Act::Gate::ask_first) stance = "?";
    }
    statement.conditions.clear();
    for (const Phrase& limit : leading->limits) {
      if (limit.role >= Phrase::Role::when && limit.role <= Phrase::Role::exception)
        statement.conditions.push_back(limit.text);
    }
    add_tags(statement);
  }
  statement.id = content_hash(stance + normalised_text(statement.text));
  statement.meaning = statement.is_rule && !statement.claims.empty() ? meaning_of(statement) : statement.id;
}

}  // namespace rcg::extract
