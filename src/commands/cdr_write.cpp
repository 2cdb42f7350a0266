#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>
#include <ctime>

#include "commands/editing/decision_record.hpp"
#include "commands/editing/project_files.hpp"
#include "commands/editing/rewording.hpp"
#include "commands/editing/rule_edit.hpp"
#include "rcg/commands/decide.hpp"
#include "rcg/policy/acceptance.hpp"
#include "rcg/support/text.hpp"

namespace rcg::commands {
namespace {

class OptionWriter {
 public:
  OptionWriter(Reworder& reworder, const Corpus& corpus, const Finding& finding)
      : reworder_(reworder), corpus_(corpus), sides_{&finding.a, &finding.b} {}

  std::vector<Decision> options() {
    // A change to the side with fewer wordings settles more, and an exception is the narrower rule.
    const std::size_t lesser =
        lower_by([&](std::size_t side) { return std::tuple(other_wordings(side), sides_.at(side)->copies.size()); });
    const std::size_t narrower = lower_by([&](std::size_t side) {
      return std::tuple(other_wordings(side) > 0, contains(rule(side).scope.globs, "**"), rule(side).conditions.empty(),
                        -std::ssize(rule(side).text));
    });
    Decision edit = worded(Option::edit, lesser, &Reworder::in_agreement);
    if (edit.wording.empty()) edit = worded(Option::edit, lesser, &Reworder::in_deference);
    return {worded(Option::add_exception, narrower, &Reworder::as_exception),
            edit,
            {Option::mark_intentional, 0, "Both rules are intended, each in its own context."},
            {Option::deprecate, lesser,
             fmt::format("Deprecated in favour of the rule in {}.", rule(1 - lesser).place.file)}};
  }

 private:
  const Statement& rule(std::size_t side) const { return corpus_.statements[sides_.at(side)->statement]; }
  bool is_principle(std::size_t side) const { return corpus_.file(rule(side).place.file)->constitution; }

  std::ptrdiff_t other_wordings(std::size_t side) const {
    return std::ranges::count_if(sides_.at(side)->copies,
                                 [&](std::size_t copy) { return corpus_.statements[copy].id != rule(side).id; });
  }

  // The constitution is the last thing to change.
  template <class Cost>
  std::size_t lower_by(const Cost& cost) const {
    return std::pair(is_principle(0), cost(0)) < std::pair(is_principle(1), cost(1)) ? 0 : 1;
  }

  Decision worded(Option option, std::size_t preferred,
                  std::string (Reworder::*word)(const Statement&, const Statement&)) {
    for (const std::size_t side : {preferred, 1 - preferred}) {
      if (side != preferred && is_principle(side)) break;
      if (std::string wording = (reworder_.*word)(rule(side), rule(1 - side)); !wording.empty())
        return {option, side, std::move(wording)};
    }
    return {option, preferred};
  }

  Reworder& reworder_;
  const Corpus& corpus_;
  std::array<const Side*, 2> sides_;
};

}  // namespace

results::RecordsResult write_records(engine::Workspace& workspace, const RecordsRequest& request) {
  const std::filesystem::path root = workspace.root_on_disk();
  const std::string folder = folder_in_project(request.folder);
  const engine::Input on_disk = workspace.input({});
  const policy::Assessment subject = workspace.engine().assess(on_disk);
  const Corpus& corpus = subject.snapshot.corpus;
  std::vector<Record> records = read_records(root, folder);
  int number = records.empty() ? 0 : records.back().number;
  // A conflict that is open although its record was applied has come back, or is what remains of it.
  std::erase_if(records, [](const Record& record) { return record.status.starts_with("applied"); });
  std::vector<config::Acceptance> subjects;
  std::ranges::transform(records, std::back_inserter(subjects), &Record::as_acceptance);
  policy::AcceptanceIndex recorded(std::move(subjects), subject.policy.glossary);

  results::RecordsResult result;
  std::vector<const Finding*> unrecorded;
  std::size_t waiting = 0;
  for (const Finding& finding : subject.snapshot.findings) {
    if (finding.severity == Severity::info) continue;
    const std::set<std::size_t> covering = recorded.covering(corpus, finding);
    const auto record = covering.empty() ? std::ranges::find(records, finding.id, &Record::finding)
                                         : records.begin() + static_cast<std::ptrdiff_t>(*covering.begin());
    if (record == records.end()) {
      unrecorded.push_back(&finding);
    } else {
      result.kept.push_back({record->name(), record->file, finding.id});
      if (record->is_open()) ++waiting;
    }
  }
  std::ranges::stable_sort(unrecorded, std::greater{},
                           [](const Finding* finding) { return std::pair(finding->blocking, finding->severity); });
  const std::size_t count = std::min(unrecorded.size(), request.limit - std::min(request.limit, waiting));
  result.remaining = unrecorded.size() - count;
  unrecorded.resize(count);

  Reworder reworder(workspace.engine(), on_disk, subject);
  const std::string today = fmt::format("{:%Y-%m-%d}", fmt::localtime(std::time(nullptr)));
  for (const Finding* finding : unrecorded) {
    const std::string name = Record{.number = ++number}.name();
    const std::string file = fmt::format("{}/{}.md", folder, name);
    write_project_file(
        root, file, record_text(number, today, corpus, *finding, OptionWriter(reworder, corpus, *finding).options()));
    result.written.push_back({name, file, finding->id});
  }
  std::ranges::copy_if(subject.snapshot.diagnostics, std::back_inserter(result.diagnostics),
                       [](const Diagnostic& d) { return d.level == Level::error; });
  return result;
}

}  // namespace rcg::commands
