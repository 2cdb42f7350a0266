#include "report/outline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "rcg/model/names.hpp"
#include "rcg/support/text.hpp"
#include "report/digest.hpp"

namespace rcg::report {
namespace {

// Blocking findings are always shown.
constexpr std::size_t kCardsShown = 20;
constexpr std::size_t kInfoCardsShown = 5;
constexpr std::size_t kRelatedShown = 3;
constexpr double kClosenessShown = 0.5;
constexpr std::size_t kSharesShown = 10;
constexpr std::size_t kCommitDigits = 10;

using RuleNotes = std::map<std::size_t, std::string>;

Quote quote_of(const Corpus& corpus, const Side& side, const RuleNotes& notes, const Options& options) {
  // Show the place that the change touched, if it says the same as the finding's own.
  Side shown = side;
  const auto touched = std::ranges::find_if(shown.copies, [&](std::size_t copy) {
    return notes.contains(copy) && corpus.statements[copy].id == corpus.statements[side.statement].id;
  });
  if (!notes.contains(side.statement) && touched != shown.copies.end()) std::swap(shown.statement, *touched);
  const Statement& rule = corpus.statements[shown.statement];
  // A heading such as "Don't" can give a rule a sense that its own words do not show.
  std::string note = stance_of(rule);
  if (notes.contains(shown.statement)) note += ", " + notes.at(shown.statement);
  return {location_of(rule.place), note, rule.text, shown.copies.empty() ? "" : copies_of(corpus, shown, options.all)};
}

Card card_of(const Corpus& corpus, const Finding& finding, const RuleNotes& notes, const Options& options) {
  Card card{Tone::plain, std::string(rcg::name_of(finding.severity)), title_of(finding.type), finding.id};
  card.quotes = {quote_of(corpus, finding.a, notes, options), quote_of(corpus, finding.b, notes, options)};
  if (finding.type == FindingType::valid_override) card.quotes.front().note += ", wins";
  if (finding.severity == Severity::info) return card;
  card.tone = finding.blocking ? Tone::bad : Tone::caution;
  if (finding.blocking) card.label += ", blocking";
  card.remarks = remarks_on(corpus, finding);
  return card;
}

void add_backing(Card& card, const policy::Assessment& assessment, const Finding& finding) {
  const auto known = assessment.backings.find(finding.id);
  if (known == assessment.backings.end() || card.remarks.empty()) return;
  const Backing& backing = known->second;
  const auto place_of = [&](Backing::Pick pick) {
    return location_of(
        assessment.snapshot.corpus.statements[(pick == Backing::Pick::a ? finding.a : finding.b).statement].place);
  };
  std::vector<std::string> said;
  if (backing.borne_out != Backing::Pick::neither)
    said.push_back(fmt::format("{} bears out {}", location_of(backing.evidence), place_of(backing.borne_out)));
  if (backing.newer != Backing::Pick::neither) {
    said.push_back(fmt::format("{} is newer{}", place_of(backing.newer),
                               backing.commit.empty() ? "" : fmt::format(" (commit {:.10})", backing.commit)));
  }
  if (!said.empty()) card.remarks.insert(card.remarks.begin() + 1, {"facts", join(said, "; ")});
}

Section card_section(std::string title, std::vector<Card> cards, const Options& options) {
  Section section{std::move(title)};
  std::size_t info_cards = 0;
  for (Card& card : cards) {
    const bool fits =
        section.cards.size() < kCardsShown && (card.tone != Tone::plain || ++info_cards <= kInfoCardsShown);
    if (options.all || card.tone == Tone::bad || fits) section.cards.push_back(std::move(card));
  }
  if (const std::size_t rest = cards.size() - section.cards.size(); rest > 0) {
    section.left_out =
        counted(rest, "more finding") + (section.title == "Findings" ? "" : ' ' + ascii_lower(section.title));
  }
  return section;
}

RuleNotes notes_on(const std::vector<std::size_t>& rules, const std::string& note, const diff::Diff& diff,
                   std::size_t diff::Edit::*side) {
  RuleNotes notes;
  for (const std::size_t rule : rules) notes[rule] = note;
  for (const diff::Edit& edit : diff.changed) notes[edit.*side] = "changed";
  for (const diff::Edit& edit : diff.moved) notes[edit.*side] = "moved";
  return notes;
}

std::string milder_form(const Finding& finding) {
  return fmt::format("{}{}", finding.severity >= Severity::error ? "non-blocking " : "", title_of(finding.type));
}

Section introduced_section(const results::DiffResult& result, const Options& options) {
  const Snapshot& head = result.head.snapshot;
  const RuleNotes notes = notes_on(result.diff.added, "added", result.diff, &diff::Edit::head);
  std::vector<Card> cards;
  for (const auto& [finding, milder] : result.diff.introduced) {
    Card& card = cards.emplace_back(card_of(head.corpus, head.findings[finding], notes, options));
    if (const auto spread = result.spread.find(card.id); spread != result.spread.end()) {
      card.title += " (reaches further)";
      card.remarks.insert(card.remarks.begin(), {"now reaches", describe(spread->second)});
    }
    add_backing(card, result.head, head.findings[finding]);
    if (result.policy_from_base && !card.remarks.empty()) {
      card.remarks.push_back({"policy", "an acceptance counts only once it is in the base, so merge it first"});
    }
    if (milder) card.title += fmt::format(" (was: {})", milder_form(result.base.snapshot.findings[*milder]));
  }
  return card_section("Introduced", std::move(cards), options);
}

Section resolved_section(const results::DiffResult& result, const Options& options) {
  const Snapshot& base = result.base.snapshot;
  const RuleNotes notes = notes_on(result.diff.removed, "removed", result.diff, &diff::Edit::base);
  std::vector<Card> cards;
  for (const auto& [finding, milder] : result.diff.resolved) {
    Card& card = cards.emplace_back(card_of(base.corpus, base.findings[finding], notes, options));
    card.label = "resolved";
    if (card.tone != Tone::plain) card.tone = Tone::good;
    card.remarks.clear();
    if (milder) card.title += fmt::format(" (now: {})", milder_form(result.head.snapshot.findings[*milder]));
  }
  return card_section("Resolved", std::move(cards), options);
}

Section leads_section(const Snapshot& snapshot, const Options& options) {
  Section section{"Leads"};
  for (const Finding& lead : snapshot.leads) {
    const auto quote = [&](const Side& side) { return quote_of(snapshot.corpus, side, {}, options); };
    section.cards.push_back({Tone::plain,
                             "lead",
                             lead.check,
                             lead.id,
                             {quote(lead.a), quote(lead.b)},
                             {{"why", lead.reason}, {"but", lead.doubt}}});
  }
  return section;
}

Section related_section(const std::vector<related::Entry>& entries, const Corpus& base, const Corpus& head,
                        const Options& options) {
  Section section{"Read together"};
  std::size_t pairs = 0;
  for (const auto& [rule, is_removed, to] : entries) {
    for (const related::Neighbour& neighbour : to) {
      const bool is_close =
          neighbour.basis == related::Neighbour::Basis::twin || neighbour.closeness >= kClosenessShown;
      ++pairs;
      if (!options.all && (&neighbour != &to.front() || !is_close || section.cards.size() == kRelatedShown)) continue;
      const Quote own =
          quote_of(is_removed ? base : head, {rule}, is_removed ? RuleNotes{{rule, "removed"}} : RuleNotes(), options);
      const bool is_twin = neighbour.basis == related::Neighbour::Basis::twin;
      section.cards.push_back({Tone::plain,
                               "related",
                               is_twin                                              ? "a twin is left behind"
                               : neighbour.basis == related::Neighbour::Basis::lead ? "they may disagree"
                                                                                    : "on the same subject",
                               "",
                               {own, quote_of(head, {neighbour.statement}, {}, options)}});
      if (neighbour.basis != related::Neighbour::Basis::words)
        section.cards.back().remarks = {{"why", neighbour.reason}};
    }
  }
  if (pairs > section.cards.size()) section.left_out = counted(pairs - section.cards.size(), "more related pair");
  return section;
}

// Scripts pass whole commit ids, perhaps with a suffix such as "~1".
std::string short_label(const policy::Assessment& assessment) {
  constexpr std::size_t kWholeId = 40;
  const std::string& label = assessment.label;
  const bool is_id = label.size() >= kWholeId && label.find_first_not_of("0123456789abcdef") >= kWholeId;
  return is_id ? assessment.commit.substr(0, kCommitDigits) : label;
}

Outline outline(const results::CheckResult& result, const Options& options) {
  const Snapshot& snapshot = result.subject.snapshot;
  std::vector<Card> cards;
  cards.reserve(snapshot.findings.size());
  for (const Finding& finding : snapshot.findings)
    add_backing(cards.emplace_back(card_of(snapshot.corpus, finding, {}, options)), result.subject, finding);
  std::vector<std::size_t> accepted(options.all ? result.subject.accepted.size() : 0);
  std::iota(accepted.begin(), accepted.end(), 0);
  return {{card_section("Findings", std::move(cards), options), accepted_section(result.subject, accepted, options),
           result.with_leads ? leads_section(snapshot, options) : Section()},
          snapshot.diagnostics,
          totals_of(result.subject),
          result.status,
          verdict_of(result),
          unread_of(result.unread, "statement")};
}

Outline outline(const results::DiffResult& result, const Options& options) {
  std::vector<Section> sections = rule_sections(result, options);
  sections.insert(sections.begin(),
                  {introduced_section(result, options), loosening_section(result, options),
                   related_section(result.related, result.base.snapshot.corpus, result.head.snapshot.corpus, options),
                   resolved_section(result, options), accepted_section(result.head, result.diff.accepted, options)});
  return {std::move(sections),
          result.diagnostics,
          fmt::format("{} -> {}: {}", short_label(result.base), short_label(result.head), totals_of(result)),
          result.status,
          verdict_of(result),
          unread_of(result.unread, "changed statement")};
}

Outline outline(const results::ProposalResult& result, const Options& options) {
  const Corpus& corpus = result.subject.snapshot.corpus;
  RuleNotes notes;
  Section rules{"Proposed"};
  for (const Side& side : result.rules) {
    const Statement& rule = corpus.statements[side.statement];
    notes[side.statement] = "proposed";
    std::string note = stance_of(rule);
    if (!side.copies.empty()) note += "; " + copies_of(corpus, side, options.all);
    rules.items.push_back({rule.place.file, note, {{'+', rule.text}}});
  }
  std::vector<Card> cards;
  for (const auto& [finding, remedies] : result.objections) {
    Card& card = cards.emplace_back(card_of(corpus, finding, notes, options));
    std::erase_if(card.remarks, [](const Remark& remark) { return remark.label == "next"; });
    for (const auto& [option, advice, wording] : remedies) {
      card.remarks.push_back(
          {title_of_option(option), wording.empty() ? advice : fmt::format("{}: “{}”", advice, wording)});
    }
  }
  return {{card_section("Findings", std::move(cards), options),
           related_section(result.related, corpus, corpus, options), rules},
          result.diagnostics,
          fmt::format("coherence {} now, {} with the proposal; nothing was written",
                      results::score_text(result.score_before), results::score_text(result.subject.score.value)),
          result.status,
          verdict_of(result)};
}

Outline outline(const results::RulesResult& result, const Options& /*options*/) {
  const Snapshot& snapshot = result.subject.snapshot;
  std::vector<Section> sections;
  auto rule = snapshot.corpus.statements.begin();
  for (const RuleFile& file : snapshot.corpus.files) {
    Section& section = sections.emplace_back();
    section.title =
        fmt::format("{} ({}; applies to `{}`; {})", file.path, file.format, join(file.scope.globs, ", "),
                    file.agents.empty() ? "no known agent loads it" : "loaded by " + join(file.agents, ", "));
    for (; rule != snapshot.corpus.statements.end() && rule->place.file == file.path; ++rule) {
      if (!rule->is_rule && !result.with_statements) continue;
      const std::string note =
          rule->is_rule ? stance_of(*rule) : title_of_option(std::string(rcg::name_of(rule->kind)));
      section.items.push_back({location_of(rule->place), fmt::format("{} [{}]", note, rule->id), {{' ', rule->text}}});
    }
    if (section.items.empty()) section.items.push_back({file.path, "no rules"});
  }
  return {std::move(sections), snapshot.diagnostics, totals_of(result.subject)};
}

Outline outline(const results::ScoreResult& result, const Options& options) {
  const policy::Assessment& subject = result.subject;
  Section types{"By type of finding"};
  for (const auto& [type, part] : subject.score.by_type) {
    types.items.push_back({std::string(rcg::name_of(type)),
                           fmt::format("{}, weight {:g}", counted(part.findings, "finding"), part.weight)});
  }
  Section rules{"By rule (every other rule scores 1)"};
  for (const auto& [side, share] : shares_of(subject)) {
    const Statement& rule = subject.snapshot.corpus.statements[side.statement];
    rules.items.push_back({location_of(rule.place),
                           fmt::format("score {}, {:.0f}% of the weight", results::score_text(1 - share), share * 100),
                           {{' ', rule.text}}});
  }
  shorten(rules, kSharesShown, options);
  return {{types, rules}, subject.snapshot.diagnostics, totals_of(subject), std::nullopt, formula_of(subject.score)};
}

Outline outline(const results::IngestResult& result, const Options& options) {
  Section section{"Snapshots"};
  std::string_view previous;
  for (const results::IngestResult::Entry& entry : result.entries) {
    if (std::exchange(previous, entry.corpus_tree) == entry.corpus_tree && !options.all) continue;
    const std::string totals = fmt::format("coherence {}, {}, {}", results::score_text(entry.score),
                                           counted(entry.rule_count, "rule"), counted(entry.finding_count, "finding"));
    section.items.push_back(entry.commit.empty()
                                ? Item{entry.label, totals}
                                : Item{entry.commit.substr(0, kCommitDigits), totals + ": " + entry.label});
  }
  return {{section}, result.diagnostics, totals_of(result)};
}

}  // namespace

std::string stance_of(const Statement& rule) {
  const Act* act = rule.claims.empty() ? nullptr : std::ranges::min_element(rule.claims, {}, &Claim::form)->as<Act>();
  const auto gate = act == nullptr ? Act::Gate::none : act->gate;
  const auto* manner = gate == Act::Gate::ask_first ? " ask first" : " act unasked";
  return std::string(rcg::name_of(rule.modality)) + (gate == Act::Gate::none ? "" : manner);
}

void shorten(Section& section, std::size_t limit, const Options& options) {
  if (options.all || section.items.size() <= limit) return;
  section.left_out = fmt::format("{} more", section.items.size() - limit);
  section.items.resize(limit);
}

Outline outline_of(const results::Result& result, const Options& options) {
  Outline whole = std::visit([&](const auto& answer) { return outline(answer, options); }, result);
  std::erase_if(whole.sections, [](const Section& section) { return section.cards.empty() && section.items.empty(); });
  return whole;
}

}  // namespace rcg::report
