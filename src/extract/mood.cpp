#include "extract/mood.hpp"

#include <utility>

#include "rcg/vocabulary/word_lists.hpp"

namespace rcg::extract {

void Mood::negate() {
  negative = !negative;
  marked = true;
}

bool Mood::take(const Token& token) {
  const auto set = [&](Strength to) {
    // "Should always" is firm, and "should never" too; "may not" is a ban.
    if (strength == Strength::unmarked || to == Strength::must || strength == Strength::may) strength = to;
    marked = true;
  };
  // "Will not need to", "never have to", "not always"
  if (negative && vocabulary::is_listed(token.lower, "necessity")) {
    waived = true;
    strength = Strength::should;
    return true;
  }
  switch (token.part) {
    case Part::negation:
    case Part::no:
      if (strength != Strength::should) set(Strength::must);
      negate();
      break;
    case Part::never:
    case Part::forbid:
    case Part::banned:
      set(Strength::must);
      universal |= token.part == Part::never;
      negate();
      break;
    case Part::avoid:
      waived |= token.lower.find("need") != std::string::npos || token.lower.ends_with("have to");
      strength = Strength::should;
      negate();
      break;
    case Part::always:
      universal = true;
      [[fallthrough]];
    case Part::must:
      set(Strength::must);
      break;
    case Part::required:
      waived |= negative;
      negative ? void(strength = Strength::should) : set(Strength::must);
      break;
    case Part::should:
    case Part::prefer:
    case Part::preferred:
      set(Strength::should);
      break;
    case Part::optional:
      // "Not optional" is a duty.
      set(std::exchange(negative, false) ? Strength::must : Strength::may);
      break;
    case Part::may:
    case Part::permitted:
      if (!negative) set(Strength::may);
      break;
    case Part::only:
      exclusive = true;
      break;
    case Part::hedge:
      hedged = true;
      break;
    case Part::good:
      marked = true;
      break;
    case Part::past:
      past = true;
      break;
    default:
      return false;
  }
  return true;
}

Modality Mood::modality() const {
  const bool soft = strength == Strength::should || hedged;
  if (negative) return soft ? Modality::should_not : Modality::must_not;
  if (strength == Strength::may) return Modality::may;
  return soft ? Modality::should : Modality::must;
}

}  // namespace rcg::extract
