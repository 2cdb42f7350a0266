#include "extract/phrases.hpp"

#include "extract/lexicon.hpp"
#include "rcg/support/text.hpp"

namespace rcg::extract {
namespace {

using Shape = Term::Shape;

Shape shape_of(const Token& token, Role role, TokenView words, const Lexicon& lexicon) {
  if (is_code(token) && token.shape != Shape::name)
    return token.commands.empty() && looks_like_path(token.text) ? Shape::path : Shape::code;
  // Around a rule, "guidelines" says nothing, and "security" says what it is about but not where it holds.
  if ((role >= Role::label && !is_specific(token, lexicon)) ||
      (role > Role::means && lexicon.routine.contains(token.key)))
    return Shape::light;
  const bool is_topic = role >= Role::label && lexicon.aspects.contains(token.key) && !is_preposition(words.front());
  return is_topic ? Shape::topic : token.shape;
}

// "The yarn cache" runs nothing.
bool is_run(const Token& command, TokenView words, const Lexicon& lexicon) {
  return has_text(command.text, " ") ||
         std::none_of(&command + 1, std::to_address(words.end()), [&](const Token& later) {
           return later.is_content() && later.kind == Token::Kind::word && later.key != lexicon.key("command");
         });
}

void add_senses(const Token& token, TokenView words, const Lexicon& lexicon, Phrase& phrase) {
  for (const std::string_view broader : lexicon.broader(token.key)) {
    if (!contains(phrase.implied, broader)) phrase.implied.emplace_back(broader);
  }
  for (const FacetCue& cue : token.facets) {
    if (!lexicon.kinds.contains(cue.name)) add_facet(phrase.facets, cue.name, cue.value);
  }
  if (!token.commands.empty() && is_run(token, words, lexicon))
    phrase.commands.insert(phrase.commands.end(), token.commands.begin(), token.commands.end());
  // "Run the loader (`make seed`)"
  if (token.aside.size() == 1 && is_code(token.aside.front())) {
    const auto commands = token.aside.front().commands;
    phrase.commands.insert(phrase.commands.end(), commands.begin(), commands.end());
  }
}

}  // namespace

bool is_specific(const Token& token, const Lexicon& lexicon) {
  return token.is_content() && token.shape != Shape::light && !is_number(token) &&
         (is_code(token) || !lexicon.general.contains(token.key));
}

bool is_said_of_another(const Clause& clause, const Lexicon& lexicon) {
  return std::ranges::any_of(clause.spans, [&](const Span& span) {
    return span.role == Role::subject && lexicon.other_actors.contains(span.tokens.back().key);
  });
}

bool looks_like_path(std::string_view code) {
  if (code.find_first_of(" (=\"'") != std::string_view::npos || has_text(code, "://")) return false;
  return has_text(code, "/") ? !code.starts_with("//") : code.starts_with("*.");
}

Tokens with_asides(TokenView tokens) {
  Tokens flat;
  flat.reserve(tokens.size());
  for (const Token& token : tokens) {
    flat.push_back(token);
    if (token.aside.empty()) continue;
    flat.back().aside = {};
    // What follows a number in brackets is not what it counts.
    if (is_number(token) || token.lower == "or more") flat.push_back(punctuation(","));
    if (!any_plays(token.aside, Part::example) && std::ranges::none_of(token.aside, is_negative))
      append(flat, token.aside);
  }
  return flat;
}

void add_facet(std::vector<Facet>& facets, std::string_view name, std::string_view value) {
  if (std::ranges::none_of(facets, [&](const Facet& facet) { return facet.value == value && facet.name == name; }))
    facets.push_back({std::string(name), std::string(value)});
}

Phrase make_phrase(Role role, TokenView words, const Lexicon& lexicon) {
  const bool has_article = role == Role::object && at(words, 0).plays(Part::determiner);
  Phrase phrase{.role = role, .text = text_of(words.subspan(has_article ? 1 : 0))};
  const auto is_stand_in = [&](const Token& token) { return token.plays(Part::pronoun) && role == Role::place; };
  // A word such as "deprecated" or "optional" picks out some of the things.
  const auto is_term = [&](const Token& token) {
    return token.is_content() || (is_predicate(token) && &token != &words.back());
  };
  phrase.terms.reserve(
      std::ranges::count_if(words, [&](const Token& token) { return is_term(token) || is_stand_in(token); }));
  // Words that no vocabulary knows are not what the code before them is a part of.
  const bool is_code_and_foreign =
      role == Role::object && at(words, 0).shape >= Shape::code && std::ranges::any_of(words, &Token::foreign);
  // In "the version of the SDK" the head comes first.
  auto position = phrase.terms.end();
  for (const Token& token : words) {
    phrase.is_negated ^=
        role > Role::means && ((is_negative(token) && role < Role::label) || token.plays(Part::without));
    phrase.is_list |= token.plays(Part::disjunction, Part::conjunction) || token.is(",");
    if (is_stand_in(token)) position = phrase.terms.insert(position, {std::string(token.lower), Shape::light}) + 1;
    if (token.plays(Part::of)) position = phrase.terms.begin();
    if (!is_term(token)) continue;
    const Shape shape = shape_of(token, role, words, lexicon);
    position = phrase.terms.insert(position,
                                   {std::string(is_code(token) && token.shape != Shape::name ? token.text : token.key),
                                    is_code_and_foreign && shape == Shape::word ? Shape::light : shape}) +
               1;
    add_senses(token, words, lexicon, phrase);
  }
  return phrase;
}

}  // namespace rcg::extract
