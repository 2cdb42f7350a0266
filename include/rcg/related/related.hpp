#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rcg/diff/diff.hpp"
#include "rcg/model/snapshot.hpp"

// The statements that a rule should be read beside. These are hints and not verdicts, so statistics of the corpus
// count.
namespace rcg::related {

struct Neighbour {
  // The surest first.
  enum class Basis {
    twin,   // it says what the rule said before the change
    lead,   // a check suspects that the two disagree
    words,  // it shares the rule's rarer words
  };

  std::size_t statement = 0;
  Basis basis = Basis::words;
  double closeness = 0;  // from 0 to 1
  std::string reason;
  bool is_worth_reading = false;  // a report for people shows it unasked
};

// The spelling in JSON, which is a contract.
std::string_view name_of(Neighbour::Basis basis);

struct Entry {
  std::size_t rule = 0;  // of the head, or of the base if it was removed
  bool is_removed = false;
  std::vector<Neighbour> to;  // of the head: one to three, the surest first
};

// For each of `rules` that has any, the closest first. `known` are the findings, which need no hint.
std::vector<Entry> related_to(const Snapshot& snapshot, const std::vector<Finding>& known,
                              std::span<const std::size_t> rules);

// The same for the rules that a change added or changed, with the twins that it left behind.
std::vector<Entry> related_to(const Snapshot& base, const Snapshot& head, const std::vector<Finding>& known,
                              const diff::Diff& diff);

}  // namespace rcg::related
