#include <algorithm>

#include "glob/pattern.hpp"
#include "rcg/glob/glob.hpp"

namespace rcg::glob {
namespace {

// A star of `outer` takes any run of `inner`; anything else must cover one element that is no star. Only the latest
// star is ever retried, which keeps the work within the product of the lengths.
template <class Element, class Covers>
bool sequence_covers(const std::vector<Element>& outer, const std::vector<Element>& inner, Covers element_covers) {
  std::size_t o = 0;
  std::size_t after_star = 0;
  std::size_t taken = 0;
  for (std::size_t i = 0; i < inner.size();) {
    if (o < outer.size() && outer[o].star) {
      after_star = ++o;
      taken = i;
    } else if (o < outer.size() && !inner[i].star && element_covers(outer[o], inner[i])) {
      ++o;
      ++i;
    } else if (after_star > 0) {
      o = after_star;
      i = ++taken;
    } else {
      return false;
    }
  }
  while (o < outer.size() && outer[o].star) ++o;
  return o == outer.size();
}

bool atom_covers(const Atom& outer, const Atom& inner) {
  return std::ranges::all_of(inner.ranges, [&](CharRange part) {
    return std::ranges::any_of(outer.ranges,
                               [&](CharRange whole) { return whole.first <= part.first && part.last <= whole.last; });
  });
}

}  // namespace

bool segment_covers(const Segment& outer, const Segment& inner) {
  return sequence_covers(outer.atoms, inner.atoms, atom_covers);
}

bool pattern_covers(const Pattern& outer, const Pattern& inner) {
  return sequence_covers(outer, inner, segment_covers);
}

bool matches(std::string_view pattern, std::string_view path) {
  if (path.empty()) return false;
  return pattern == "**" || pattern_covers(parse_pattern(pattern), literal_pattern(path));
}

bool covers(const std::vector<std::string>& outer, const std::vector<std::string>& inner) {
  std::vector<Pattern> wide;
  for (const auto& text : outer) {
    if (text == "**") return true;
    wide.push_back(parse_pattern(text));
  }
  return std::ranges::all_of(inner, [&](const std::string& text) {
    const auto narrow = parse_pattern(text);
    return std::ranges::any_of(wide, [&](const Pattern& pattern) { return pattern_covers(pattern, narrow); });
  });
}

}  // namespace rcg::glob
