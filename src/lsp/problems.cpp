#include "lsp/problems.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "lsp/accept_comment.hpp"
#include "rcg/model/location.hpp"
#include "rcg/model/names.hpp"
#include "rcg/support/escape.hpp"
#include "rcg/support/text.hpp"

namespace rcg::lsp {
namespace {

constexpr std::size_t kMostRelatedPlaces = 10;
constexpr std::size_t kLongestQuotation = 200;

Problem problem_at(const Text& text, Span span, Level level, std::string_view code, const std::string& message) {
  const int severity = level == Level::error ? 1 : level == Level::warning ? 2 : 3;
  return {span,
          {{"range", text.range_of(span)},
           {"severity", severity},
           {"source", "rcg"},
           {"code", code},
           {"message", one_line(message)}}};
}

void add_side(View& view, const Finding& finding, const Side& own, const Side& other, Problems& problems) {
  const std::vector<Statement>& statements = view.corpus().statements;
  Json related = Json::array();
  for (const std::size_t member : other.members()) {
    const Statement& rival = statements[member];
    if (related.size() == kMostRelatedPlaces) break;
    related.push_back({{"location", view.location_of(rival.place.file, view.text_of(rival.place.file).span_of(rival))},
                       {"message", one_line(clipped(rival.text, kLongestQuotation))}});
  }
  // Not every editor shows related places, so the message names one too.
  const Statement& rival = statements[other.statement];
  const std::string message =
      fmt::format("Conflicts with “{}” ({}). {}{}", clipped(rival.text, kLongestQuotation), location_of(rival.place),
                  clipped(finding.reason),
                  finding.drift ? " No known agent loads both files, so agents get different orders." : "");
  for (const std::size_t member : own.members()) {
    const Statement& rule = statements[member];
    const Text& text = view.text_of(rule.place.file);
    Problem problem =
        problem_at(text, text.span_of(rule), finding.blocking ? Level::error : Level::warning, finding.check, message);
    problem.published["relatedInformation"] = related;
    problem.published["data"] = {{"finding", finding.id}, {"type", name_of(finding.type)}};
    problem.rule = &rule;
    problem.rival = &rival;
    problems[rule.place.file].push_back(std::move(problem));
  }
}

// A diagnostic has only lines. Where several sentences share them, its correction or its words tell which is meant.
Span span_of_diagnostic(const Corpus& corpus, const Text& text, const Diagnostic& diagnostic) {
  const Place& place = diagnostic.place;
  const Span lines = text.lines(place.line, place.end_line);
  std::vector<const Statement*> there;
  for (const Statement& statement : corpus.statements) {
    if (statement.place.line <= std::max(place.line, place.end_line) && statement.place.end_line >= place.line &&
        statement.place.file == place.file)
      there.push_back(&statement);
  }
  if (there.empty() || diagnostic.code.ends_with("_acceptance")) return lines;

  const std::vector<std::string_view> parts = split(diagnostic.message, '`');
  std::size_t fault = parts.size() > 2 ? text.bytes_in(lines).find(parts[1]) : std::string::npos;
  if (fault != std::string::npos) fault += lines.start;
  if (diagnostic.corrections.size() == 1 && diagnostic.kind != "mirror")
    fault = text.offset_of(diagnostic.corrections.front().line, diagnostic.corrections.front().column);
  for (const Statement* statement : there) {
    const Span span = text.span_of(*statement);
    if (span.start <= fault && fault < span.end) return span;
  }
  const Span all{text.span_of(*there.front()).start, text.span_of(*there.back()).end};
  return all.start < all.end ? all : lines;
}

void add_diagnostic(View& view, const Diagnostic& diagnostic, Problems& problems) {
  if (diagnostic.place.file.empty()) return;
  const Text& text = view.text_of(diagnostic.place.file);
  Problem problem = problem_at(text, span_of_diagnostic(view.corpus(), text, diagnostic), diagnostic.level,
                               diagnostic.code, diagnostic.message);
  problem.diagnostic = &diagnostic;
  // The evidence of a loss is a file that is gone.
  if (const Place& evidence = diagnostic.evidence;
      !evidence.file.empty() && !view.text_of(evidence.file).bytes().empty()) {
    const Span span = view.text_of(evidence.file).lines(evidence.line, evidence.end_line);
    problem.published["relatedInformation"].push_back(
        {{"location", view.location_of(evidence.file, span)}, {"message", "What the repository says"}});
  }
  problems[diagnostic.place.file].push_back(std::move(problem));
}

void add_missing_reasons(View& view, Problems& problems) {
  std::set<Place> places;
  for (const policy::AcceptedFinding& accepted : view.assessment().accepted) {
    for (const policy::AcceptanceSource& source : accepted.sources) {
      if (source.reason != kReasonToReplace || !places.insert(source.place).second) continue;
      const Text& text = view.text_of(source.place.file);
      Span span = text.lines(source.place.line, source.place.line);
      if (const std::size_t at = text.bytes_in(span).find(kReasonToReplace); at != std::string::npos)
        span = {span.start + at, span.start + at + kReasonToReplace.size()};
      problems[source.place.file].push_back(problem_at(text, span, Level::warning, "reason_missing",
                                                       "The conflict is accepted. Replace this with the reason."));
    }
  }
}

// An open file must not look clean when it was not checked.
void add_failure(View& view, const Diagnostic& failure, Problems& problems) {
  add_diagnostic(view, failure, problems);
  const Place& cause = failure.place;
  for (const auto& [path, uri] : view.open_files()) {
    if (path == cause.file || !view.project().owns(path)) continue;
    const Text& text = view.text_of(path);
    problems[path].push_back(
        problem_at(text, text.lines(1, 1), Level::warning, "not_checked",
                   fmt::format("No rule was checked. {}{}", cause.file.empty() ? "" : location_of(cause) + ": ",
                               failure.message)));
  }
}

}  // namespace

Problems problems_of(View& view) {
  Problems problems;
  if (const std::optional<Diagnostic>& failure = view.project().failure()) add_failure(view, *failure, problems);
  const Snapshot& snapshot = view.assessment().snapshot;
  for (const Finding& finding : snapshot.findings) {
    // It needs no action, so it is left to hover.
    if (finding.severity == Severity::info) continue;
    add_side(view, finding, finding.a, finding.b, problems);
    add_side(view, finding, finding.b, finding.a, problems);
  }
  for (const Diagnostic& diagnostic : snapshot.diagnostics) add_diagnostic(view, diagnostic, problems);
  add_missing_reasons(view, problems);
  for (auto& [path, list] : problems) std::ranges::stable_sort(list, {}, &Problem::span);
  return problems;
}

}  // namespace rcg::lsp
