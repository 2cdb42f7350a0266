#include "rcg/extract/fragments.hpp"

#include <optional>

#include "extract/lexicon.hpp"
#include "extract/sentences.hpp"
#include "extract/tagger.hpp"
#include "extract/terms.hpp"
#include "rcg/support/text.hpp"
#include "rcg/vocabulary/word_lists.hpp"

namespace rcg::extract {
namespace {

using FragmentKind = Fragment::Kind;

bool ends_fragment(const Token& token) {
  return token.is(",") || token.is(";") || token.is(":") || token.is(".") || token.is("|") || token.is("--") ||
         token.is("-");
}

bool begins_activity(const Token& next, const Token& then) {
  const bool is_doing = next.form == Token::Form::gerund || (next.is_content() && next.lower.ends_with("ing"));
  return is_doing || (next.plays(Part::addressee) && !then.verb.empty()) ||
         (next.plays(Part::negation) && then.form == Token::Form::gerund);
}

bool says_where(const Token& preposition, const Token& next) {
  return vocabulary::is_listed(preposition.lower, "prepositions of place") ||
         (preposition.lower == "under" && next.kind == Token::Kind::code);
}

std::optional<FragmentKind> fragment_opened_at(TokenView tokens, std::size_t index) {
  const Token& token = tokens[index];
  switch (token.part) {
    case Part::when:
    case Part::condition:
      // These limit nothing.
      if (at(tokens, index - 1).lower == "even" || token.lower == "where" || token.lower == "whether")
        return FragmentKind::main;
      return begins_activity(at(tokens, index + 1), at(tokens, index + 2)) ? FragmentKind::activity
                                                                           : FragmentKind::state;
    case Part::before:
    case Part::after:
      return FragmentKind::sequence;
    case Part::unless:
      return FragmentKind::exception;
    case Part::purpose:
      return FragmentKind::purpose;
    case Part::to:
      return index == 0 ? FragmentKind::purpose : FragmentKind::direction;
    case Part::place:
      if (token.lower == "during") return FragmentKind::activity;
      return says_where(token, at(tokens, index + 1)) ? FragmentKind::place : FragmentKind::direction;
    case Part::reason:
    case Part::contrast:
      return FragmentKind::main;
    default:
      return std::nullopt;
  }
}

class FragmentSplitter {
 public:
  FragmentSplitter(std::vector<Fragment>& fragments, const Lexicon& lexicon)
      : fragments_(fragments), lexicon_(lexicon) {}

  void run(TokenView tokens) {
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      const Token& token = tokens[i];
      if (ends_fragment(token)) {
        close();
        is_leading_ |= token.is(";") || token.is(":");
        continue;
      }
      // Once a subordinate clause has begun, its prepositions belong to it.
      const auto kind = fragment_opened_at(tokens, i);
      const bool is_preposition = kind >= FragmentKind::place && kind <= FragmentKind::purpose;
      if (kind && !(is_preposition && fragment_.kind > FragmentKind::purpose)) {
        close();
        fragment_.kind = *kind;
      }
      // Without a comma, only its modal shows where the main clause begins.
      if (is_leading_ && fragment_.kind != FragmentKind::main &&
          token.plays(Part::must, Part::should, Part::never, Part::always))
        close();
      take(token);
    }
    close();
  }

 private:
  void take(const Token& token) {
    const bool follows_non = !tokens_.empty() && tokens_.back().lower == "non";
    if (token.kind != Token::Kind::punctuation) tokens_.push_back(token);
    if (token.lower == "but") is_negated_ = false;
    is_negated_ |= token.plays(Part::negation, Part::never, Part::no, Part::without);
    if (!token.is_content() || token.lower == "non") return;

    const Phrase phrase = make_phrase({.tokens = {token}}, lexicon_);
    if (phrase.terms.empty()) return;
    Word word{.text = token.text,
              .key = phrase.terms.back().key,
              .senses = phrase.implied,
              .verb = std::string(token.verb),
              .shape = phrase.terms.back().shape,
              .negated = is_negated_ != follows_non,
              .is_value = token.kind == Token::Kind::number || !token.options.empty()};
    word.senses.push_back(token.key);
    for (const Term& term : phrase.terms) word.senses.push_back(term.key);
    std::ranges::copy(lexicon_.broader(word.verb), std::back_inserter(word.senses));
    std::ranges::copy_if(token.facets, std::back_inserter(word.facets), [&](const Facet& facet) {
      return facet.stated && !lexicon_.choice_facets.contains(facet.name);
    });
    fragment_.words.push_back(std::move(word));
  }

  void close() {
    if (!fragment_.words.empty()) {
      is_leading_ &= fragment_.kind != FragmentKind::main;
      fragment_.leads = is_leading_;
      fragment_.text = text_of(tokens_);
      fragments_.push_back(fragment_);
    }
    fragment_ = {};
    tokens_.clear();
    is_negated_ = false;
  }

  std::vector<Fragment>& fragments_;
  const Lexicon& lexicon_;
  Fragment fragment_;
  Tokens tokens_;
  bool is_negated_ = false;
  bool is_leading_ = true;
};

}  // namespace

FragmentReader::FragmentReader(const Glossary& glossary) : lexicon_(std::make_unique<Lexicon>(glossary)) {}

FragmentReader::~FragmentReader() = default;

const std::vector<Fragment>& FragmentReader::fragments(std::string_view text) const {
  std::string key(text);
  if (const auto known = by_text_.find(key); known != by_text_.end()) return known->second;
  ++texts_read_;
  std::vector<Fragment> fragments;
  for (const auto sentence : split_sentences(text, *lexicon_)) {
    if (sentence.size() <= longest_sentence)
      FragmentSplitter(fragments, *lexicon_).run(tag(sentence, *lexicon_).tokens);
  }
  return by_text_.emplace(std::move(key), std::move(fragments)).first->second;
}

std::vector<Word> FragmentReader::words(std::string_view text) const {
  std::vector<Word> words;
  for (const Fragment& fragment : fragments(text)) std::ranges::copy(fragment.words, std::back_inserter(words));
  return words;
}

}  // namespace rcg::extract
