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
  KeySet implied;  // words that add nothing once the measure is known
  Part bound = Part::none;
  bool general = true;
};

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
  // What a phrase means in any inflection.
  struct Stemmed {
    std::string_view verb;
    std::string_view base;  // the verb's first word as listed
    std::string noun;
    bool nounlike = false;
    Term::Shape shape = Term::Shape::word;
  };
  struct FacetCue {
    Facet facet;
    Needs needs = Needs::nothing;
  };
  enum class Signal { bans, faults, samples };

  explicit Lexicon(const Glossary& glossary);

  const std::string& stem(const std::string& word) const;
  // The key of a word or phrase read as a noun.
  std::string key(std::string_view phrase) const;
  bool is_irregular(std::string_view word) const { return irregular_.contains(word); }
  const std::vector<std::string>& broader(const std::string& key) const;

  PhraseMap<Written> written;
  PhraseMap<Stemmed> stemmed;
  PhraseMap<std::vector<FacetCue>> facets;
  PhraseMap<Signal> signals;
  std::vector<Measure> measures;
  KeySet general, conventional, risky, measuring, remedies, choice_facets;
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
