#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <vector>

#include "rcg/support/phrases.hpp"

namespace rcg::mentions {

// Each is a row of data/mentions.txt, which says what it means.
enum class Cue : std::uint8_t {
  gone,
  negation,
  touching,
  example,
  condition,
  making,
  unsure,
  to_come,
  vague,
  other_project,
  dismissing_context,
  illustrating_context,
  loosening_context,
  making_context,
  original_before,
  original_after,
  copy_before,
  copy_after,
  of_a_release,
  of_a_feature,
  page,
  minimum,
  unit,
  setting,
};

// The words of a text that bear on what it names: in any case, but not inside a longer word or a path.
class Cues {
 public:
  explicit Cues(std::string_view text);

  // Whether `test(start, end)` holds for one of them. It is asked in their order.
  template <class Test>
  bool any(Cue cue, Test test) const {
    return has(cue) && std::ranges::any_of(found_, [&](const Phrases::Found& found) {
             return static_cast<Cue>(found.tag) == cue && test(found.start, found.end);
           });
  }

  bool has(Cue cue) const { return (present_ >> static_cast<unsigned>(cue) & 1U) != 0; }
  bool has_between(Cue cue, std::size_t first, std::size_t last) const {
    return any(cue, [&](std::size_t start, std::size_t end) { return first <= start && end <= last; });
  }
  // With nothing but up to `gap` signs and spaces between it and `at`.
  bool has_just_before(Cue cue, std::size_t at, std::size_t gap) const;
  bool has_just_after(Cue cue, std::size_t at, std::size_t gap) const;

 private:
  std::string_view text_;
  std::vector<Phrases::Found> found_;
  std::uint32_t present_ = 0;
};

}  // namespace rcg::mentions
