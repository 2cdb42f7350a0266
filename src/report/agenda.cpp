#include "report/agenda.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "rcg/support/text.hpp"

namespace rcg::report {
namespace {

// Cards of findings, by weight. Whatever blocks is always shown.
constexpr std::size_t kWorthALookShown = 10;
constexpr std::size_t kHintsShown = 3;
constexpr std::size_t kRelatedShown = 3;

class Agenda {
 public:
  explicit Agenda(const Options& options) : options_(options) {}

  void add_findings(std::vector<Card> cards) {
    std::ranges::stable_sort(cards, {}, &Card::priority);
    std::map<Weight, std::size_t> seen;
    std::size_t rest = 0;
    for (Card& card : cards) {
      const Weight weight = card.priority.weight;
      if (options_.all || weight == Weight::blocks ||
          ++seen[weight] <= (weight == Weight::hint ? kHintsShown : kWorthALookShown)) {
        cards_.push_back(std::move(card));
      } else {
        rest += card.matters;
      }
    }
    if (rest > 0) left_out_.push_back(counted(rest, "more finding"));
  }

  void add_diagnostics(const std::vector<Diagnostic>& diagnostics, const policy::Assessment& subject) {
    std::ranges::move(diagnostic_cards(diagnostics, &subject, options_), std::back_inserter(cards_));
  }

  // The twins that are left in one file are one matter: that file wants the same edit.
  void add_related(const std::vector<related::Entry>& entries, const policy::Assessment& base,
                   const policy::Assessment& head, const RuleNotes& notes) {
    std::map<std::string_view, std::size_t> card_by_file;
    std::size_t shown = 0;
    std::size_t rest = 0;
    for (const auto& [rule, is_removed, to] : entries) {
      for (const related::Neighbour& neighbour : to) {
        const bool is_twin = neighbour.basis == related::Neighbour::Basis::twin && !options_.all;
        const std::string& file = head.snapshot.corpus.statements[neighbour.statement].place.file;
        if (is_twin && card_by_file.contains(file)) {
          Card& card = cards_[card_by_file.at(file)];
          card.title = fmt::format("{} twins are left behind in one file, such as this", ++card.matters);
        } else if (options_.all || (neighbour.is_worth_reading && shown++ < kRelatedShown)) {
          if (is_twin) card_by_file[file] = cards_.size();
          const Quote own = is_removed ? quote_of(base, {rule}, {{rule, "removed"}}, options_)
                                       : quote_of(head, {rule}, notes, options_);
          cards_.push_back(related_card(neighbour, {own, quote_of(head, {neighbour.statement}, {}, options_)}));
        } else {
          ++rest;
        }
      }
    }
    if (rest > 0) left_out_.push_back(counted(rest, shown > 0 ? "more related pair" : "loosely related pair"));
  }

  Section take() && {
    std::ranges::stable_sort(cards_, {}, &Card::priority);
    return {.cards = std::move(cards_), .left_out = join(left_out_, " and ")};
  }

 private:
  static Card related_card(const related::Neighbour& neighbour, std::vector<Quote> quotes) {
    using Basis = related::Neighbour::Basis;
    Card card = card_for({Weight::hint, neighbour.basis == Basis::twin ? Ground::twin : Ground::related},
                         neighbour.basis == Basis::twin   ? "a twin is left behind"
                         : neighbour.basis == Basis::lead ? "these may disagree"
                                                          : "on the same subject");
    card.quotes = std::move(quotes);
    if (neighbour.basis != Basis::words) card.remarks = {{"why", neighbour.reason}};
    return card;
  }

  const Options& options_;
  std::vector<Card> cards_;
  std::vector<std::string> left_out_;
};

RuleNotes notes_on(const diff::Diff& diff) {
  RuleNotes notes;
  for (const std::size_t rule : diff.added) notes[rule] = "added";
  for (const diff::Edit& edit : diff.changed) notes[edit.head] = "changed";
  for (const diff::Edit& edit : diff.moved) notes[edit.head] = "moved";
  return notes;
}

ShownFinding introduced(const results::DiffResult& result, const diff::FindingChange& change) {
  const Finding& finding = result.head.snapshot.findings[change.finding];
  ShownFinding shown{&finding, title_of(finding.type)};
  if (const auto spread = result.spread.find(finding.id); spread != result.spread.end()) {
    shown.title += " (reaches further)";
    shown.remarks.push_back({"now reaches", describe(spread->second)});
  }
  if (change.milder)
    shown.title += fmt::format(" (was: {})", milder_form(result.base.snapshot.findings[*change.milder]));
  if (const auto reason = result.awaiting_allowance.find(finding.id); reason != result.awaiting_allowance.end()) {
    shown.remarks.push_back(
        {"next",
         fmt::format("this change accepts it (“{}”), which waits for a maintainer's approval", reason->second)});
  }
  return shown;
}

}  // namespace

Card card_for(Priority priority, std::string title, std::string id) {
  const Tone tone = priority.weight == Weight::blocks         ? Tone::bad
                    : priority.weight == Weight::worth_a_look ? Tone::caution
                                                              : Tone::plain;
  return {.tone = tone,
          .label = std::string(label_of(priority.weight)),
          .title = std::move(title),
          .id = std::move(id),
          .priority = priority};
}

Section agenda_of(const results::CheckResult& result, const Options& options) {
  const Snapshot& snapshot = result.subject.snapshot;
  std::vector<ShownFinding> findings;
  findings.reserve(snapshot.findings.size());
  for (const Finding& finding : snapshot.findings) findings.push_back({&finding, title_of(finding.type)});
  Agenda agenda(options);
  agenda.add_findings(finding_cards(result.subject, std::move(findings), {}, options));
  agenda.add_diagnostics(snapshot.diagnostics, result.subject);
  return std::move(agenda).take();
}

Section agenda_of(const results::DiffResult& result, const Options& options) {
  const RuleNotes notes = notes_on(result.diff);
  std::vector<ShownFinding> findings;
  findings.reserve(result.diff.introduced.size());
  for (const diff::FindingChange& change : result.diff.introduced) findings.push_back(introduced(result, change));
  Agenda agenda(options);
  agenda.add_findings(finding_cards(result.head, std::move(findings), notes, options));
  agenda.add_diagnostics(result.diagnostics, result.head);
  agenda.add_related(result.related, result.base, result.head, notes);
  return std::move(agenda).take();
}

// Each objection has ways out of its own, and so a card of its own.
Section agenda_of(const results::ProposalResult& result, const Options& options) {
  RuleNotes notes;
  for (const Side& side : result.rules) notes[side.statement] = "proposed";
  std::vector<Card> cards;
  for (const auto& [finding, remedies] : result.objections) {
    Card& card =
        cards.emplace_back(finding_cards(result.subject, {{&finding, title_of(finding.type)}}, notes, options).front());
    std::erase_if(card.remarks, [](const Remark& remark) { return remark.label == "next"; });
    for (const auto& [option, advice, wording] : remedies) {
      card.remarks.push_back({in_words(option), wording.empty() ? advice : fmt::format("{}: “{}”", advice, wording)});
    }
  }
  Agenda agenda(options);
  agenda.add_findings(std::move(cards));
  agenda.add_diagnostics(result.diagnostics, result.subject);
  agenda.add_related(result.related, result.subject, result.subject, notes);
  return std::move(agenda).take();
}

}  // namespace rcg::report
