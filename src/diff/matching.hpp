#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <vector>

#include "rcg/model/snapshot.hpp"

namespace rcg::diff {

// A rule of the base and its continuation in the head.
struct Link {
  enum class Kind { whole, split, joined };

  std::size_t base = 0;
  std::size_t head = 0;
  Kind kind = Kind::whole;
};

// One of the two corpora while they are being matched.
struct Version {
  const Corpus& corpus;
  // For each rule, a name for its file that is the same in both versions, also when the file was renamed.
  std::vector<std::string_view> homes;
  std::vector<bool> linked;
};

// Every step treats the two versions alike and breaks ties by content, which is what makes a diff mirror.
struct Matching {
  std::array<Version, 2> versions;  // base, head
  std::vector<Link> links;
  std::size_t comparisons = 0;

  void add(const Link& link) {
    versions[0].linked[link.base] = true;
    versions[1].linked[link.head] = true;
    links.push_back(link);
  }
};

// Links the rules that kept their id, preferring those that also kept their place.
Matching match_identical(const Corpus& base, const Corpus& head);

// Links what is left by its wording: split and joined sentences, then reworded ones.
void match_reworded(Matching& matching);

}  // namespace rcg::diff
