#include "extract/choice_reader.hpp"

#include "extract/frame.hpp"
#include "extract/lexicon.hpp"
#include "rcg/support/text.hpp"
#include "rcg/vocabulary/word_lists.hpp"

namespace rcg::extract {
namespace {

bool is_cue(const Token& token, const Decision& decision) {
  return token.kind == Token::Kind::word && (contains(decision.cues, token.key) || contains(decision.cues, token.verb));
}

bool has_cue(TokenView tokens, const Decision& decision) {
  return std::any_of(tokens.begin(), tokens.end(),
                     [&](const Token& token) { return is_cue(token, decision) || has_cue(token.aside, decision); });
}

// An option that is an everyday word ("spaces", "single") needs the decision named: by its first cue, in so many words.
bool names_decision(TokenView tokens, const Decision& decision) {
  return std::any_of(tokens.begin(), tokens.end(), [&](const Token& token) {
    return token.key == decision.cues.front() || token.verb == decision.cues.front() ||
           names_decision(token.aside, decision) ||
           (decision.cues.size() == 2 && is_cue(token, decision) && token.key != "string");
  });
}

bool offers(const Token& token, const Decision& decision) {
  return std::any_of(token.options.begin(), token.options.end(),
                     [&](const Option& option) { return option.decision == &decision; });
}

// "Tabs, not spaces": two options of one decision name it between them.
bool meets_rival(TokenView nearby, const Option& option) {
  return std::any_of(nearby.begin(), nearby.end(), [&](const Token& token) {
    return std::any_of(token.options.begin(), token.options.end(), [&](const Option& other) {
      return other.decision == option.decision && other.name != option.name;
    });
  });
}

bool counts(const Option& option, const Token& token, const Span& span, const Draft& draft, TokenView nearby) {
  if (option.needs != Needs::cue) return true;
  if (option.decision->cues.empty()) return false;
  if (names_decision(draft.tokens, *option.decision) || meets_rival(nearby, option)) return true;
  const bool alone = &token == &span.tokens.back() && draft.spans.front().tokens.data() == span.tokens.data() &&
                     (!draft.verb || draft.family() == "use");
  const bool counted =
      span.tokens.size() == 2 && span.tokens.front().kind == Token::Kind::number && !token.unit.name.empty();
  return alone && (counted || names_decision(nearby, *option.decision) ||
                   (span.tokens.size() == 1 && token.lower == "tabs" && !draft.has(Role::purpose) &&
                    !draft.has(Role::place) && draft.verb));
}

void describe_subject(Choice& choice, const Draft& draft, const Decision& decision, const Lexicon& lexicon) {
  std::vector<std::string> framing_kinds;
  const auto add_kinds = [&](const Token& token, std::vector<std::string>& kinds) {
    bool found = false;
    for (const auto& facet : token.facets) {
      if (facet.name != decision.per) continue;
      found = true;
      if (!contains(kinds, facet.value)) kinds.push_back(facet.value);
    }
    return found;
  };
  if (draft.verb) add_kinds(*draft.verb, choice.kinds);
  // In "closing braces" the verb is an adjective.
  if (draft.verb && draft.form == Clause::Form::listing && is_specific(*draft.verb, lexicon) &&
      !is_cue(*draft.verb, decision))
    choice.subject.push_back(draft.verb->key);
  const auto label =
      std::find_if(draft.spans.rbegin(), draft.spans.rend(), [](const Span& span) { return span.role == Role::label; });
  const auto* last_label = label == draft.spans.rend() ? nullptr : &*label;
  for (const auto& span : draft.spans) {
    if (span.role == Role::exception || span.role == Role::manner) continue;
    const bool framing = span.role >= Role::aside;
    // In "component files" the kind is the last word, and the first narrows it.
    const auto kind = std::find_if(span.tokens.rbegin(), span.tokens.rend(), [&](const Token& token) {
      return std::any_of(token.facets.begin(), token.facets.end(),
                         [&](const Facet& facet) { return facet.name == decision.per; });
    });
    if (kind != span.tokens.rend() && span.role != Role::aside) {
      // The innermost frame decides.
      if (framing && !span.alternative) framing_kinds.clear();
      add_kinds(*kind, framing ? framing_kinds : choice.kinds);
    }
    // Words beside the option only describe it.
    const bool holds_option = std::any_of(span.tokens.begin(), span.tokens.end(),
                                          [&](const Token& token) { return offers(token, decision); });
    if (holds_option || span.role == Role::means ||
        (span.role > Role::purpose && (span.role != Role::label || &span != last_label)))
      continue;
    for (const auto& token : span.tokens) {
      const bool facet = std::any_of(token.facets.begin(), token.facets.end(), [&](const Facet& each) {
        return each.stated && !lexicon.choice_facets.contains(each.name);
      });
      const bool is_kind = kind != span.tokens.rend() && &token == &*kind;
      if (is_specific(token, lexicon) && !token.foreign &&
          (token.kind != Token::Kind::code || span.role != Role::label || has_text(token.text, "/")) &&
          (token.form < Token::Form::past || span.role <= Role::object) && !is_cue(token, decision) &&
          token.options.empty() && token.commands.empty() && !facet && !is_kind && token.verb != "use" &&
          !contains(choice.subject, token.key)) {
        choice.subject.push_back(token.key);
      }
    }
  }
  if (choice.kinds.empty()) choice.kinds = framing_kinds;
  // In "components use PascalCase file names" only the files are named.
  if (contains(choice.kinds, "file") && contains(choice.kinds, "component") && draft.has(Role::subject)) {
    std::erase(choice.kinds, "component");
    choice.subject.push_back(lexicon.key("component"));
  }
}

// What is listed under a sentence about one tool is something that this tool works with.
void note_options_of_lead_in(Choice& choice, const Draft& draft) {
  const bool is_command = std::ranges::any_of(
      draft.tokens, [](const Token& token) { return token.kind == Token::Kind::code && !token.commands.empty(); });
  for (const auto& token : is_command ? TokenView() : TokenView(draft.label)) {
    for (const auto& option : token.options) {
      if (option.decision->name == choice.decision && option.name != choice.option)
        choice.alongside.push_back(option.name);
    }
  }
}

}  // namespace

std::vector<Choice> read_choices(Draft& draft, TokenView nearby, const Lexicon& lexicon) {
  std::vector<Choice> choices;
  if (!draft.mood.negative && lexicon.rejecting.contains(draft.family())) return choices;
  const auto consider = [&](Token& token, const Span& span) {
    for (const auto& option : token.options) {
      const auto& decision = *option.decision;
      if (!counts(option, token, span, draft, nearby)) continue;
      if (option.needs == Needs::cue) std::tie(token.key, token.shape) = std::pair{option.name, Term::Shape::name};
      const bool cued = has_cue(draft.tokens, decision) ||
                        std::any_of(draft.spans.begin(), draft.spans.end(), [&](const Span& other) {
                          return other.role == Role::label && has_cue(other.tokens, decision);
                        });
      const auto later = std::span(span.tokens)
                             .subspan(span.tokens.empty() || &token < span.tokens.data() || &token > &span.tokens.back()
                                          ? span.tokens.size()
                                          : static_cast<std::size_t>(&token - span.tokens.data()) + 1);
      // "The ESLint config" is about a config.
      const bool head = std::none_of(later.begin(), later.end(), [&](const Token& word) {
        return is_specific(word, lexicon) && !is_cue(word, decision) && !offers(word, decision) && word.facets.empty();
      });
      // "An npm package" and "needs npm 10" choose no package manager.
      const auto& next = at(later, 0);
      if (!token.commands.empty() && next.form == Token::Form::plural && next.key == lexicon.key("package")) continue;
      const bool prerequisite = !token.commands.empty() && next.kind == Token::Kind::number &&
                                draft.family() != "use" && any_plays(draft.tokens, Part::required, Part::at_least);
      const bool command = token.kind == Token::Kind::code && has_text(token.text, " ") && !token.commands.empty();
      const bool adopting = !draft.verb || draft.family() == "use" || draft.family() == "have";
      const bool picks_out =
          !decision.per.empty() && !later.empty() && !vocabulary::is_listed(draft.family(), "authoring");
      const bool chosen = span.role == Role::means ||
                          (span.role == Role::object && (adopting || (cued && !picks_out))) ||
                          (span.role == Role::subject && cued) ||
                          (span.role == Role::place && (cued || !decision.per.empty() || draft.family() == "create"));
      Choice choice{
          decision.name, option.name, decision.rivalry,
          head && chosen && !prerequisite &&
              (!command || (span.role == Role::means && cued && token.commands.front().words.front() == option.name)),
          !decision.per.empty()};
      describe_subject(choice, draft, decision, lexicon);
      // A bare "French" is an item of some list.
      const bool bare = choice.kinds.empty() && !draft.verb && !cued && span.role == Role::object;
      if (span.role == Role::aside || (choice.per_kind && (!choice.stated || bare))) continue;
      // What a command is run for has no bearing on which package manager runs it.
      if (command && decision.rivalry == Choice::Rivalry::sole) choice.subject.clear();
      // An option in a list of other things is no choice: "works on Node, Bun and Deno".
      if (span.role == Role::place && !choice.stated) continue;
      const auto same = std::find_if(choices.begin(), choices.end(), [&](const Choice& other) {
        return other.decision == choice.decision && other.option == choice.option;
      });
      if (same == choices.end()) {
        choices.push_back(std::move(choice));
      } else {
        same->stated |= choice.stated;
      }
    }
  };
  for (auto& span : draft.spans) {
    if (span.role > Role::purpose) continue;
    for (auto& token : span.tokens) consider(token, span);
  }
  // "Squash the commits when merging"
  if (draft.verb) consider(*draft.verb, Span{.role = Role::means, .tokens = {*draft.verb}});
  for (auto& choice : choices) {
    if (draft.form == Clause::Form::listing) note_options_of_lead_in(choice, draft);
    // "camelCase or kebab-case"
    for (const auto& other : choices) {
      if (other.decision == choice.decision && other.option != choice.option &&
          any_plays(draft.tokens, Part::disjunction))
        choice.alongside.push_back(other.option);
    }
  }
  return choices;
}

}  // namespace rcg::extract
