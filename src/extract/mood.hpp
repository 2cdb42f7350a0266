#pragma once

#include "extract/token.hpp"

namespace rcg::extract {

inline bool is_negative(const Token& token) {
  return token.plays(Part::negation, Part::never, Part::no, Part::avoid, Part::forbid);
}

inline bool is_modal(const Token& token) {
  return is_negative(token) || token.plays(Part::must, Part::always, Part::should, Part::prefer, Part::may);
}

inline bool is_predicate(const Token& token) {
  return token.plays(Part::banned, Part::unchanged, Part::required, Part::preferred, Part::permitted, Part::optional);
}

// How strongly a clause speaks, and in which direction.
struct Mood {
  enum class Strength { unmarked, may, should, must };

  Strength strength = Strength::unmarked;
  bool negative = false;
  bool marked = false;  // some word set the strength or the direction
  bool universal = false;
  bool exclusive = false;
  bool hedged = false;
  bool waived = false;  // "no need to": not a ban, only no duty
  bool past = false;

  // False if the token says nothing of mood.
  bool take(const Token& token);
  void negate();
  Modality modality() const;
};

}  // namespace rcg::extract
