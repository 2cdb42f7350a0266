#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "rcg/judge/precedence.hpp"
#include "rcg/judge/situation.hpp"
#include "rcg/model/candidate.hpp"
#include "rcg/model/snapshot.hpp"

// The only code that decides whether two statements can apply together, and whether something ranks them.
namespace rcg::judge {

struct Case;

struct Ruling {
  enum class Outcome {
    apart,       // they never apply together
    doubtful,    // they may be about different things or cases: a lead
    excepted,    // the first says that it is an exception
    overridden,  // the first outranks the second
    conflict,
  };

  Outcome outcome = Outcome::apart;
  std::string why;  // they are apart or doubtful
  Finding finding;  // its severity, weight, confidence and gate are for policy to set
  std::string topic;
  bool can_both_be_met = false;
  bool never_blocks = false;               // they meet only on a guess, or one was written to override the other
  const Phrase* open_condition = nullptr;  // they meet only if it holds
  Supersedes::Basis basis = Supersedes::Basis::declared;  // of an override
};

class Judge {
 public:
  // `corpus` must outlive this object.
  explicit Judge(const Corpus& corpus, Situation situation = {});

  Ruling rule_on(const Candidate& candidate);
  // The same for many, where one ruling can bear on another. Those that are apart are left out.
  std::vector<Ruling> rule_on_all(const std::vector<Candidate>& candidates);

  bool can_load_together(std::size_t a, std::size_t b) { return why_not_loaded_together(a, b).empty(); }
  // Whether a model's word that the two disagree could become a finding.
  bool can_conflict(std::size_t a, std::size_t b);

  // Why the two statements never apply together, whatever they say about the same thing; or "".
  std::string why_apart(std::size_t a, std::size_t b);

  // A limit by which the work shuts out each of the statement's claims, or null.
  const Phrase* limit_against(std::size_t statement) const;
  // Those of its conditions that the work leaves open.
  std::vector<std::string> open_conditions(std::size_t statement) const;

  // A constitution outranks every other file, and nothing outranks what a program enforces.
  std::optional<Precedence::Rank> rank(std::size_t a, std::size_t b) const;
  const Precedence& precedence() const { return precedence_; }

  // Declarations that rank each other and, if `is_strict`, all unranked rules on one class of action.
  std::vector<Candidate> precedence_candidates(bool is_strict) const;

 private:
  using Globs = std::vector<std::string>;

  const RuleFile& file_of(std::size_t statement) const {
    return *corpus_.file(corpus_.statements[statement].place.file);
  }
  const std::optional<std::string>& witness_of(const Globs& a, const Globs& b);
  std::string why_not_loaded_together(std::size_t a, std::size_t b);
  std::vector<std::string> agents_of_both(std::size_t a, std::size_t b);
  Finding finding_of(const Candidate& candidate, Pass pass);
  Ruling rule_on_verdict(const Candidate& candidate);
  Case case_of(std::size_t index, const Claim* claim);
  // False if nothing ranks the two.
  bool settle_by_rank(const Candidate& candidate, bool has_own_cases, Ruling& ruling) const;
  void weigh_tasks(const Candidate& candidate, Ruling& ruling) const;

  const Corpus& corpus_;
  Situation situation_;
  Precedence precedence_;
  std::map<std::pair<Globs, Globs>, std::optional<std::string>> witnesses_;
  std::map<std::pair<const RuleFile*, Globs>, std::vector<Facet>> file_facets_;
};

}  // namespace rcg::judge
