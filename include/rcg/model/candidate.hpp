#pragma once

#include <string>

#include "rcg/model/claim.hpp"
#include "rcg/model/finding.hpp"

namespace rcg {

// A check's or a model's report that two statements want different outcomes. Whether they can apply together, and
// whether something ranks them, is for the judge.
struct Candidate {
  enum class Evidence {
    partial,      // they may be about different things
    satisfiable,  // they differ, but both can be met, so it never blocks
    plain,        // they differ, but one is hedged or only shown
    outright,     // they cannot both be followed
  };
  // What it takes for the two to be about one case.
  enum class Overlap {
    same_case,      // two values: a narrower case may have its own
    a_covers_b,     // a ban: it reaches into every narrower case
    either_covers,  // one answer for the whole project
    settled,        // what proposed it has seen the words around both
  };

  Side a;
  Side b;
  const Claim* claim_a = nullptr;  // null: the statement as a whole
  const Claim* claim_b = nullptr;
  FindingType type = FindingType::direct_contradiction;
  Evidence evidence = Evidence::plain;
  Overlap overlap = Overlap::same_case;
  bool is_in_words = false;  // its thing is no tool, command or identifier, so a heading on any topic may confine it
  std::string reason;
  // Candidates of one check with the same non-empty topic are one disagreement, with all their `a` on one side.
  std::string topic;
  std::string check;
  std::string model;      // PROVIDER:MODEL, if one proposed it
  double confidence = 0;  // the model's
  bool is_due = false;    // a side has changed since a reader saw it

  bool is_from_reader() const { return check == "review"; }
};

// A model has read both statements with their headings.
inline Candidate model_candidate(std::size_t a, std::size_t b, std::string model, double confidence,
                                 std::string reason) {
  return {.a = {a},
          .b = {b},
          .type = FindingType::implicit_contradiction,
          .evidence = Candidate::Evidence::outright,
          .overlap = Candidate::Overlap::settled,
          .reason = std::move(reason),
          .check = "semantic",
          .model = std::move(model),
          .confidence = confidence};
}

// A reader has had both statements' files before it.
inline Candidate reader_candidate(std::size_t a, std::size_t b, std::string reader, bool is_sure, std::string reason) {
  Candidate candidate = model_candidate(a, b, std::move(reader), 0, std::move(reason));
  candidate.evidence = is_sure ? Candidate::Evidence::outright : Candidate::Evidence::plain;
  candidate.check = "review";
  return candidate;
}

}  // namespace rcg
