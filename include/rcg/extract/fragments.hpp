#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "rcg/model/clause.hpp"
#include "rcg/model/glossary.hpp"

namespace rcg::extract {

class Lexicon;

struct Word {
  std::string text;
  std::string key;
  std::vector<std::string> senses;  // its key, and the keys of what it is an instance of
  std::string verb;                 // its family, if it can be a verb
  Term::Shape shape = Term::Shape::word;
  bool negated = false;
  bool is_value = false;  // a number, or an option of a known decision
  std::vector<Facet> facets;
};

// A stretch of a sentence, from one opening word or comma to the next.
struct Fragment {
  enum class Kind {
    main,
    place,      // "in tests"
    direction,  // "to production", "from the cache"
    purpose,    // "for releases"
    activity,   // "when releasing", "if you add a route", "during a release"
    state,      // "if the build fails"
    sequence,   // "before merging"
    exception,  // "unless asked"
  };

  Kind kind = Kind::main;
  bool leads = false;  // it stands before the main clause, and so governs all of it
  std::string text;
  std::vector<Word> words;  // without the function words
};

// Reads any text, rule or not, in the vocabulary that rules are read in, and remembers it. One per thread.
class FragmentReader {
 public:
  explicit FragmentReader(const Glossary& glossary = {});
  FragmentReader(const FragmentReader&) = delete;
  FragmentReader& operator=(const FragmentReader&) = delete;
  ~FragmentReader();

  const std::vector<Fragment>& fragments(std::string_view text) const;
  std::vector<Word> words(std::string_view text) const;
  std::size_t texts_read() const { return texts_read_; }

 private:
  std::unique_ptr<Lexicon> lexicon_;
  mutable std::unordered_map<std::string, std::vector<Fragment>> by_text_;
  mutable std::size_t texts_read_ = 0;
};

}  // namespace rcg::extract
