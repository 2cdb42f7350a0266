#include <fmt/chrono.h>
#include <fmt/color.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "rcg/model/names.hpp"
#include "rcg/support/escape.hpp"
#include "rcg/support/text.hpp"
#include "report/history_formats.hpp"
#include "report/phrases.hpp"

namespace rcg::report {
namespace {

constexpr std::size_t kSparklineWidth = 60;
constexpr std::size_t kFindingsPerCommit = 3;

std::string tinted(const std::string& text, fmt::terminal_color colour, const Options& options) {
  return options.colour ? fmt::format(fmt::fg(colour), "{}", text) : text;
}

// In UTC, so that a report is the same everywhere.
std::string commit_and_date(const results::CommitLine& commit, const Options& options) {
  return fmt::format("{} {:%F}", tinted(commit.id.substr(0, 10), fmt::terminal_color::yellow, options),
                     fmt::gmtime(static_cast<std::time_t>(commit.time)));
}

std::string commit_text(const results::CommitLine& commit, const Options& options) {
  if (commit.id.empty()) return "a change that is not committed yet";
  return fmt::format("{} {}: {}", commit_and_date(commit, options), one_line(commit.author), one_line(commit.subject));
}

std::string brief_text(const results::FindingBrief& finding) {
  std::string title = finding.type;
  std::ranges::replace(title, '_', ' ');
  return fmt::format("{}{} [{}]: {} and {}", finding.blocking ? "blocking " : "", title, finding.id,
                     printable(location_of(finding.a)), printable(location_of(finding.b)));
}

std::string brief_lines(const std::string& verb, fmt::terminal_color colour,
                        const std::vector<results::FindingBrief>& findings, const Options& options) {
  const std::size_t shown = options.all ? findings.size() : std::min(findings.size(), kFindingsPerCommit);
  std::string lines;
  for (std::size_t i = 0; i < shown; ++i) {
    lines += fmt::format("    {} {}\n", tinted(verb, colour, options), brief_text(findings[i]));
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
  std::string text = result.finding ? brief_text(*result.finding) + "\n\n" : "";
  for (const results::BlameResult::Lineage& rule : result.rules) {
    text +=
        fmt::format("{} [{}]\n  | {}\n", tinted(printable(location_of(rule.place)), fmt::terminal_color::cyan, options),
                    rule.id, one_line(rule.text));
    for (const results::BlameResult::Event& event : rule.events) {
      text += fmt::format("  {} by {}\n", event.kind, commit_text(event.commit, options));
      if (event.place.file != rule.place.file) text += fmt::format("    at {}\n", printable(location_of(event.place)));
      if (one_line(event.text) != one_line(rule.text)) text += fmt::format("    as: {}\n", one_line(event.text));
    }
    text += '\n';
  }
  return text + diagnostic_lines(result.diagnostics) +
         fmt::format("introduced {} {}\n", result.or_earlier ? "by or before" : "by",
                     commit_text(result.introduced_by, options));
}

std::string render(const results::NoteResult& result, std::string_view format, const Options& /*options*/) {
  if (format == "json") return history_json(result);
  std::string text;
  for (const std::string_view line : split(trim(result.text), '\n')) text += printable(line) + '\n';
  return text;
}

}  // namespace rcg::report
