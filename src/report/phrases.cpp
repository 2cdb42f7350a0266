#include "report/phrases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "rcg/model/names.hpp"
#include "rcg/support/text.hpp"
#include "report/digest.hpp"

namespace rcg::report {
namespace {

constexpr std::size_t kCopiesNamed = 3;

std::string_view advice_on(const Finding& finding) {
  if (finding.drift && finding.severity >= Severity::error) {
    return "update whichever is out of date, or keep the rule in one file that the other imports";
  }
  switch (finding.type) {
    case FindingType::direct_contradiction:
      return "delete or reword one rule, or say when each applies";
    case FindingType::constitution_conflict:
      return "bring the rule in line with the constitution, or amend the constitution";
    case FindingType::implicit_contradiction:
      return "settle on one choice, or say when each applies";
    case FindingType::exception_conflict:
      return "name the exception in the general rule";
    case FindingType::precedence_ambiguity:
      return "say which wins, in the rules or under `supersedes` in .rcg/config.yaml";
    case FindingType::scope_overlap:
    case FindingType::valid_override:
      break;
  }
  return "nothing, if this is intended";
}

void add_count(std::vector<std::string>& parts, std::size_t count, std::string_view noun) {
  if (count > 0) parts.push_back(counted(count, noun));
}

std::string tally_of(const std::vector<const Finding*>& findings) {
  const auto blocking = static_cast<std::size_t>(std::ranges::count_if(findings, &Finding::blocking));
  const auto info = static_cast<std::size_t>(std::ranges::count(findings, Severity::info, &Finding::severity));
  std::vector<std::string> parts;
  add_count(parts, blocking, "blocking finding");
  add_count(parts, findings.size() - blocking - info, "non-blocking finding");
  if (info > 0)
    parts.push_back(fmt::format("{} for information", parts.empty() ? counted(info, "finding") : std::to_string(info)));
  return parts.empty() ? "no findings" : join(parts, ", ");
}

std::vector<const Finding*> findings_in(const std::vector<diff::FindingChange>& changes, const Snapshot& snapshot) {
  std::vector<const Finding*> findings;
  findings.reserve(changes.size());
  for (const diff::FindingChange& change : changes) findings.push_back(&snapshot.findings[change.finding]);
  return findings;
}

void add_diagnostics(std::vector<std::string>& parts, const std::vector<Diagnostic>& diagnostics) {
  std::size_t stale = 0;
  std::size_t errors = 0;
  std::size_t warnings = 0;
  for (const Diagnostic& diagnostic : diagnostics) {
    if (diagnostic.level == Level::note) continue;
    ++(!diagnostic.kind.empty() ? stale : diagnostic.level == Level::error ? errors : warnings);
  }
  if (errors > 0) parts.push_back(counted(errors, "error") + " in reading the rules");
  add_count(parts, stale, "stale statement");
  if (warnings > 0) parts.push_back(counted(warnings, "warning") + " in reading the rules");
}

}  // namespace

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string with_commas(std::size_t number) {
  return number < 1000 ? std::to_string(number) : fmt::format("{},{:03}", with_commas(number / 1000), number % 1000);
}

std::string listed(std::vector<std::string> names, std::size_t limit, const Options& options) {
  const std::size_t rest = options.all ? 0 : names.size() - std::min(names.size(), limit);
  names.resize(names.size() - rest);
  return join(names, ", ") + (rest > 0 ? fmt::format(" and {} more", rest) : "");
}

std::string in_words(std::string_view name) {
  std::string words(name);
  std::ranges::replace(words, '_', ' ');
  return words;
}

std::string title_of(FindingType type) { return in_words(rcg::name_of(type)); }

std::string stance_of(const Statement& rule) {
  const Act* act = rule.claims.empty() ? nullptr : std::ranges::min_element(rule.claims, {}, &Claim::form)->as<Act>();
  const auto gate = act == nullptr ? Act::Gate::none : act->gate;
  const auto* manner = gate == Act::Gate::ask_first ? " ask first" : " act unasked";
  return std::string(rcg::name_of(rule.modality)) + (gate == Act::Gate::none ? "" : manner);
}

std::string describe(const diff::Change& change) {
  const auto quote = [](const std::string& words) { return words.empty() ? "none" : '"' + words + '"'; };
  const auto plain = [](const std::string& words) { return words.empty() ? "none" : words; };
  const std::string values = plain(change.from) + " -> " + plain(change.to);
  switch (change.aspect) {
    case diff::Aspect::modality:
      return change.from + " -> " + change.to;
    case diff::Aspect::scope_wider:
      return "wider scope: " + values;
    case diff::Aspect::scope_narrower:
      return "narrower scope: " + values;
    case diff::Aspect::scope:
    case diff::Aspect::activation:
    case diff::Aspect::priority:
      return fmt::format("{}: {}", diff::name_of(change.aspect), values);
    case diff::Aspect::conditions:
      return fmt::format("conditions: {} -> {}", quote(change.from), quote(change.to));
    case diff::Aspect::action:
      return "action changed";
    case diff::Aspect::meaning:
      return "meaning changed";
    case diff::Aspect::split:
      return "split";
    case diff::Aspect::joined:
      return "joined";
    case diff::Aspect::wording:
      break;
  }
  return "wording only";
}

std::string describe(const Reach& reach) {
  std::vector<std::string> parts;
  for (const Encounter& encounter : reach) {
    if (parts.size() == kCopiesNamed)
      return fmt::format("{}; and {} more", join(parts, "; "), reach.size() - parts.size());
    std::set<std::string> agents = encounter.both_sides;
    agents.insert(encounter.one_side.begin(), encounter.one_side.end());
    parts.push_back(fmt::format(
        "{} for {}{}", agents.contains(kEveryAgent) ? "every agent" : join({agents.begin(), agents.end()}, ", "),
        contains(encounter.globs, "**") ? "every file" : '`' + join(encounter.globs, "` within `") + '`',
        encounter.on_demand ? ", on demand" : ""));
  }
  return join(parts, "; ");
}

std::string milder_form(const Finding& finding) {
  return fmt::format("{}{}", finding.severity >= Severity::error ? "non-blocking " : "", title_of(finding.type));
}

std::string also_at(std::vector<std::string> places, const Options& options) {
  return "also at " + listed(std::move(places), kCopiesNamed, options);
}

std::string copies_of(const Corpus& corpus, const Side& side, const Options& options) {
  std::vector<std::string> places;
  places.reserve(side.copies.size());
  for (const std::size_t copy : side.copies) places.push_back(location_of(corpus.statements[copy].place));
  return also_at(std::move(places), options);
}

std::string stance_and_copies_of(const Corpus& corpus, const Side& side, const Options& options) {
  const std::string stance = stance_of(corpus.statements[side.statement]);
  return side.copies.empty() ? stance : fmt::format("{}; {}", stance, copies_of(corpus, side, options));
}

std::vector<Remark> remarks_on(const Corpus& corpus, const Finding& finding) {
  std::vector<Remark> remarks{{"why", finding.reason}};
  std::vector<std::string> where;
  const auto is_global = [&](const Side& side) {
    return contains(corpus.statements[side.statement].scope->globs, "**");
  };
  if (is_global(finding.a) && is_global(finding.b)) {
    where.emplace_back("both apply to every file");
  } else if (!finding.witness.empty()) {
    where.push_back(fmt::format("both apply to `{}`, for example", finding.witness));
  }
  if (!finding.agents.empty()) where.push_back("loaded together by " + join(finding.agents, ", "));
  if (!where.empty()) remarks.push_back({"where", join(where, "; "), true});
  if (finding.drift) remarks.push_back({"drift", "no known agent loads both files, so agents get different orders"});
  if (finding.pass == Pass::semantic) remarks.push_back({"model", finding.model, true});
  if (finding.pass == Pass::review) remarks.push_back({"reader", finding.model, true});
  if (finding.is_due)
    remarks.push_back({"due", "a side has changed since it was read; `rcg review` looks at it again"});
  // Only a model gives a confidence of its own. A check's is the bound of its level, which would read as a measurement.
  const std::string sureness =
      finding.pass == Pass::semantic ? fmt::format(", confidence {:.0f}%", finding.confidence * 100) : "";
  remarks.push_back({"check", fmt::format("`{}`{}", finding.check, sureness), true});
  return remarks;
}

Remark next_step_for(const std::vector<const Finding*>& findings) {
  std::vector<std::string> arguments;
  arguments.reserve(findings.size() + 1);
  for (const Finding* finding : findings) arguments.push_back(finding->id);
  if (std::ranges::count(findings, Pass::semantic, &Finding::pass) > 0) arguments.emplace_back("--semantic");
  return {"next", fmt::format("{}. If {} intended: `rcg accept {} --reason \"...\"`", advice_on(*findings.front()),
                              findings.size() == 1 ? "both are" : "all are", join(arguments, " "))};
}

std::string fate_of(const results::DiffResult& result, const policy::Loosening& loosening) {
  if (!result.policy_from_base) return "";
  if (loosening.kind != "acceptance") return " (not honoured until it is merged)";
  return result.allowed_by.empty() ? " (not honoured until it is approved or merged)"
                                   : fmt::format(" (allowed by {})", result.allowed_by);
}

std::string way_to_allowance(const results::DiffResult& result) {
  std::vector<const Finding*> stopped = findings_in(result.diff.introduced, result.head.snapshot);
  std::erase_if(stopped, [](const Finding* finding) { return !finding->blocking; });
  if (!result.policy_from_base || stopped.empty()) return "";
  const bool are_accepted = std::ranges::all_of(
      stopped, [&](const Finding* finding) { return result.awaiting_allowance.contains(finding->id); });
  return fmt::format(
      "{} a maintainer with write access, other than the author, approves this change at its last commit, and re-runs "
      "the failed check. A later push voids that. With no second maintainer, merge the acceptance on its own first.",
      are_accepted ? "The acceptance counts once" : "Run its `rcg accept`, commit the result and push. Then");
}

std::string verdict_of(const results::CheckResult& result) {
  const Snapshot& snapshot = result.subject.snapshot;
  std::vector<const Finding*> findings;
  findings.reserve(snapshot.findings.size());
  for (const Finding& finding : snapshot.findings) findings.push_back(&finding);
  std::vector<std::string> parts{snapshot.corpus.files.empty() ? "nothing to check" : tally_of(findings)};
  if (!result.subject.accepted.empty()) parts.push_back(fmt::format("{} accepted", result.subject.accepted.size()));
  if (result.under_min_score)
    parts.push_back(fmt::format("the score is under the minimum of {}", result.subject.policy.config.min_score));
  add_diagnostics(parts, snapshot.diagnostics);
  return join(parts, "; ");
}

std::string verdict_of(const results::DiffResult& result) {
  const diff::Diff& diff = result.diff;
  const std::vector<const Finding*> introduced = findings_in(diff.introduced, result.head.snapshot);
  std::vector<std::string> parts{"introduces " + tally_of(introduced)};
  if (!diff.resolved.empty()) parts.push_back("resolves " + tally_of(findings_in(diff.resolved, result.base.snapshot)));
  if (!diff.accepted.empty()) {
    parts.push_back("accepts " + counted(diff.accepted.size(), "finding") +
                    (result.allowed_by.empty() ? "" : ", as allowed by " + result.allowed_by));
  }
  const auto is_unsaid = [&](const policy::Loosening& each) {
    return result.allowed_by.empty() || each.kind != "acceptance";
  };
  if (const auto count = static_cast<std::size_t>(std::ranges::count_if(result.loosenings, is_unsaid)); count > 0)
    parts.push_back("makes " + counted(count, "policy change") +
                    (result.policy_from_base ? ", not honoured here" : ""));
  const auto old_blocking = std::ranges::count_if(result.head.snapshot.findings, &Finding::blocking) -
                            std::ranges::count_if(introduced, &Finding::blocking);
  if (old_blocking > 0) {
    parts.push_back(fmt::format("leaves {} (see `rcg check`)",
                                counted(static_cast<std::size_t>(old_blocking), "older blocking finding")));
  }
  add_diagnostics(parts, result.diagnostics);
  return join(parts, "; ");
}

std::string verdict_of(const results::ProposalResult& result) {
  std::vector<const Finding*> findings;
  findings.reserve(result.objections.size());
  for (const results::ProposalResult::Objection& objection : result.objections) findings.push_back(&objection.finding);
  return result.rules.empty() ? "nothing to check" : "the proposal meets " + tally_of(findings);
}

std::string unread_of(std::size_t count, std::string_view noun) {
  return count == 0 ? "" : counted(count, noun) + "; `rcg review` has a model look for conflicts in other words";
}

std::string totals_of(const policy::Assessment& assessment) {
  return fmt::format("{} in {}; coherence {}", counted(assessment.score.rule_count, "rule"),
                     counted(assessment.snapshot.corpus.files.size(), "file"),
                     results::score_text(assessment.score.value));
}

std::string totals_of(const results::DiffResult& result) {
  const diff::Diff& diff = result.diff;
  std::vector<std::string> parts;
  const auto add = [&](std::size_t count, std::string_view verb) {
    if (count == 0) return;
    parts.push_back(fmt::format("{} {}", parts.empty() ? counted(count, "rule") : std::to_string(count), verb));
  };
  add(distinct_rules(result.head.snapshot.corpus, diff.added).size(), "added");
  add(distinct_rules(result.base.snapshot.corpus, diff.removed).size(), "removed");
  add(diff.changed.size(), "changed");
  add(diff.moved.size(), "moved");
  const std::string from = results::score_text(result.base.score.value);
  const std::string to = results::score_text(result.head.score.value);
  const char* caveat = diff.closed_by_acceptance.empty() ? "" : ", not counting what was accepted";
  return fmt::format("{}; coherence {}", parts.empty() ? "no rule changed" : join(parts, ", "),
                     from == to
                         ? "stays " + to
                         : fmt::format("{} -> {} ({}{})", from, to,
                                       results::delta_text(result.head.score.value, result.score_delta), caveat));
}

std::string totals_of(const results::IngestResult& result) {
  std::set<std::string_view> trees;
  std::size_t commits = 0;
  for (const results::IngestResult::Entry& entry : result.entries) {
    trees.insert(entry.corpus_tree);
    if (!entry.commit.empty()) ++commits;
  }
  return "stored " + counted(trees.size(), "version") + " of the rules" +
         (commits > 0 ? " for " + counted(commits, "commit") : "");
}

std::string formula_of(const policy::Score& score) {
  if (score.weight == 0) return "no finding lowers the score";
  return fmt::format("the score is max(0, 1 - {:g} / {}): the findings' weight over the number of rules", score.weight,
                     score.rule_count);
}

}  // namespace rcg::report
