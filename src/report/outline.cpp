#include "report/outline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "rcg/model/names.hpp"
#include "rcg/support/text.hpp"
#include "report/agenda.hpp"
#include "report/digest.hpp"

namespace rcg::report {
namespace {

constexpr std::size_t kResolvedShown = 10;
constexpr std::size_t kSharesShown = 10;
constexpr std::size_t kCommitDigits = 10;

Section resolved_section(const results::DiffResult& result, const Options& options) {
  const Snapshot& base = result.base.snapshot;
  Section section{"Resolved"};
  for (const auto& [index, milder] : result.diff.resolved) {
    const std::string rest =
        milder ? fmt::format(" (now: {})", milder_form(result.head.snapshot.findings[*milder])) : "";
    section.items.push_back(item_of(base.corpus, base.findings[index], rest));
  }
  shorten(section, kResolvedShown, options);
  return section;
}

Section leads_section(const policy::Assessment& assessment, const Options& options) {
  Section section{"Leads"};
  for (const Finding& lead : assessment.snapshot.leads) {
    const auto quote = [&](const Side& side) { return quote_of(assessment, side, {}, options); };
    section.cards.push_back({Tone::plain,
                             "lead",
                             lead.check,
                             lead.id,
                             {quote(lead.a), quote(lead.b)},
                             {{"why", lead.reason}, {"but", lead.doubt}}});
  }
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
  return {.sections = {options.all ? accepted_section(result) : Section(),
                       result.with_leads ? leads_section(result.subject, options) : Section()},
          .totals = totals_of(result.subject),
          .status = result.status,
          .verdict = verdict_of(result),
          .unread = unread_of(result.unread, "statement"),
          .agenda = agenda_of(result, options)};
}

Outline outline(const results::DiffResult& result, const Options& options) {
  std::vector<Section> sections = rule_sections(result, options);
  sections.insert(sections.begin(), {resolved_section(result, options), accepted_section(result, options)});
  for (Section& section : sections) section.is_background = true;
  sections.insert(sections.begin(), loosening_section(result, options));
  return {.sections = std::move(sections),
          .totals = fmt::format("{} -> {}: {}", short_label(result.base), short_label(result.head), totals_of(result)),
          .status = result.status,
          .verdict = verdict_of(result),
          .unread = unread_of(result.unread, "changed statement"),
          .agenda = agenda_of(result, options),
          .advice = way_to_allowance(result)};
}

Outline outline(const results::ProposalResult& result, const Options& options) {
  const Corpus& corpus = result.subject.snapshot.corpus;
  Section rules{"Proposed"};
  for (const Side& side : result.rules) {
    const Statement& rule = corpus.statements[side.statement];
    rules.items.push_back({rule.place.file, stance_and_copies_of(corpus, side, options), {{'+', rule.text}}});
  }
  return {
      .sections = {rules},
      .totals = fmt::format("coherence {} now, {} with the proposal; nothing was written",
                            results::score_text(result.score_before), results::score_text(result.subject.score.value)),
      .status = result.status,
      .verdict = verdict_of(result),
      .agenda = agenda_of(result, options)};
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
      const std::string note = rule->is_rule ? stance_of(*rule) : in_words(rcg::name_of(rule->kind));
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

Item item_of(const Corpus& corpus, const Finding& finding, std::string_view ending) {
  const Statement& a = corpus.statements[finding.a.statement];
  const Statement& b = corpus.statements[finding.b.statement];
  return {location_of(a.place),
          fmt::format("{} with `{}` [{}]{}", title_of(finding.type), location_of(b.place), finding.id, ending),
          {{' ', a.text}, {' ', b.text}}};
}

void shorten(Section& section, std::size_t limit, const Options& options) {
  if (options.all || section.items.size() <= limit) return;
  section.left_out = fmt::format("{} more", section.items.size() - limit);
  section.items.resize(limit);
}

Outline outline_of(const results::Result& result, const Options& options) {
  Outline whole = std::visit([&](const auto& answer) { return outline(answer, options); }, result);
  std::erase_if(whole.sections, [](const Section& section) { return section.cards.empty() && section.items.empty(); });
  if (std::ranges::any_of(whole.agenda.cards, [](const Card& card) { return card.priority.weight != Weight::hint; }))
    whole.help = "`rcg checks NAME` explains a check or a code";
  return whole;
}

}  // namespace rcg::report
