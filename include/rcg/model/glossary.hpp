#pragma once

#include <string>
#include <vector>

namespace rcg {

// A project's own words.
struct Glossary {
  struct Term {
    std::string label;
    std::vector<std::string> aliases;
  };
  // Options of which only one can be taken.
  struct Choice {
    std::string name;
    std::vector<std::string> options;
  };

  std::vector<Term> terms;
  std::vector<Choice> choices;
};

}  // namespace rcg
