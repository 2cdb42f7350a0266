#include "report/annotations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "rcg/model/names.hpp"
#include "rcg/model/outside.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/escape.hpp"
#include "rcg/support/hash.hpp"
#include "rcg/support/text.hpp"
#include "report/phrases.hpp"

namespace rcg::report {
namespace {

class Annotator {
 public:
  explicit Annotator(const Options& options) : root_(options.root.empty() ? "" : options.root + '/') {}

  void add(const results::CheckResult& result) {
    const Snapshot& snapshot = result.subject.snapshot;
    for (const Finding& finding : snapshot.findings) add_finding(snapshot.corpus, finding, {});
    if (result.under_min_score) add_remark({}, "min_score", Level::error, verdict_of(result));
    add_diagnostics(snapshot.diagnostics);
  }

  void add(const results::DiffResult& result) {
    const Snapshot& head = result.head.snapshot;
    std::set<std::size_t> touched(result.diff.added.begin(), result.diff.added.end());
    for (const diff::Edit& edit : result.diff.changed) touched.insert(edit.head);
    for (const diff::Edit& edit : result.diff.moved) touched.insert(edit.head);
    for (const auto& change : result.diff.introduced) add_finding(head.corpus, head.findings[change.finding], touched);
    for (const policy::Loosening& loosening : result.loosenings) {
      add_remark(loosening.place, "policy_change", Level::warning,
                 "This change " + loosening.description + fate_of(result, loosening));
    }
    add_diagnostics(result.diagnostics);
  }

  std::vector<Annotation> take() && {
    std::ranges::stable_sort(annotations_, {}, &Annotation::priority);
    return std::move(annotations_);
  }

 private:
  Place rooted(Place place) const {
    if (!place.file.empty() && !is_outside(place.file)) place.file.insert(0, root_);
    return place;
  }

  // A pull request shows a remark only on a line that it changed, so a touched rule is the one to mark.
  void add_finding(const Corpus& corpus, const Finding& finding, const std::set<std::size_t>& touched) {
    std::vector<std::size_t> rules{finding.b.statement, finding.a.statement};
    for (const Side* side : {&finding.b, &finding.a})
      rules.insert(rules.end(), side->copies.begin(), side->copies.end());
    std::erase_if(rules, [&](std::size_t rule) { return is_outside(corpus.statements[rule].place.file); });
    const auto first_touched = std::ranges::find_if(rules, [&](std::size_t rule) { return touched.contains(rule); });
    const std::size_t own = first_touched == rules.end() ? rules.front() : *first_touched;
    const std::size_t other =
        own == finding.b.statement || contains(finding.b.copies, own) ? finding.a.statement : finding.b.statement;

    const Level level = finding.blocking                     ? Level::error
                        : finding.severity == Severity::info ? Level::note
                                                             : Level::warning;
    Annotation annotation{std::string(rcg::name_of(finding.type)),
                          level,
                          finding.severity,
                          rooted(corpus.statements[own].place),
                          {rooted(corpus.statements[other].place)}};
    for (const std::size_t rule : rules) {
      if (rule != own && rule != other) annotation.related.push_back(rooted(corpus.statements[rule].place));
    }
    // An override's reason calls the winner "the first rule".
    const bool is_second = finding.type == FindingType::valid_override && other == finding.a.statement;
    const std::string here = fmt::format("“{}”", clipped(corpus.statements[own].text));
    const std::string there =
        fmt::format("“{}” ({})", clipped(corpus.statements[other].text), location_of(annotation.related.front()));
    annotation.message = one_line(fmt::format(
        "{} against {}. {} Check: {}.{}", is_second ? there : here, is_second ? here : there, clipped(finding.reason),
        finding.check,
        level == Level::note ? "" : fmt::format(" If both are intended: rcg accept {} --reason ...", finding.id)));
    if (is_outside(annotation.related.front().file)) annotation.related.clear();
    annotation.priority = priority_of(finding);
    annotation.fingerprint = content_hash(root_ + finding.id);
    annotations_.push_back(std::move(annotation));
  }

  void add_diagnostics(const std::vector<Diagnostic>& diagnostics) {
    for (const Diagnostic& diagnostic : diagnostics) {
      const bool is_ours = !is_outside(diagnostic.place.file);
      add_remark(
          is_ours ? diagnostic.place : Place(), diagnostic.code, diagnostic.level,
          is_ours ? diagnostic.message : fmt::format("{}: {}", location_of(diagnostic.place), diagnostic.message));
      annotations_.back().corrections = diagnostic.corrections;
      annotations_.back().priority = priority_of(diagnostic);
    }
  }

  void add_remark(const Place& place, const std::string& check, Level level, const std::string& message) {
    const std::string identity = fmt::format("{}{}\n{}\n{}", root_, place.file, check, message);
    const Severity severity = level == Level::error     ? Severity::error
                              : level == Level::warning ? Severity::warning
                                                        : Severity::info;
    annotations_.push_back({check,
                            level,
                            severity,
                            rooted(place),
                            {},
                            one_line(clipped(message)),
                            content_hash(fmt::format("{} {}", ++repeats_[identity], identity))});
    annotations_.back().priority = priority_of(Diagnostic{.level = level});
  }

  std::string root_;
  std::vector<Annotation> annotations_;
  std::map<std::string, int> repeats_;
};

}  // namespace

std::vector<Annotation> annotations_of(const results::Result& result, const Options& options, std::string_view format) {
  Annotator annotator(options);
  if (const auto* check = std::get_if<results::CheckResult>(&result)) {
    annotator.add(*check);
  } else if (const auto* diff = std::get_if<results::DiffResult>(&result)) {
    annotator.add(*diff);
  } else {
    throw Error(fmt::format("the format '{}' is for `rcg check` and `rcg diff`", format));
  }
  return std::move(annotator).take();
}

}  // namespace rcg::report
