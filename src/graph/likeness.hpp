#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "rcg/graph/coverage.hpp"

namespace rcg::graph {

// Compares wordings with the paragraphs of one document. A word counts for less the more paragraphs have it.
class Likeness {
 public:
  struct Measure {
    std::size_t shared = 0;   // words that are not light
    double of_wording = 0;    // the share of it that the paragraph has, with its context
    double of_paragraph = 0;  // the share of the paragraph that it has
  };

  explicit Likeness(const std::vector<Paragraph>& paragraphs);

  // By paragraph, for those that share a word with it.
  std::map<std::size_t, Measure> to(const BagOfWords& wording) const;

 private:
  using Index = std::map<std::string, std::set<std::size_t>>;

  static std::set<std::size_t> having(const Index& index, const BagOfWords::Word& word);
  double weight_of(const BagOfWords::Word& word) const;

  std::size_t count_;
  std::vector<double> weights_;  // of each paragraph
  Index by_word_;
  Index by_context_;
};

}  // namespace rcg::graph
