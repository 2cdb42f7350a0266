#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "rcg/model/names.hpp"
#include "rcg/support/escape.hpp"
#include "rcg/support/text.hpp"
#include "report/colour.hpp"
#include "report/history_formats.hpp"
#include "report/phrases.hpp"
#include "report/provenance.hpp"

namespace rcg::report {
namespace {

constexpr std::size_t kSparklineWidth = 60;
constexpr std::size_t kFindingsPerCommit = 3;

std::string commit_and_date(const results::CommitLine& commit, const Options& options) {
  return fmt::format("{} {}", styled(commit.id.substr(0, 10), fmt::fg(fmt::terminal_color::yellow), options),
                     date_of(commit));
}

std::string commit_text(const results::CommitLine& commit, const Options& options) {
  if (commit.id.empty()) return "a change that is not committed yet";
  return fmt::format("{} {}: {}", commit_and_date(commit, options), one_line(commit.author), one_line(commit.subject));
}

std::string brief_text(const results::FindingBrief& finding) {
  return fmt::format("{}{} [{}]: {} and {}", finding.blocking ? "blocking " : "", in_words(finding.type), finding.id,
                     printable(location_of(finding.a)), printable(location_of(finding.b)));
}

std::string brief_lines(const std::string& verb, fmt::terminal_color colour,
                        const std::vector<results::FindingBrief>& findings, const Options& options) {
  const std::size_t shown = options.all ? findings.size() : std::min(findings.size(), kFindingsPerCommit);
  std::string lines;
  for (std::size_t i = 0; i < shown; ++i) {
    lines += fmt::format("    {} {}\n", styled(verb, fmt::fg(colour), options), brief_text(findings[i]));
  }
  if (shown < findings.size())
    lines += fmt::format("    ({} {} more; --all shows them)\n", verb, findings.size() - shown);
  return lines;
}

std::string rule_tally(const results::LogResult::Entry& entry) {
  std::vector<std::string> parts;
  for (const auto& [count, verb] : {std::pair(entry.added, "added"), std::pair(entry.removed, "removed"),
                                    std::pair(entry.changed, "changed"), std::pair(entry.moved, "moved")}) {
    if (count > 0) parts.push_back(fmt::format("{} {}", count, verb));
  }
  return parts.empty() ? "" : " (" + join(parts, ", ") + ")";
}

// From the lowest score to 1, since real scores differ only in their second or third digit.
std::string sparkline(const std::vector<double>& scores) {
  constexpr std::array<std::string_view, 8> bars{"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  const double lowest = std::ranges::min(scores);
  const std::size_t width = std::min(scores.size(), kSparklineWidth);
  std::string line;
  for (std::size_t i = 0; i < width; ++i) {
    const auto at = [&](std::size_t column) { return scores.begin() + std::ptrdiff_t(column * scores.size() / width); };
    const double dip = *std::min_element(at(i), at(i + 1));
    line += bars.at(lowest == 1 ? bars.size() - 1 : std::size_t((dip - lowest) / (1 - lowest) * (bars.size() - 1)));
  }
  return fmt::format("coherence {} now {}, lowest {}\n", line, results::score_text(scores.back()),
                     results::score_text(lowest));
}

std::string finding_tally(const std::vector<results::LogResult::Entry>& entries) {
  std::size_t introduced = 0;
  std::size_t resolved = 0;
  for (const results::LogResult::Entry& entry : entries) {
    introduced += entry.effect.introduced.size();
    resolved += entry.effect.resolved.size();
  }
  return fmt::format("{} open; {} introduced, {} resolved\n", counted(entries.back().effect.finding_count, "finding"),
                     introduced, resolved);
}

std::string diagnostic_lines(const std::vector<Diagnostic>& diagnostics) {
  std::string lines;
  for (const Diagnostic& each : diagnostics) {
    lines += fmt::format("{}: {} [{}]\n", rcg::name_of(each.level), one_line(each.message), each.code);
  }
  return lines;
}

std::string involvement_lines(const results::BlameResult::Involvement& involvement,
                              const std::vector<results::ReaderVerdict>& verdicts) {
  std::string lines = brief_text(involvement.finding) + '\n';
  if (std::ranges::find(verdicts, involvement.reason, &results::ReaderVerdict::why) == verdicts.end())
    lines += fmt::format("  why: {}\n", one_line(involvement.reason));
  if (!involvement.borne_out.file.empty()) {
    lines += fmt::format("  facts: {} bears out {}\n", printable(location_of(involvement.evidence)),
                         printable(location_of(involvement.borne_out)));
  }
  if (!involvement.acceptance.empty()) lines += fmt::format("  accepted: {}\n", one_line(involvement.acceptance));
  return lines;
}

std::string verdict_lines(const results::ReaderVerdict& verdict, const Options& options) {
  std::string lines = fmt::format("  {}\n", one_line(describe(verdict)));
  if (verdict.recorded_by) lines += fmt::format("    recorded by {}\n", commit_text(*verdict.recorded_by, options));
  return lines;
}

// Each finding with the verdicts on it, and then the pairs that have only verdicts.
std::string judgement_lines(const results::BlameResult& result, const Options& options) {
  std::string lines;
  for (const results::BlameResult::Involvement& involvement : result.involvements) {
    lines += involvement_lines(involvement, result.verdicts);
    for (const results::ReaderVerdict& verdict : result.verdicts) {
      if (contains(verdict.findings, involvement.finding.id)) lines += verdict_lines(verdict, options);
    }
  }
  std::map<std::pair<Place, Place>, std::string> pairs;
  for (const results::ReaderVerdict& verdict : result.verdicts) {
    if (!verdict.findings.empty()) continue;
    const auto [said, is_new] = pairs.try_emplace(std::minmax(verdict.a.front().place, verdict.b.front().place));
    for (const auto* side : {&verdict.a, &verdict.b}) {
      const Statement& statement = side->front();
      if (is_new && std::ranges::count(result.rules, statement.id, &results::BlameResult::Lineage::id) == 0)
        said->second += fmt::format("  | {}\n", one_line(statement.text));
    }
    said->second += verdict_lines(verdict, options);
  }
  for (const auto& [places, said] : pairs) {
    lines += fmt::format("no finding between {} and {}\n{}", printable(location_of(places.first)),
                         printable(location_of(places.second)), said);
  }
  return lines.empty() ? lines : lines + '\n';
}

std::string stale_lines(const Diagnostic& stale, const Options& options) {
  std::string lines = fmt::format("  {}: {} [{}]\n", styled("stale", fmt::fg(fmt::terminal_color::red), options),
                                  one_line(stale.message), stale.code);
  if (!has_text(stale.message, location_of(stale.evidence)))
    lines += fmt::format("    evidence: {}\n", printable(location_of(stale.evidence)));
  for (const Correction& each : stale.corrections) {
    lines += fmt::format("    `rcg fix` writes \"{}\" for \"{}\"\n", clipped(one_line(each.replacement)),
                         clipped(one_line(each.was)));
  }
  return lines;
}

std::string age_line(const results::BlameResult::Lineage& rule, const results::CommitLine& newest) {
  const results::CommitLine& added = rule.events.back().commit;
  if (added.id.empty() || rule.or_earlier) return "";
  const std::string age = age_of(added, newest);
  const std::string of_words = age_of(last_worded(rule), newest);
  return fmt::format("  age: {}{}\n", age, age == of_words ? "" : "; in these words, " + of_words);
}

}  // namespace

std::string render(const results::LogResult& result, std::string_view format, const Options& options) {
  if (format == "json") return history_json(result);
  std::string text;
  std::vector<double> scores;
  for (const results::LogResult::Entry& entry : result.entries) {
    const results::CommitEffect& effect = entry.effect;
    scores.push_back(effect.score);
    text +=
        fmt::format("{} {} {}  {}{}\n", commit_and_date(entry.commit, options), results::score_text(effect.score),
                    results::delta_text(effect.score, effect.delta), one_line(entry.commit.subject), rule_tally(entry));
    text += brief_lines("introduced", fmt::terminal_color::red, effect.introduced, options);
    text += brief_lines("resolved", fmt::terminal_color::green, effect.resolved, options);
  }
  if (!scores.empty()) text += '\n';
  text += diagnostic_lines(result.diagnostics);
  if (!scores.empty()) text += finding_tally(result.entries) + sparkline(scores);
  return text + fmt::format("{} of {} changed the rules\n", scores.size(), counted(result.commit_count, "commit"));
}

std::string render(const results::BlameResult& result, std::string_view format, const Options& options) {
  if (format == "json") return history_json(result);
  std::string text = result.finding ? judgement_lines(result, options) : "";
  for (const results::BlameResult::Lineage& rule : result.rules) {
    text += fmt::format("{} [{}]\n  | {}\n",
                        styled(printable(location_of(rule.place)), fmt::fg(fmt::terminal_color::cyan), options),
                        rule.id, one_line(rule.text));
    for (const Diagnostic& stale : rule.stale) text += stale_lines(stale, options);
    text += age_line(rule, result.newest);
    for (const results::BlameResult::Event& event : rule.events) {
      text += fmt::format("  {} by {}\n", event.kind, commit_text(event.commit, options));
      if (event.place.file != rule.place.file) text += fmt::format("    at {}\n", printable(location_of(event.place)));
      if (one_line(event.text) != one_line(rule.text)) text += fmt::format("    as: {}\n", one_line(event.text));
    }
    text += '\n';
  }
  if (!result.finding) text += judgement_lines(result, options);
  text += diagnostic_lines(result.diagnostics);
  if (!result.introduced_by.id.empty() && !result.or_earlier) {
    text += fmt::format("{} old at the newest commit, of {}\n", age_of(result.introduced_by, result.newest),
                        date_of(result.newest));
  }
  return text + fmt::format("introduced {} {}\n", result.or_earlier ? "by or before" : "by",
                            commit_text(result.introduced_by, options));
}

std::string render(const results::NoteResult& result, std::string_view format, const Options& /*options*/) {
  if (format == "json") return history_json(result);
  std::string text;
  for (const std::string_view line : split(trim(result.text), '\n')) text += printable(line) + '\n';
  return text;
}

}  // namespace rcg::report
