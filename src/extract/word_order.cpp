#include "extract/word_order.hpp"

#include <utility>

#include "extract/clause.hpp"
#include "rcg/support/text.hpp"

namespace rcg::extract {
namespace {

Token function_word(Part part) { return {.part = part}; }

bool sets_mood(const Token& token) {
  return is_modal(token) || token.plays(Part::only, Part::unasked, Part::hedge, Part::manner);
}

bool opens_adjunct(const Token& token) {
  return token.plays(Part::without, Part::when, Part::condition, Part::before, Part::after, Part::unless, Part::reason,
                     Part::contrast, Part::example);
}

// Mood words, the verb, what followed the verb, then what stood before it.
Tokens reorder_main(TokenView tokens, bool verb_last) {
  Tokens mood;
  Tokens rest;
  mood.reserve(tokens.size() + 1);
  rest.reserve(tokens.size());
  bool negated = false;
  std::vector<std::size_t> after_mood;
  for (const auto& token : tokens) {
    // Two negative words in one clause ("nunca … ni", "禁止 … しない") agree; they do not cancel.
    if (is_negative(token) && std::exchange(negated, true)) continue;
    if (sets_mood(token)) after_mood.push_back(rest.size());
    if (!token.plays(Part::filler)) (sets_mood(token) ? mood : rest).push_back(token);
  }
  auto verb = rest.size();
  const auto rank = [&](std::size_t i) {
    const auto& token = at(rest, i);
    if (token.plays(Part::ask) && token.lower != "confirm") return 5;
    if (token.verb.empty() || !token.is_content() || token.kind != Token::Kind::word || token.form != Token::Form::base)
      return 0;
    const bool before_code = is_code(at(rest, i + 1));
    if (!verb_last && (contains(after_mood, i) || before_code)) return contains(after_mood, i) && before_code ? 4 : 3;
    return token.nounlike && !verb_last && !(i == 0 && !mood.empty()) ? 1 : 2;
  };
  for (std::size_t i = 0; i < rest.size(); ++i) {
    if (rank(i) > rank(verb) || (verb_last && rank(i) > 0 && rank(i) == rank(verb))) verb = i;
  }
  // A plain "not" denies a fact, unless it stands before the verb.
  for (auto& word : mood) {
    if (word.plays(Part::negation) && !verb_last && rank(verb) < 3 && !is_code(at(rest, 0)) &&
        at(rest, 0).options.empty() && !any_plays(rest, Part::at_least, Part::at_most))
      word.part = Part::past;
  }
  // Where verbs come last, one with code after it is part of a noun: "generated code".
  const bool is_in_a_noun = verb_last && mood.empty() && std::any_of(rest.begin() + verb, rest.end(), is_code);
  if (is_in_a_noun) rest[verb].verb = {};
  if (verb == rest.size() || is_in_a_noun || (mood.empty() && rank(verb) == 1) ||
      (mood.empty() && any_plays(rest, Part::copula))) {
    append(mood, rest);
    return mood;
  }

  rest[verb].nounlike = false;
  const auto before = TokenView(rest).first(verb);
  const auto after = TokenView(rest).subspan(verb + 1);
  mood.push_back(rest[verb]);
  if (!verb_last) append(mood, after);
  if (!verb_last && !before.empty() && !after.empty() && before.front().is_content())
    mood.push_back(function_word(Part::purpose));
  append(mood, before);
  if (verb_last) append(mood, after);
  return mood;
}

// A postposition governs the words before it, so it moves in front of them and they move behind the main clause.
void reorder_piece(TokenView piece, bool verb_last, Tokens& out) {
  Tokens main;
  main.reserve(piece.size());
  Tokens adjuncts;
  for (std::size_t i = 0; i < piece.size(); ++i) {
    const auto& token = piece[i];
    if (token.postposed && !main.empty()) {
      Tokens kept;
      adjuncts.push_back(token);
      for (const auto& word : main) {
        const bool outer = token.plays(Part::place) && sets_mood(word);
        if (!word.plays(Part::place, Part::condition, Part::always)) (outer ? kept : adjuncts).push_back(word);
      }
      main = kept;
    } else if (!token.postposed && opens_adjunct(token) && (!main.empty() || !adjuncts.empty())) {
      // In German and Chinese the verb may follow the adjunct.
      const auto end = find_token(piece, i, [](const Token& word) { return word.plays(Part::approval, Part::ask); });
      const auto last = token.plays(Part::without) && end < piece.size() ? end + 1 : piece.size();
      append(adjuncts, piece.subspan(i, last - i));
      i = last - 1;
    } else if (!token.postposed && token.plays(Part::without) && at(piece, i + 2).plays(Part::approval)) {
      append(adjuncts, piece.subspan(i, 3));
      i += 2;
    } else if (!token.postposed && token.plays(Part::without)) {
      append(adjuncts, piece.subspan(i, std::min<std::size_t>(2, piece.size() - i)));
      ++i;
    } else if (!token.postposed) {
      main.push_back(token);
    }
  }
  append(out, !main.empty() && opens_adjunct(main.front()) ? main : reorder_main(main, verb_last));
  append(out, adjuncts);
}

}  // namespace

Tokens in_english_order(TokenView sentence, bool verb_last) {
  Tokens out;
  out.reserve(sentence.size() + 1);
  for (std::size_t start = 0; start < sentence.size();) {
    // A list of names waits for its verb.
    std::size_t from = start;
    const auto is_item = [&](std::size_t i) { return is_code(at(sentence, i)) || !at(sentence, i).options.empty(); };
    while (verb_last && is_item(from) && at(sentence, from + 1).is(",") && is_item(from + 2)) from += 2;
    const auto end = find_token(sentence, from, [](const Token& token) {
      return (token.kind == Token::Kind::punctuation && !token.is("+")) || token.plays(Part::so, Part::good, Part::bad);
    });
    reorder_piece(sentence.subspan(start, end - start), verb_last, out);
    if (end < sentence.size()) out.push_back(sentence[end]);
    start = end + 1;
  }
  return out;
}

}  // namespace rcg::extract
