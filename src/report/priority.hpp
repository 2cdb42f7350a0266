#pragma once

#include <compare>
#include <string_view>

#include "rcg/model/diagnostic.hpp"
#include "rcg/model/finding.hpp"

// The one order of every report for people.
namespace rcg::report {

// What a reader is asked to do. It follows the status that the matter causes: fail, warn or pass.
enum class Weight { blocks, worth_a_look, hint };

// The surest and most actionable first.
enum class Ground {
  correction,  // the repository proves what the line should say
  fact,        // of a file's form or loading, or of the comparison
  outright,    // two rules cannot both be followed
  stale,       // the repository disproves the line
  twin,        // a copy still says what the rule said
  finding,
  related,
  advice,
  limit,  // rcg could not read something that an agent can
};

// The lesser comes first.
struct Priority {
  Weight weight = Weight::hint;
  Ground ground = Ground::advice;
  double doubt = 0;

  auto operator<=>(const Priority&) const = default;
};

Priority priority_of(const Finding& finding);
Priority priority_of(const Diagnostic& diagnostic);

std::string_view label_of(Weight weight);

}  // namespace rcg::report
