#include "rcg/extract/wording_reader.hpp"

#include <set>

#include "extract/lexicon.hpp"
#include "extract/sentences.hpp"
#include "extract/tagger.hpp"

namespace rcg::extract {
namespace {

void add_to_wording(TokenView tokens, Wording& wording, std::set<std::string>& keys) {
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    const bool bans = token.plays(Part::never, Part::avoid, Part::forbid, Part::banned);
    wording.negative |= bans || token.plays(Part::negation, Part::no);
    wording.demands |= bans || token.plays(Part::must, Part::always, Part::should, Part::required);
    wording.qualified |= token.plays(Part::without, Part::unless, Part::until, Part::before, Part::only, Part::over,
                                     Part::at_most, Part::at_least);
    if (token.kind == Token::Kind::number) wording.figures.push_back(token.number * at(tokens, i + 1).unit.factor);
    const bool says_something = token.is_content() || token.plays(Part::approval, Part::ask);
    if (says_something && token.kind != Token::Kind::number && !token.key.empty() && keys.insert(token.key).second) {
      wording.words.push_back({token.key, std::string(token.verb), token.shape == Term::Shape::light});
    }
    add_to_wording(token.aside, wording, keys);
  }
}

}  // namespace

WordingReader::WordingReader(const Glossary& glossary) : lexicon_(std::make_unique<Lexicon>(glossary)) {}

WordingReader::~WordingReader() = default;

Wording WordingReader::read(std::string_view text) const {
  Wording wording;
  std::set<std::string> keys;
  for (const std::string_view sentence : split_sentences(text, *lexicon_)) {
    if (sentence.size() <= longest_sentence) add_to_wording(tag(sentence, *lexicon_).tokens, wording, keys);
  }
  return wording;
}

}  // namespace rcg::extract
