#include "review/sights.hpp"

#include <algorithm>
#include <string_view>

namespace rcg::review {

Sights::Sights(const std::vector<config::Reading>& readings) : seen_(readings.size()) {
  std::unordered_map<std::string_view, std::size_t> by_path;
  for (std::size_t i = 0; i < readings.size(); ++i) {
    if (!readings[i].path.empty()) by_path.emplace(readings[i].path, i);
    for (const auto* keys : {&readings[i].asked, &readings[i].with}) {
      for (const std::string& key : *keys) {
        if (numbers_.try_emplace(key, keys_.size()).second) keys_.push_back(key);
      }
    }
  }
  // A reference that leads nowhere, or in a circle, adds nothing.
  for (std::size_t i = 0; i < readings.size(); ++i) {
    std::vector<std::size_t> chain;
    std::vector<bool> seen(keys_.size() + 1);
    std::size_t next = i;
    while (next < readings.size() && seen_[next].empty()) {
      seen_[next] = seen;
      chain.push_back(next);
      const auto like = by_path.find(readings[next].like);
      next = like == by_path.end() ? readings.size() : like->second;
    }
    if (next < readings.size()) seen = seen_[next];
    std::ranges::reverse(chain);
    for (const std::size_t link : chain) {
      const config::Reading& reading = readings[link];
      for (const std::string& key : reading.without) seen[number_of(key)] = false;
      for (const auto* keys : {&reading.asked, &reading.with}) {
        for (const std::string& key : *keys) seen[number_of(key)] = true;
      }
      seen_[link] = seen;
    }
  }
}

std::size_t Sights::number_of(const std::string& key) const {
  const auto known = numbers_.find(key);
  return known == numbers_.end() ? keys_.size() : known->second;
}

}  // namespace rcg::review
