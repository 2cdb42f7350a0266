#include "rcg/facts/likeness.hpp"

#include <algorithm>
#include <iterator>
#include <vector>

#include "rcg/support/text.hpp"

namespace rcg::facts {

double likeness_of(std::string_view text, std::string_view other) {
  const auto lines_of = [](std::string_view whole) {
    std::vector<std::string_view> lines;
    for (const std::string_view line : split(whole, '\n')) {
      if (std::ranges::any_of(line, is_alnum)) lines.push_back(trim(line));
    }
    std::ranges::sort(lines);
    return lines;
  };
  const std::vector<std::string_view> ours = lines_of(text);
  const std::vector<std::string_view> theirs = lines_of(other);
  std::vector<std::string_view> shared;
  std::ranges::set_intersection(ours, theirs, std::back_inserter(shared));
  return static_cast<double>(shared.size()) /
         static_cast<double>(std::max({ours.size(), theirs.size(), std::size_t{1}}));
}

}  // namespace rcg::facts
