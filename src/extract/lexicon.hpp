#pragma once

#include <deque>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "extract/arena.hpp"
#include "extract/command_reader.hpp"
#include "extract/lazy.hpp"
#include "extract/phrase_map.hpp"
#include "extract/token.hpp"
#include "extract/translator.hpp"
#include "rcg/model/glossary.hpp"
#include "rcg/vocabulary/word_map.hpp"

namespace rcg::extract {

using SortedKeys = std::vector<std::string>;

struct Decision {
  std::string_view name;
  std::span<const std::string_view> cue_words;
  Choice::Rivalry rivalry = Choice::Rivalry::sole;
  std::string_view language;
  bool is_style = false;
  std::string_view per;
  Lazy<SortedKeys> cues;  // for `Lexicon::cues_of`
};

struct Measure {
  std::string_view name;
  std::string_view unit;
  SortedKeys cues;
  SortedKeys implied;       // words that add nothing once the measure is known
  Part bound = Part::none;  // what a bare number means
  double least = 0;         // a smaller number is something else
  bool is_general = true;   // its name says what is measured
};

// The vocabulary under data/ and a project's glossary, arranged for look-up. Threads share it.
class Lexicon {
 public:
  // What a phrase means as written.
  struct Written {
    Part part = Part::none;
    int number = 0;
    const Unit* unit = &no_unit;
    std::span<const Option> options;
  };
  struct Verb {
    std::string_view family;
    std::string_view listed;
    std::string_view base;  // its first word as listed
    bool nounlike = false;
    std::string_view opposite;
  };
  struct Noun {
    std::string_view key;  // empty if the word stands for itself
    Term::Shape shape = Term::Shape::word;
    bool light_as_head = false;
  };
  enum class Signal { faults, bans, shelved };

  // All who have no glossary get the same one.
  static std::shared_ptr<const Lexicon> with(const Glossary& glossary);
  explicit Lexicon(const Glossary& glossary);

  // These view the word, the lexicon or the arena.
  std::string_view stem(std::string_view word, Arena& arena) const;
  // The key of a word or phrase read as a noun.
  std::string_view key(std::string_view phrase, Arena& arena) const;
  // The same, given the phrase with each word in the singular, and with each stemmed.
  std::string_view key(std::string_view phrase, std::string_view singulars, std::string_view stems, Arena& arena) const;

  std::string key(std::string_view phrase) const;
  // The verb that has the word's stem, or null.
  const Verb* verb_like(std::string_view word) const;
  // What to call a tool or a practice. Its key will not do, which may be a stem.
  std::string_view label_of_name(const Token& name) const;
  Token::Form form_of(std::string_view word, std::string_view base = {}) const;
  // Whether a word with a verb's stem is a form of that verb, as "deploys" is and "deployment" is not.
  bool inflects(std::string_view word, const Verb& verb) const;
  std::span<const std::string_view> broader(std::string_view key) const;
  std::span<const std::string_view> tags_of(std::string_view key) const;
  const SortedKeys& cues_of(const Decision& decision) const;
  const std::vector<Measure>& measures() const;

  // Each has room for all of data/, so that it is not moved while it is filled.
  PhraseMap<Written> written{4000};
  PhraseMap<Verb> verbs{1000};  // by stems
  PhraseMap<Noun> nouns{1000};  // by singulars
  PhraseMap<std::span<const FacetCue>> facets{1000};
  PhraseMap<Signal> signals{250};
  vocabulary::WordSet general, aspects, other_actors, routine, measuring;  // keys
  vocabulary::WordSet conventional, risky, acts, rejecting, remedies;      // families of verbs
  vocabulary::WordSet parts, kinds;                                        // names of facets
  CommandReader commands;
  Translator translator;

 private:
  std::string_view stems_of(std::string_view phrase, Arena& arena) const;
  vocabulary::WordSet keys_of(const std::vector<std::string_view>& words);
  SortedKeys sorted_keys_of(std::span<const std::string_view> words) const;
  Noun& noun_for(std::string_view phrase);
  Verb& verb_for(std::string_view phrase, std::string_view family);
  void add_option(const Decision& decision, std::string_view name, std::string_view spelling);
  void load_grammar();
  void load_verbs();
  void load_nouns();
  void load_facets();
  void load_choices();
  void load_quantities();
  void load_glossary(const Glossary& glossary);

  Arena arena_;
  vocabulary::WordMap<std::string_view> irregular_{120};  // the stem of each
  vocabulary::WordMap<std::span<const std::string_view>> broader_{120}, tags_{120};
  std::deque<Decision> decisions_;
  Lazy<std::vector<Measure>> measures_;
};

}  // namespace rcg::extract
