#pragma once

#include <deque>
#include <map>
#include <string_view>

#include "extract/arena.hpp"
#include "extract/lazy.hpp"
#include "extract/phrase_map.hpp"
#include "extract/token.hpp"

namespace rcg::extract {

class WordPool;

// Replaces the words of another language with the English ones of the same sense, so that one grammar serves all.
class Translator {
 public:
  struct Result {
    Tokens tokens;
    bool translated = false;
    bool verb_last = false;
    bool unsupported = false;  // the text is in a language without a vocabulary
  };

  Translator();

  // Makes a glossary's phrase known in scripts that are not split at spaces. It views both.
  void add_term(std::string_view phrase, std::string_view english) { terms_[phrase] = english; }
  Result translate(Tokens tokens, WordPool& pool) const;

 private:
  struct Sense {
    std::string_view english;
    bool postposed = false;
  };
  struct Dictionary {
    Arena spellings;
    PhraseMap<Sense> words;
    PhraseMap<Sense> stems;
  };
  struct Language {
    std::string_view table;
    std::string_view script;   // empty for Latin
    std::string_view stemmer;  // may be empty
    bool verb_last = false;
    Lazy<Dictionary> dictionary;
  };

  const Language* identify(TokenView tokens, bool& unsupported) const;
  const Language* most_marked(TokenView tokens, std::size_t english) const;
  const Dictionary& dictionary_of(const Language& language) const;
  Tokens translate_spaced(const Language& language, TokenView tokens, WordPool& pool) const;
  Tokens translate_unspaced(const Language& language, TokenView tokens, WordPool& pool) const;
  static void emit(const Sense& sense, std::string_view original, WordPool& pool, Tokens& out);

  std::deque<Language> languages_;
  PhraseMap<std::uint64_t> markers_{250};  // one bit for each language that the word marks
  std::map<std::string_view, std::string_view> terms_;
};

}  // namespace rcg::extract
