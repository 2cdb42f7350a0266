#pragma once

#include <string_view>
#include <unordered_map>
#include <vector>

#include "rcg/model/snapshot.hpp"

namespace rcg::related {

// Ranks statements by the words that they share with another, as BM25 does, with their headings' words at a discount.
class WordIndex {
 public:
  struct Hit {
    std::size_t statement = 0;
    double closeness = 0;  // 1: it has all of the other's words, and is of usual length
    std::size_t shared = 0;
  };

  // `corpus` must outlive this object.
  explicit WordIndex(const Corpus& corpus);

  // The closest first.
  std::vector<Hit> near(const Statement& statement) const;

 private:
  struct Postings {
    std::vector<std::size_t> in_text;
    std::vector<std::size_t> in_heading;
  };

  const Corpus& corpus_;
  std::unordered_map<std::string_view, Postings> by_key_;
  double count_ = 0;
  double mean_length_ = 0;
};

}  // namespace rcg::related
