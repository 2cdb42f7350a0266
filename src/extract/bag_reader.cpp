#include "rcg/extract/bag_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "extract/sentences.hpp"
#include "extract/tagger.hpp"
#include "extract/word_pool.hpp"

namespace rcg::extract {
namespace {

// "When it is no longer needed, shred it" bans nothing.
void add_stance(TokenView tokens, BagOfWords& bag) {
  bool subordinate = false;
  for (const Token& token : tokens) {
    subordinate = token.plays(Part::when, Part::condition, Part::relative, Part::reason) ||
                  (subordinate && !token.is(",") && !token.plays(Part::must, Part::should));
    const bool bans = token.plays(Part::never, Part::avoid, Part::forbid, Part::banned);
    bag.negative |= !subordinate && (bans || token.plays(Part::negation, Part::no));
    bag.demands |= bans || token.plays(Part::must, Part::always, Part::should, Part::required);
    bag.qualified |= token.plays(Part::without, Part::unless, Part::until, Part::before, Part::only, Part::over,
                                 Part::at_most, Part::at_least);
  }
}

void add_words(TokenView tokens, BagOfWords& bag) {
  const auto add_once = [&](BagOfWords::Word word) {
    const auto is_same = [&](const BagOfWords::Word& known) {
      return known.key == word.key || (!word.verb.empty() && known.verb == word.verb);
    };
    if (!word.key.empty() && std::ranges::none_of(bag.words, is_same)) bag.words.push_back(std::move(word));
  };
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    if (is_number(token)) {
      bag.figures.push_back(token.number * at(tokens, i + 1).unit->factor);
      add_once({fmt::to_string(bag.figures.back())});
    } else if (token.is_content() || token.plays(Part::approval, Part::ask)) {
      // So "7 days" and "one week" are the same word.
      const bool is_in_figure = i > 0 && tokens[i - 1].kind == Token::Kind::number && !token.unit->name.empty();
      if (!is_in_figure) add_once({std::string(token.key), std::string(token.verb), token.shape == Term::Shape::light});
    }
    add_words(token.aside, bag);
  }
}

}  // namespace

BagReader::BagReader(const Glossary& glossary) : lexicon_(Lexicon::with(glossary)) {}

BagOfWords BagReader::read(std::string_view text) const {
  BagOfWords bag;
  WordPool pool(*lexicon_);
  for (const std::string_view sentence : split_sentences(text, *lexicon_)) {
    if (sentence.size() > longest_sentence) continue;
    const Tokens tokens = tag(sentence, pool).tokens;
    add_stance(tokens, bag);
    add_words(tokens, bag);
  }
  return bag;
}

}  // namespace rcg::extract
