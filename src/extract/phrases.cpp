#include "extract/phrases.hpp"

#include "extract/lexicon.hpp"
#include "rcg/support/text.hpp"
#include "rcg/vocabulary/word_lists.hpp"

namespace rcg::extract {
namespace {

using Shape = Term::Shape;

template <class Value>
void add_once(std::vector<Value>& values, const Value& value) {
  if (!contains(values, value)) values.push_back(value);
}

Term term_of(const Token& token, const Span& span, const Lexicon& lexicon) {
  const Role role = span.role;
  if (token.kind == Token::Kind::code && token.shape != Shape::name)
    return {token.text, token.commands.empty() && looks_like_path(token.text) ? Shape::path : Shape::code};
  // Around a rule, "guidelines" says nothing, and "security" says what it is about but not where it holds.
  if ((role >= Role::label && !is_specific(token, lexicon)) ||
      (role > Role::means && lexicon.routine.contains(token.key)))
    return {token.key, Shape::light};
  const bool is_topic =
      role >= Role::label && lexicon.aspects.contains(token.key) && !is_preposition(span.tokens.front());
  return {token.key, is_topic ? Shape::topic : token.shape};
}

}  // namespace

bool is_specific(const Token& token, const Lexicon& lexicon) {
  return token.is_content() && token.shape != Shape::light && token.kind != Token::Kind::number &&
         (token.kind == Token::Kind::code || !lexicon.general.contains(token.key));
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
  for (const Token& token : tokens) {
    flat.push_back(token);
    flat.back().aside.clear();
    // What follows a number in brackets is not what it counts.
    if (!token.aside.empty() && (token.kind == Token::Kind::number || token.lower == "or more"))
      flat.push_back(punctuation(","));
    if (!any_plays(token.aside, Part::example) && std::ranges::none_of(token.aside, is_negative))
      append(flat, token.aside);
  }
  return flat;
}

Phrase make_phrase(const Span& span, const Lexicon& lexicon) {
  const bool has_article = span.role == Role::object && at(span.tokens, 0).plays(Part::determiner);
  Phrase phrase{.role = span.role, .text = text_of(TokenView(span.tokens).subspan(has_article ? 1 : 0))};
  // In "the version of the SDK" the head comes first.
  auto position = phrase.terms.end();
  for (const Token& token : span.tokens) {
    phrase.is_negated ^=
        span.role > Role::means && ((is_negative(token) && span.role < Role::label) || token.plays(Part::without));
    phrase.is_list |= token.plays(Part::disjunction, Part::conjunction) || token.is(",");
    if (token.plays(Part::pronoun) && span.role == Role::place)
      position = phrase.terms.insert(position, {token.lower, Shape::light}) + 1;
    if (token.plays(Part::of)) position = phrase.terms.begin();
    // A word such as "deprecated" or "optional" picks out some of the things.
    if (!token.is_content() && !(is_predicate(token) && &token != &span.tokens.back())) continue;
    Term term = term_of(token, span, lexicon);
    // Words that no vocabulary knows are not what the code before them is a part of.
    if (span.role == Role::object && span.tokens.front().shape >= Shape::code && term.shape == Shape::word &&
        std::ranges::any_of(span.tokens, &Token::foreign))
      term.shape = Shape::light;
    position = phrase.terms.insert(position, std::move(term)) + 1;
    for (const std::string& broader : lexicon.broader(token.key)) add_once(phrase.implied, broader);
    for (const Facet& facet : token.facets) {
      if (!lexicon.kinds.contains(facet.name)) add_once(phrase.facets, facet);
    }
    // "The yarn cache" runs nothing.
    const bool is_run =
        has_text(token.text, " ") ||
        std::none_of(&token + 1, std::to_address(span.tokens.end()), [&](const Token& later) {
          return later.is_content() && later.kind == Token::Kind::word && later.key != lexicon.key("command");
        });
    if (is_run) phrase.commands.insert(phrase.commands.end(), token.commands.begin(), token.commands.end());
    // "Run the loader (`make seed`)"
    if (token.aside.size() == 1 && token.aside.front().kind == Token::Kind::code) {
      const auto& commands = token.aside.front().commands;
      phrase.commands.insert(phrase.commands.end(), commands.begin(), commands.end());
    }
  }
  return phrase;
}

void add_identifiers(std::string_view code, std::vector<std::string>& keys) {
  std::string plain = ascii_lower(code);
  std::ranges::replace_if(
      plain, [](char c) { return !is_alnum(c) && c != '_'; }, ' ');
  for (const auto word : split_words(plain)) keys.emplace_back(word);
}

void add_keys(TokenView tokens, const Lexicon& lexicon, std::vector<std::string>& keys) {
  for (const Token& token : tokens) {
    add_keys(token.aside, lexicon, keys);
    if (token.plays(Part::approval, Part::ask, Part::unasked)) keys.emplace_back("approval");
    if (!token.is_content() || token.shape == Shape::light) continue;
    keys.push_back(token.key);
    if (token.kind == Token::Kind::code) add_identifiers(token.text, keys);
    for (const std::string& broader : lexicon.broader(token.key)) keys.push_back(broader);
    for (const Option& option : token.options) {
      if (option.needs != Needs::cue) keys.push_back(option.decision->name);
    }
    for (const Command& command : token.commands) keys.insert(keys.end(), command.act.begin(), command.act.end());
  }
}

}  // namespace rcg::extract
