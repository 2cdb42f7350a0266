#pragma once

#include <optional>
#include <string>
#include <vector>

#include "explain/wording.hpp"
#include "rcg/explain/work.hpp"

namespace rcg::explain {

enum class Fit {
  assumed,   // nothing speaks against it
  met,       // the target or the task says so
  unknown,   // a condition on which they are silent
  unlikely,  // they exclude it if it is a condition; it may be no more than the rule's subject
  excluded,
};

// Words that narrow where or when a rule holds.
struct Limit {
  Fragment fragment;
  Fit fit = Fit::assumed;

  bool binds(const Clause& clause) const;
};

using Limits = std::vector<Limit>;

// The first limit on the clause whose fit is between `least` and `most`, or null.
const Limit* limit_on(const Clause& clause, const Limits& limits, Fit least, Fit most = Fit::excluded);

// A limit that shuts out each of the rule's clauses, or null.
const Limit* limit_against(const Statement& rule, const Limits& limits);

// Holds the conditions of rules against a target and a task. The task is taken to describe all of the work, so a rule
// for another activity is excluded, while a state of affairs that it does not mention stays unknown.
class Situation {
 public:
  Situation(const Work& work, const Wording& wording);

  Limits limits_of(const Statement& rule) const;

 private:
  std::optional<Fit> fit_of_paths(const Fragment& fragment) const;
  std::optional<Fit> fit_of_facets(const Fragment& fragment) const;
  std::optional<Fit> fit_of_facet(const Fragment& fragment, const std::string& name) const;
  Fit fit_of_exception(const Fragment& fragment) const;
  Fit fit_of_condition(const Fragment& fragment) const;
  Fit fit_of_complement(const Fragment& fragment, const Statement& rule) const;
  Fit fit_of_heading(const Fragment& fragment) const;
  Fit fit_of(const Fragment& fragment, const Statement& rule) const;
  Fit fit_if_unmentioned(const Fragment& fragment, const Words& telling) const;

  const Work& work_;
  const Wording& wording_;
  Words task_;
  Words mentioned_;  // in the task or the target's path
  bool has_task_;    // one that is more than routine words
  std::vector<Facet> facets_;
  std::vector<Facet> denied_facets_;
};

}  // namespace rcg::explain
