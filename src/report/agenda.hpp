#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "report/outline.hpp"

// What a report asks its reader to look at: one card for each matter, the most pressing first. The terminal, the
// comment and the hook's note all lay out this list.
namespace rcg::report {

Section agenda_of(const results::CheckResult& result, const Options& options);
Section agenda_of(const results::DiffResult& result, const Options& options);
Section agenda_of(const results::ProposalResult& result, const Options& options);

Card card_for(Priority priority, std::string title, std::string id = "");

// What a change did to a rule, by its index: "added".
using RuleNotes = std::map<std::size_t, std::string>;

// It shows the place that has a note, if one of the side's does.
Quote quote_of(const policy::Assessment& assessment, const Side& side, const RuleNotes& notes, const Options& options);

// A finding, and what this report has to add to it.
struct ShownFinding {
  const Finding* finding = nullptr;
  std::string title;
  std::vector<Remark> remarks;  // one with the label "next" replaces the usual advice
};

// Findings that share a rule share a card.
std::vector<Card> finding_cards(const policy::Assessment& assessment, std::vector<ShownFinding> findings,
                                const RuleNotes& notes, const Options& options);

// Diagnostics of one code share a card, and those with one message a line of it. With `subject`, a stale statement is
// quoted and its place can be linked. The cards are in order.
std::vector<Card> diagnostic_cards(const std::vector<Diagnostic>& diagnostics, const policy::Assessment* subject,
                                   const Options& options);

}  // namespace rcg::report
