#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "rcg/config/policy.hpp"
#include "rcg/model/candidate.hpp"
#include "rcg/model/file_set.hpp"
#include "rcg/policy/assessment.hpp"
#include "rcg/review/keys.hpp"

// What recorded verdicts say of the rules as they are now.
namespace rcg::review {

// What has become of a side since its verdict, from the least to the most.
enum class Wear {
  none,
  restated,  // a typo, punctuation or emphasis
  moved,     // to another heading or lead-in
  reworded,
  altered,  // in a value, a name or a negation, which may be the fix
};

// A verdict whose sides the corpus still has.
struct Standing {
  const config::Verdict* verdict = nullptr;
  std::vector<std::size_t> a;
  std::vector<std::size_t> b;
  Wear wear = Wear::none;

  bool is_sure() const { return verdict->is_sure && wear != Wear::altered; }
  // Whether each of the two is wholly on one of its sides.
  bool joins(const Side& one, const Side& other) const;
  // Whether the finding sets one of its statements against one of the other side.
  bool is_among(const Finding& finding) const;
};

// They point into `reviews`. A reworded verdict is left out once its new words have been read, since that reader either
// renewed it or let it go.
std::vector<Standing> standing_verdicts(const Corpus& corpus, const config::Reviews& reviews, const Glossary& glossary);

// The conflicts among them, for the judge.
std::vector<Candidate> candidates_of(const std::vector<Standing>& standing);
// Whether a `compatible` covers the two.
bool clears(const std::vector<Standing>& standing, const Side& a, const Side& b);
// Of all that they contribute to an analysis.
std::string fingerprint(const std::vector<Standing>& standing);

// Those whose line of evidence `files` still has. `root` is their folder in the repository.
std::vector<Diagnostic> stale_facts(const Corpus& corpus, const std::vector<Standing>& standing, FileSet& files,
                                    const std::string& root);

// How a verdict names a statement.
config::Wording wording_of(const KeyedCorpus& keyed, std::size_t statement, const std::string& quote = "");

// The faults that only `later` records, to be looked for in an earlier state of the rules.
config::Reviews borrowed_from(const policy::Assessment& later, const config::Reviews& own);

}  // namespace rcg::review
