#pragma once

#include <string>
#include <vector>

namespace rcg {

// A text without its grammar, to compare with another.
struct BagOfWords {
  struct Word {
    std::string key;     // shared by inflections, synonyms and a glossary's aliases
    std::string verb;    // its family, if it can be a verb
    bool light = false;  // it says little: "use", "existing"
  };

  std::vector<Word> words;      // those with content, each once
  std::vector<double> figures;  // in their base unit: seconds, bytes
  bool demands = false;         // it has a word such as "must" or "never"
  bool negative = false;
  bool qualified = false;  // it has a word such as "unless" or "over", which can undo a negation
};

}  // namespace rcg
