#pragma once

#include <forward_list>
#include <span>
#include <string_view>
#include <vector>

#include "extract/arena.hpp"
#include "extract/lexicon.hpp"
#include "extract/token.hpp"

namespace rcg::extract {

// A word in lower case, and what the lexicon says of it by itself.
struct Word {
  std::string_view text;
  std::string_view stem;
  std::string_view singular;
  std::string_view key;
  PhraseMap<Lexicon::Written>::Start written;
  PhraseMap<Lexicon::Verb>::Start verb;
  PhraseMap<Lexicon::Noun>::Start noun;
  PhraseMap<std::span<const FacetCue>>::Start facets;
  Token::Form form = Token::Form::base;
  CommandReader::Program program = CommandReader::Program::no;

  Part part() const { return written.value == nullptr ? Part::none : written.value->part; }
  bool is_base_verb() const { return verb.value != nullptr && verb.value->base == text; }
  bool is_known() const {
    return written.value != nullptr || facets.value != nullptr || noun.value != nullptr || verb.value != nullptr ||
           program != CommandReader::Program::no;
  }
};

// The words of one text, each looked up once, and whatever else its tokens view. It is all that reading changes, so
// threads share a lexicon and each has a pool.
class WordPool {
 public:
  explicit WordPool(const Lexicon& shared) : lexicon(shared) {}

  const Word& word(std::string_view lower);
  // A token for a word as the scanner finds it. It views `text`.
  Token token(std::string_view text, std::string_view lower);
  std::span<const Command> commands(std::string_view line);
  // No token made before may be used afterwards.
  void clear();

  const Lexicon& lexicon;
  Arena arena;

 private:
  vocabulary::WordMap<const Word*> words_{64};
  std::forward_list<std::vector<Command>> commands_;
};

}  // namespace rcg::extract
