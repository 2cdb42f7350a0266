#pragma once

#include <cstddef>
#include <map>
#include <string_view>
#include <vector>

#include "rcg/model/snapshot.hpp"

namespace rcg::graph {

// The rules of a corpus by the id of their catalogue entry.
class Names {
 public:
  explicit Names(const Corpus& corpus);

  // Those in `file` if it has any, or else those of every file.
  std::vector<std::size_t> resolve(std::string_view name, std::string_view file) const;
  const std::map<std::string_view, std::vector<std::size_t>>& all() const { return rules_; }

 private:
  const Corpus& corpus_;
  std::map<std::string_view, std::vector<std::size_t>> rules_;
};

}  // namespace rcg::graph
