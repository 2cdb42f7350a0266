#pragma once

#include <string>
#include <vector>

#include "rcg/model/statement.hpp"

namespace rcg::judge {

// What is known of the work in hand. By default nothing is, and two statements are judged for any work at all.
struct Situation {
  std::string target;              // from the corpus root; a folder ends in '/', and the root is "/"
  std::vector<Phrase> task_words;  // one phrase for each
  std::vector<Phrase> path_words;  // those of the target
};

enum class Fit {
  assumed,   // nothing speaks against it
  met,       // the target or the task says so
  open,      // a condition on which they are silent
  excluded,  // they rule it out
};

// Holds one of a claim's limits, or a heading above it, against the work. The task is taken to describe all of the
// work, so a rule for another activity is excluded, while a state of affairs that it does not mention stays open.
Fit fit_of(const Phrase& limit, const Claim* claim, const Situation& situation);

// The limits of a claim and the headings of its statement. Without a claim, the headings alone.
std::vector<const Phrase*> limits_of(const Statement& statement, const Claim* claim);

// Whether a glob takes in the target, or some file directly in it. An empty target is any file.
bool takes_in(const std::vector<std::string>& globs, const std::string& target);

}  // namespace rcg::judge
