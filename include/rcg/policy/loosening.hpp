#pragma once

#include <string>
#include <vector>

#include "rcg/policy/assessment.hpp"

// The ways in which a change could let itself through the gate.
namespace rcg::policy {

// A way in which a change makes the check more lenient.
struct Loosening {
  std::string kind;  // a contract: acceptance, exclusion, setting, glossary, precedence or verdict
  Place place;
  std::string description;
  std::vector<std::string> rules;  // the texts that it is about
};

// What `head` adds to the settings, the glossary and the list of accepted findings.
std::vector<Loosening> loosenings(const config::Policy& base, const config::Policy& head);
// What the rule files of `head` add: `rcg:accept` comments, and ranks beyond those that its `config` sets.
std::vector<Loosening> loosenings(const Corpus& base, const Corpus& head, const config::Config& config);

// `head`, less whatever makes it more lenient than `base`.
config::Config without_loosenings(const config::Config& base, config::Config head);
// Takes back the priorities and precedence that rule files declare in `head` and did not in `base`.
void keep_ranks_of(const Corpus& base, Corpus& head);

// Reopens the findings of `head` that only an old comment covers, which was written for other rules; and, if the policy
// is the base's, all that the base did not accept. Returns a note on each such comment.
std::vector<Diagnostic> limit_acceptances(const Assessment& base, Assessment& head, bool policy_from_base);

}  // namespace rcg::policy
