#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "extract/command_reader.hpp"
#include "extract/phrase_map.hpp"
#include "extract/stemmer.hpp"
#include "extract/token.hpp"
#include "extract/translator.hpp"
#include "rcg/model/glossary.hpp"

namespace rcg::extract {

using KeySet = std::set<std::string, std::less<>>;

struct Measure {
  std::string name;
  std::string_view unit;
  KeySet cues;
  KeySet implied;           // words that add nothing once the measure is known
  Part bound = Part::none;  // what a bare number means
  double least = 0;         // a smaller number is something else
  bool is_general = true;   // its name says what is measured
};

std::string singular(std::string_view word);

// The vocabulary under data/ and a project's glossary, arranged for look-up.
class Lexicon {
 public:
  // What a phrase means as written.
  struct Written {
    Part part = Part::none;
    Unit unit;
    double number = 0;
    std::vector<Option> options;
  };
  struct Verb {
    std::string_view family;
    std::string_view listed;
    std::string_view base;  // its first word as listed
    bool nounlike = false;
    std::string_view opposite;
  };
  struct Noun {
    std::string key;  // empty if the word stands for itself
    Term::Shape shape = Term::Shape::word;
    bool light_as_head = false;
  };
  struct FacetCue {
    Facet facet;
    Needs needs = Needs::nothing;
  };
  enum class Signal { faults, bans, shelved };

  explicit Lexicon(const Glossary& glossary);

  const std::string& stem(const std::string& word) const;
  // The key of a word or phrase read as a noun.
  std::string key(std::string_view phrase) const;
  // What to call a tool or a practice. Its key will not do, which may be a stem.
  std::string label_of_name(const Token& name) const;
  // Whether the word is a verb in its base form.
  bool is_base_verb(const std::string& word) const;
  bool is_known(const std::string& word) const;
  Token::Form form_of(const std::string& word, std::string_view base = {}) const;
  // Whether a word with a verb's stem is a form of that verb, as "deploys" is and "deployment" is not.
  bool inflects(const std::string& word, const Verb& verb) const;
  const std::vector<std::string>& broader(const std::string& key) const;

  PhraseMap<Written> written;
  PhraseMap<Verb> verbs;  // by stems
  PhraseMap<Noun> nouns;  // by singulars
  PhraseMap<std::vector<FacetCue>> facets;
  PhraseMap<Signal> signals;
  std::vector<Measure> measures;
  KeySet general, aspects, other_actors, conventional, routine, risky, acts, rejecting, measuring, remedies;
  KeySet parts, kinds;  // names of facets
  CommandReader commands;
  Translator translator;

 private:
  std::string stems_of(std::string_view phrase) const;
  KeySet keys_of(const std::vector<std::string_view>& words) const;
  void add_option(const Decision& decision, std::string_view name, std::string_view spelling);
  void load_grammar();
  void load_verbs();
  void load_nouns();
  void load_facets();
  void load_choices();
  void load_quantities();
  void load_glossary(const Glossary& glossary);

  Stemmer stemmer_{"english"};
  mutable std::unordered_map<std::string, std::string> stems_;
  KeySet irregular_;
  std::map<std::string, std::vector<std::string>> broader_;
  std::deque<Decision> decisions_;
};

}  // namespace rcg::extract
