#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "extract/phrase_map.hpp"
#include "extract/stemmer.hpp"
#include "extract/token.hpp"
#include "rcg/vocabulary/tables.hpp"

namespace rcg::extract {

class Lexicon;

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

  // Makes a glossary's phrase known in scripts that are not split at spaces.
  void add_term(const std::string& phrase, const std::string& english) { terms_[phrase] = english; }
  Result translate(Tokens tokens, const Lexicon& lexicon) const;

 private:
  struct Word {
    std::string_view english;
    bool postposed = false;
  };
  struct Language {
    vocabulary::Table table;
    std::string_view script;
    std::set<std::string_view> markers;
    // Filled on first use: most corpora never need them.
    bool loaded = false;
    PhraseMap<Word> words;
    PhraseMap<Word> stems;
    std::optional<Stemmer> stemmer;
  };

  Language* identify(TokenView tokens, const Lexicon& lexicon, bool& unsupported) const;
  void load(Language& language) const;
  static void translate_spaced(const Language& language, TokenView tokens, Tokens& out);
  static void translate_unspaced(const Language& language, TokenView tokens, Tokens& out);
  static void emit(const Word& word, const std::string& original, Tokens& out);

  mutable std::vector<Language> languages_;
  std::map<std::string, std::string> terms_;
};

}  // namespace rcg::extract
