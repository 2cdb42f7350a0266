#include "extract/summary.hpp"

#include <fmt/format.h>

#include "extract/lexicon.hpp"
#include "rcg/support/hash.hpp"
#include "rcg/support/text.hpp"

namespace rcg::extract {
namespace {

// Wrapping, emphasis, case, typeset quotes and dashes, and a closing full stop do not make another statement.
std::string normalised_text(std::string_view text) {
  static constexpr std::pair<std::string_view, std::string_view> typeset[]{{"’", ""}, {"‘", ""},  {"“", ""},
                                                                           {"”", ""}, {"–", "-"}, {"—", "-"}};
  std::string plain = fold_case(text);
  // All begin with the same byte.
  for (auto at = plain.find('\xE2'); at != std::string::npos;) {
    const auto* mark =
        std::ranges::find(typeset, std::string_view(plain).substr(at, 3), [](const auto& each) { return each.first; });
    if (mark != std::end(typeset)) plain.replace(at, 3, mark->second);
    at = plain.find('\xE2', mark != std::end(typeset) ? at : at + 1);
  }
  char* const start = plain.data();
  char* end = start;
  for (const char *c = start, *last = start + plain.size(); c != last; ++c) {
    if (*c == '*' && c[1] == '*') {
      ++c;
    } else if (is_space(*c)) {
      if (end != start && end[-1] != ' ') *end++ = ' ';
    } else if (*c != '\'' && *c != '"') {
      *end++ = *c;
    }
  }
  plain.resize(end - start - (end != start && end[-1] == ' ' ? 1 : 0));
  while (plain.ends_with('.') || plain.ends_with('!')) plain.pop_back();
  return plain;
}

void sort_distinct(std::vector<std::string>& values) {
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
  values.shrink_to_fit();
}

std::string meaning_of(const Statement& statement) {
  std::string meaning;
  meaning.reserve(256);
  const auto add_number = [&](char before, auto number) {
    (meaning += before) += fmt::format_int(static_cast<int>(number)).c_str();
  };
  const auto add = [&](const std::vector<Phrase>& phrases) {
    for (const Phrase& phrase : phrases) {
      for (const Term& term : phrase.terms) {
        if (!term.is_telling()) continue;
        add_number(' ', phrase.role);
        (meaning += ':') += term.key;
      }
    }
  };
  for (const Claim& claim : statement.claims) {
    add_number('\n', claim.content.index());
    add_number(' ', claim.modality);
    add(claim.limits);
    if (const Act* act = claim.as<Act>()) {
      add_number(' ', act->gate);
      (meaning += ' ') += act->verb;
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

void add_tags(Statement& statement, const Lexicon& lexicon) {
  statement.tags = statement.declared->tags;
  for (const std::string& key : statement.keys) {
    for (const std::string_view tag : lexicon.tags_of(key)) {
      if (!contains(statement.tags, tag)) statement.tags.emplace_back(tag);
    }
  }
  for (const Claim& claim : statement.claims) {
    if (const Act* act = claim.as<Act>(); act != nullptr && act->gate != Act::Gate::none)
      statement.tags.emplace_back("autonomy");
  }
  sort_distinct(statement.tags);
}

// A corpus keeps them all, and each is large.
void drop_spare_room(std::vector<Claim>& claims) {
  claims.shrink_to_fit();
  for (Claim& claim : claims) {
    claim.limits.shrink_to_fit();
    if (Act* act = std::get_if<Act>(&claim.content)) act->objects.shrink_to_fit();
  }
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
    if (token.is_content() && is_name(token))
      statement.entities.emplace_back(token.shape == Term::Shape::name ? lexicon.label_of_name(token) : token.text);
  }
}

void summarise(Statement& statement, const Lexicon& lexicon) {
  if (!statement.claims.empty()) drop_spare_room(statement.claims.edit());
  sort_distinct(statement.entities);
  const auto leading = std::ranges::min_element(statement.claims, {}, &Claim::form);
  statement.is_rule |= leading != statement.claims.end() && leading->form != Claim::Form::example;
  char stance = '+';
  if (statement.is_rule && leading != statement.claims.end()) {
    statement.modality = leading->modality;
    statement.confidence = leading->form == Claim::Form::order ? 0.95 : 0.75;
    statement.action_class = "use";
    stance = leading->bans() ? '-' : '+';
    if (const Act* act = leading->as<Act>()) {
      statement.action_class = action_class_of(*act, *leading);
      statement.action = act->text;
      if (act->gate != Act::Gate::none && statement.declared->controls.empty()) {
        statement.action = (act->gate == Act::Gate::ask_first ? "ask first: " : "without asking: ") +
                           (act->text.empty() ? "act" : act->text);
      }
      if (act->gate == Act::Gate::ask_first) stance = '?';
    }
    statement.conditions.clear();
    for (const Phrase& limit : leading->limits) {
      if (limit.role >= Phrase::Role::when && limit.role <= Phrase::Role::exception)
        statement.conditions.push_back(limit.text);
    }
    add_tags(statement, lexicon);
  }
  statement.id = content_hash(stance + normalised_text(statement.text));
  statement.meaning = statement.is_rule && !statement.claims.empty() ? meaning_of(statement) : statement.id;
}

}  // namespace rcg::extract
