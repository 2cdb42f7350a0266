#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "rcg/graph/graph.hpp"

namespace rcg::graph {

// Finds rules by what a person or another program calls them. The answers are indices into the corpus's rules.
class Finder {
 public:
  Finder(const Corpus& corpus, const Graph& graph);

  // A catalogue id, in any letter case unless one has it exactly; or else four or more digits of a rule's own id.
  std::vector<std::size_t> by_id(std::string_view id) const;
  // FILE, FILE:LINE or FILE:FIRST-LAST
  std::vector<std::size_t> by_place(std::string_view place) const;
  // Null unless it is the path of a rule file, or of a symlink to one.
  const RuleFile* file(std::string_view path) const;

 private:
  const Corpus& corpus_;
  std::multimap<std::string, std::size_t> by_folded_name_;
  std::multimap<std::string, std::size_t, std::less<>> by_hash_;
  std::map<std::string_view, std::vector<std::size_t>> by_file_;
};

// The vertices that `rules` belong to, each once and in order.
std::vector<std::size_t> vertices_of(const Graph& graph, const std::vector<std::size_t>& rules);

}  // namespace rcg::graph
