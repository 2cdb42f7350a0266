#pragma once

#include <cstddef>
#include <string>
#include <unordered_map>
#include <vector>

#include "rcg/config/reviews.hpp"

namespace rcg::review {

// What each reading had before it, with the references between readings followed.
class Sights {
 public:
  explicit Sights(const std::vector<config::Reading>& readings);

  // Every key that the readings name has a number, from 0. Any other gets `keys().size()`, which nobody saw.
  const std::vector<std::string>& keys() const { return keys_; }
  std::size_t number_of(const std::string& key) const;
  bool saw(std::size_t reading, std::size_t number) const { return seen_[reading][number]; }

 private:
  std::vector<std::string> keys_;
  std::unordered_map<std::string, std::size_t> numbers_;
  std::vector<std::vector<bool>> seen_;
};

}  // namespace rcg::review
