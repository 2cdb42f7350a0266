#include <fmt/format.h>

#include <algorithm>

#include "rcg/model/names.hpp"
#include "rcg/support/text.hpp"
#include "report/explain_formats.hpp"

namespace rcg::report {
namespace {

using explain::Presence;
using explain::Standing;

constexpr std::size_t kAsidesShown = 10;

Item firing_item(const Corpus& corpus, const explain::Firing& firing) {
  const Statement& rule = corpus.statements[firing.rule];
  std::vector<std::string> notes{stance_of(rule)};
  if (firing.standing == Standing::disputed) notes.emplace_back("disputed");
  for (const explain::Override& override : firing.overridden_by) {
    notes.push_back(fmt::format("{}overridden by {} ({})", override.is_partial ? "partly " : "",
                                location_of(corpus.statements[override.winner].place),
                                explain::why_it_outranks(override.basis)));
  }
  for (const std::string& condition : firing.conditions) notes.push_back(fmt::format(R"(only "{}")", condition));
  if (!firing.match.empty()) notes.push_back(firing.match);
  return {
      location_of(rule.place), join(notes, "; "), {{firing.standing == Standing::overridden ? '-' : ' ', rule.text}}};
}

// One for each run of rules that share a rank and a file.
std::vector<Section> firing_sections(const results::ExplainResult& result) {
  const Corpus& corpus = result.subject.snapshot.corpus;
  const explain::Explanation& explanation = result.explanation;
  std::vector<Section> sections;
  for (const explain::Firing& firing : explanation.rules) {
    const explain::Loading& loading = explanation.files[firing.file];
    std::string title = fmt::format("Rank {}: {}, {}", firing.rank, corpus.files[firing.file].path, loading.why);
    if (explanation.work.agent.empty() && !loading.agents.empty())
      title += fmt::format(" ({})", join(loading.agents, ", "));
    if (sections.empty() || sections.back().title != title) sections.push_back({title});
    sections.back().items.push_back(firing_item(corpus, firing));
  }
  return sections;
}

Section silent_files_section(std::string title, Presence presence, const results::ExplainResult& result,
                             const Options& options) {
  const explain::Explanation& explanation = result.explanation;
  Section section{std::move(title)};
  for (const explain::Loading& loading : explanation.files) {
    const bool fires =
        std::ranges::find(explanation.rules, loading.file, &explain::Firing::file) != explanation.rules.end();
    if (loading.presence == presence && !fires)
      section.items.push_back({result.subject.snapshot.corpus.files[loading.file].path, loading.why});
  }
  shorten(section, kAsidesShown, options);
  return section;
}

Section set_aside_section(const results::ExplainResult& result, const Options& options) {
  Section section{"Loaded, but for other work"};
  for (const auto& [index, why] : result.explanation.set_aside) {
    const Statement& rule = result.subject.snapshot.corpus.statements[index];
    section.items.push_back({location_of(rule.place), why, {{' ', rule.text}}});
  }
  shorten(section, kAsidesShown, options);
  return section;
}

// Agents that load as much share a line.
Section agents_section(const results::ExplainResult& result) {
  std::map<std::size_t, std::vector<std::string>, std::greater<>> by_size;
  for (const auto& [agent, bytes] : result.always_loaded) by_size[bytes].push_back(agent);
  Section section{"Loaded for every task"};
  for (const auto& [bytes, agents] : by_size) section.items.push_back({join(agents, ", "), counted(bytes, "byte")});
  if (!section.items.empty() && !result.precedence.empty()) section.items.front().note += ". " + result.precedence;
  return section;
}

Card disagreement_card(const results::ExplainResult& result, const Finding& finding, const Options& options) {
  const Corpus& corpus = result.subject.snapshot.corpus;
  Card card{finding.blocking ? Tone::bad : Tone::caution, "unresolved", title_of(finding.type), finding.id};
  for (const Side* side : {&finding.a, &finding.b}) {
    const Statement& rule = corpus.statements[side->statement];
    card.quotes.push_back({location_of(rule.place), stance_of(rule), rule.text,
                           side->copies.empty() ? "" : copies_of(corpus, *side, options.all)});
  }
  card.remarks.push_back({"why", finding.reason});
  if (finding.drift) card.remarks.push_back({"drift", "no known agent loads both files; try --agent NAME"});
  if (const policy::AcceptanceSource* source = acceptance_of(result, finding))
    card.remarks.push_back({"accepted", source->reason});
  return card;
}

std::string explanation_totals(const explain::Explanation& explanation) {
  const auto& [target, task, agent] = explanation.work;
  std::string totals = counted(explanation.rules.size(), "rule");
  if (!task.empty()) totals += fmt::format(R"( on "{}")", task);
  if (!target.empty()) totals += " for " + target;
  if (!agent.empty()) totals += fmt::format(" (--agent {})", agent);
  const auto overridden = std::ranges::count_if(
      explanation.rules, [](const explain::Firing& firing) { return !firing.overridden_by.empty(); });
  return fmt::format("{}: {} overridden, {}", totals, overridden,
                     counted(explanation.disagreements.size(), "unresolved disagreement"));
}

}  // namespace

Outline explanation_outline(const results::ExplainResult& result, const Options& options) {
  Outline outline{firing_sections(result), result.diagnostics, explanation_totals(result.explanation)};
  outline.sections.push_back(set_aside_section(result, options));
  outline.sections.push_back(
      silent_files_section("Loaded, with no rule that fires", Presence::loaded, result, options));
  outline.sections.push_back(silent_files_section("On demand", Presence::on_demand, result, options));
  outline.sections.push_back(silent_files_section("Not loaded", Presence::not_loaded, result, options));
  outline.sections.push_back(agents_section(result));
  Section& unresolved = outline.sections.emplace_back(Section{"Disagreements that nothing settles"});
  for (const Finding& finding : result.explanation.disagreements)
    unresolved.cards.push_back(disagreement_card(result, finding, options));
  return outline;
}

Outline classification_outline(const explain::Classification& result) {
  Section rules{"Rules"};
  for (const Statement* rule : {&result.a, &result.b}) {
    Item& item = rules.items.emplace_back(Item{location_of(rule->place), "no rule"});
    if (!rule->id.empty()) item.note = stance_of(*rule);
    if (result.basis && (rule == &result.a) == result.a_wins) item.note += ", wins";
    if (!rule->text.empty()) item.lines.push_back({' ', rule->text});
  }
  Section steps{"Steps"};
  for (const auto& [name, question, step] : steps_of(result)) {
    steps.items.push_back({std::string(name), fmt::format("{} {}", question, explain::name_of(step.answer))});
    if (!step.reason.empty()) steps.items.back().lines.push_back({' ', step.reason});
  }
  return {.sections = {rules, steps}, .totals = std::string(explain::name_of(result.label))};
}

}  // namespace rcg::report
