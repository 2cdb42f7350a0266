#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "rcg/model/names.hpp"
#include "rcg/support/escape.hpp"
#include "rcg/support/text.hpp"
#include "rcg/support/tokens.hpp"
#include "report/explain_formats.hpp"

namespace rcg::report {
namespace {

using explain::Presence;
using explain::Standing;

// Together they keep the summary to a screen.
constexpr std::size_t kFilesInSummary = 5;
constexpr std::size_t kCostsInSummary = 3;
constexpr std::size_t kPairsInSummary = 2;
constexpr std::size_t kStaleInSummary = 3;
constexpr std::size_t kTroublesInSummary = 2;
constexpr std::size_t kRulesAfterSummary = 15;
constexpr std::size_t kLongestQuote = 110;

class ExplanationSheet {
 public:
  ExplanationSheet(const results::ExplainResult& result, const Options& options)
      : result_(result), corpus_(result.subject.snapshot.corpus), explanation_(result.explanation), options_(options) {}

  Sheet build() const {
    Sheet sheet{
        headline(),
        {loaded_files(), costs(), conflicts(), overrides(),
         table_of("Stale: the repository says otherwise", result_.stale, kStaleInSummary, options_), troubles()}};
    const std::size_t count = explanation_.rules.size();
    // For a task, the rules are the answer.
    if (options_.all || count <= kRulesAfterSummary || !explanation_.work.task.empty()) {
      sheet.tables.push_back(rules());
    } else {
      sheet.notes.push_back(fmt::format(
          "--all lists the {} rules; an action, such as \"run the tests\", picks from them.", with_commas(count)));
    }
    if (options_.all || count <= kRulesAfterSummary) sheet.tables.push_back(set_aside());
    if (options_.all) {
      sheet.tables.push_back(other_files("On demand", Presence::on_demand));
      sheet.tables.push_back(other_files("Not loaded", Presence::not_loaded));
    }
    return sheet;
  }

 private:
  std::string headline() const {
    const auto& [target, task, agent] = explanation_.work;
    std::string line = counted(explanation_.rules.size(), "rule");
    if (!task.empty()) line += fmt::format(R"( on "{}")", clipped(task, kLongestQuote));
    if (!target.empty()) line += " for " + target;
    if (!agent.empty()) line += fmt::format(" (--agent {})", agent);
    const auto overridden = std::ranges::count_if(
        explanation_.rules, [](const explain::Firing& firing) { return !firing.overridden_by.empty(); });
    return fmt::format("{}: {}, {} overridden, {}", line,
                       counted(explanation_.disagreements.size(), "unresolved conflict"), overridden,
                       counted(result_.stale.size(), "stale statement"));
  }

  // A heading such as "Don't" can give a rule a sense that its own words do not show.
  Sheet::Row quotation(std::size_t index) const {
    const Statement& rule = corpus_.statements[index];
    const std::string text = one_line(rule.text);
    return {{location_of(rule.place), stance_of(rule), options_.all ? text : clipped(text, kLongestQuote)}, true};
  }

  // In the order of their rules, which is that of precedence.
  Sheet::Table loaded_files() const {
    std::map<std::string_view, std::size_t> bytes;
    for (const explain::AgentCosts& each : result_.costs) {
      for (const explain::Use& use : each.uses) bytes[use.file] = std::max(bytes[use.file], use.size.bytes);
    }
    std::vector<std::size_t> order;
    std::map<std::size_t, std::size_t> rules;
    for (const explain::Firing& firing : explanation_.rules) {
      if (rules[firing.file]++ == 0) order.push_back(firing.file);
    }
    std::map<Presence, std::size_t> silent;
    for (const explain::Loading& loading : explanation_.files) {
      if (rules.contains(loading.file)) continue;
      ++silent[loading.presence];
      if (loading.presence == Presence::loaded) order.push_back(loading.file);
    }
    // Without a target, what is for every file says most.
    if (explanation_.work.target.empty() && explanation_.work.task.empty()) {
      std::ranges::stable_sort(order, {}, [&](std::size_t file) { return corpus_.files[file].scope.activation; });
    }
    Sheet::Table table{"Loaded: " + counted(order.size(), "file"), "lrr"};
    for (const std::size_t index : order) {
      const RuleFile& file = corpus_.files[index];
      const std::size_t size = bytes.contains(file.path) ? bytes.at(file.path) : file.bytes;
      table.rows.push_back({{file.path, counted(rules[index], "rule"), with_commas(tokens_in(size)) + " tokens",
                             explanation_.files[index].why}});
    }
    keep_first(kFilesInSummary, table, options_);
    std::vector<std::string> rest;
    if (const std::size_t count = silent[Presence::on_demand]) rest.push_back(counted(count, "file") + " on demand");
    if (const std::size_t count = silent[Presence::not_loaded])
      rest.push_back(counted(count, "file") + " for other paths");
    if (!rest.empty()) table.notes.push_back("Besides: " + join(rest, ", "));
    if (!result_.precedence.empty() && order.size() > 1) table.notes.push_back(result_.precedence);
    return table;
  }

  Sheet::Table costs() const {
    Sheet::Table table{fmt::format("Tokens for {}, by agent (`rcg agents` has the details)",
                                   explanation_.work.target.empty() ? "every task" : "this target"),
                       "r"};
    std::map<std::size_t, std::vector<std::string>, std::greater<>> by_cost;
    for (const explain::AgentCosts& each : result_.costs) by_cost[tokens_in(each.totals.certain)].push_back(each.agent);
    for (const auto& [tokens, agents] : by_cost) table.rows.push_back({{with_commas(tokens), join(agents, ", ")}});
    keep_first(kCostsInSummary, table, options_);
    return table;
  }

  Sheet::Table conflicts() const {
    Sheet::Table table{"Conflicts that nothing settles"};
    for (const Finding& finding : explanation_.disagreements) {
      std::string said = title_of(finding.type) + (finding.blocking ? ", which blocks" : "");
      if (finding.drift) said += "; no known agent loads both files";
      if (const policy::AcceptanceSource* source = acceptance_of(result_, finding))
        said += "; accepted: " + source->reason;
      table.rows.push_back({{finding.id, fmt::format("{}. {}", said, finding.reason)}});
      table.rows.push_back(quotation(finding.a.statement));
      table.rows.push_back(quotation(finding.b.statement));
    }
    keep_first(kPairsInSummary, table, options_);
    return table;
  }

  Sheet::Table overrides() const {
    Sheet::Table table{"Overridden"};
    for (const explain::Firing& firing : explanation_.rules) {
      for (const explain::Override& override : firing.overridden_by) {
        table.rows.push_back(
            {{override.finding, fmt::format("the first wins{}: {}", override.is_partial ? " where it applies" : "",
                                            why_it_outranks(override.basis))}});
        table.rows.push_back(quotation(override.winner));
        table.rows.push_back(quotation(firing.rule));
      }
    }
    keep_first(kPairsInSummary, table, options_);
    return table;
  }

  Sheet::Table troubles() const {
    std::vector<Diagnostic> shown = result_.diagnostics;
    const std::size_t unanalysed =
        std::erase_if(shown, [&](const Diagnostic& each) { return !options_.all && each.code == "unanalysed_text"; });
    Sheet::Table table = table_of("Trouble in loading and reading", std::move(shown), kTroublesInSummary, options_);
    if (unanalysed > 0)
      table.notes.push_back(fmt::format("(text that rcg could not analyse, in {})", counted(unanalysed, "file")));
    return table;
  }

  Sheet::Table rules() const {
    Sheet::Table table{"Rules, by rank"};
    const bool is_ranked = !explanation_.rules.empty() && explanation_.rules.back().rank > 1;
    for (const explain::Firing& firing : explanation_.rules) {
      const Statement& rule = corpus_.statements[firing.rule];
      std::vector<std::string> remarks;
      if (firing.standing == Standing::disputed) remarks.emplace_back("disputed");
      for (const explain::Override& override : firing.overridden_by) {
        remarks.push_back(fmt::format("{}overridden by {}", override.is_partial ? "partly " : "",
                                      location_of(corpus_.statements[override.winner].place)));
      }
      if (options_.all) {
        for (const std::string& each : firing.conditions) remarks.push_back(fmt::format(R"(only "{}")", each));
        if (!firing.match.empty()) remarks.push_back(firing.match);
      }
      table.rows.push_back(
          {{location_of(rule.place), is_ranked ? fmt::format("rank {}", firing.rank) : "", stance_of(rule),
            remarks.empty() ? rule.text : fmt::format("[{}] {}", join(remarks, "; "), rule.text)}});
    }
    keep_first(kRulesAfterSummary, table, options_);
    return table;
  }

  Sheet::Table set_aside() const {
    Sheet::Table table{"Loaded, but for other work"};
    for (const auto& [index, why] : explanation_.set_aside) {
      const Statement& rule = corpus_.statements[index];
      table.rows.push_back({{location_of(rule.place), fmt::format("[{}] {}", why, rule.text)}});
    }
    keep_first(kPairsInSummary, table, options_);
    return table;
  }

  Sheet::Table other_files(std::string title, Presence presence) const {
    Sheet::Table table{std::move(title)};
    for (const explain::Loading& loading : explanation_.files) {
      if (loading.presence == presence) table.rows.push_back({{corpus_.files[loading.file].path, loading.why}});
    }
    return table;
  }

  const results::ExplainResult& result_;
  const Corpus& corpus_;
  const explain::Explanation& explanation_;
  const Options& options_;
};

}  // namespace

Sheet explanation_sheet(const results::ExplainResult& result, const Options& options) {
  return ExplanationSheet(result, options).build();
}

}  // namespace rcg::report
