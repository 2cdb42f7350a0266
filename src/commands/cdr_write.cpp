#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>
#include <ctime>

#include "commands/editing/decision_record.hpp"
#include "commands/editing/project_files.hpp"
#include "commands/editing/rewording.hpp"
#include "commands/editing/rule_edit.hpp"
#include "commands/history/rule_ages.hpp"
#include "rcg/commands/decide.hpp"
#include "rcg/config/diagnostics.hpp"
#include "rcg/policy/acceptance.hpp"
#include "rcg/support/text.hpp"

namespace rcg::commands {
namespace {

using RuleAges = std::map<std::size_t, RuleAge>;

// A side is as old as its oldest copy: copying a stale rule does not renew it.
const RuleAge* age_of(const Side& side, const RuleAges& ages) {
  if (ages.empty()) return nullptr;
  return &ages.at(std::ranges::max(side.members(), {}, [&](std::size_t rule) { return ages.at(rule).commits; }));
}

// 0 or 1; nothing if the two came together, or their ages are not known.
std::optional<std::size_t> older_side(const Finding& finding, const RuleAges& ages) {
  if (ages.empty() || age_of(finding.a, ages)->commits == age_of(finding.b, ages)->commits) return std::nullopt;
  return age_of(finding.a, ages)->commits > age_of(finding.b, ages)->commits ? 0 : 1;
}

std::array<std::string, 2> describe_ages(const Finding& finding, const RuleAges& ages) {
  std::array<std::string, 2> sentences;
  const std::optional<std::size_t> older = older_side(finding, ages);
  for (std::size_t side = 0; side < 2 && !ages.empty(); ++side) {
    const RuleAge& age = *age_of(side == 0 ? finding.a : finding.b, ages);
    sentences.at(side) = fmt::format(
        "{}{}.",
        !age.oldest ? "Not committed yet"
                    : fmt::format("In force since {:%Y-%m-%d} (commit {:.10}){}", fmt::gmtime(age.oldest->time),
                                  age.oldest->id, age.or_earlier ? " or earlier" : ""),
        !older          ? ""
        : older == side ? "; the older of the two"
                        : "; the newer of the two");
  }
  return sentences;
}

class OptionWriter {
 public:
  OptionWriter(Reworder& reworder, const Corpus& corpus, const Finding& finding, std::optional<std::size_t> older)
      : reworder_(reworder), corpus_(corpus), sides_{&finding.a, &finding.b}, older_(older) {}

  std::vector<Decision> options() {
    // The older rule is the stale one, a change to the side with fewer wordings settles more, and an exception is the
    // narrower rule.
    const std::size_t lesser = lower_by([&](std::size_t side) {
      return std::tuple(is_newer(side), other_wordings(side), sides_.at(side)->copies.size());
    });
    const std::size_t narrower = lower_by([&](std::size_t side) {
      return std::tuple(other_wordings(side) > 0, contains(rule(side).scope->globs, "**"),
                        rule(side).conditions.empty(), -std::ssize(rule(side).text));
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
  bool is_newer(std::size_t side) const { return older_ == 1 - side; }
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
      if (side != preferred && (is_principle(side) || (option == Option::edit && is_newer(side)))) break;
      if (std::string wording = (reworder_.*word)(rule(side), rule(1 - side)); !wording.empty())
        return {option, side, std::move(wording)};
    }
    return {option, preferred};
  }

  Reworder& reworder_;
  const Corpus& corpus_;
  std::array<const Side*, 2> sides_;
  std::optional<std::size_t> older_;
};

}  // namespace

results::RecordsResult write_records(engine::Workspace& workspace, const RecordsRequest& request) {
  const std::filesystem::path root = workspace.root_on_disk();
  const std::string folder = folder_in_project(request.folder);
  const engine::Input on_disk = workspace.input_on_disk(engine::Audience::team);
  const policy::Assessment subject = workspace.engine().assess(on_disk);
  const Corpus& corpus = subject.snapshot.corpus;
  std::vector<Record> records = read_records(root, folder);
  int number = records.empty() ? 0 : records.back().number;
  // A conflict that is open although its record was applied has come back, or is what remains of it.
  std::erase_if(records, [](const Record& record) { return record.status.starts_with("applied"); });
  std::vector<config::Acceptance> subjects;
  std::ranges::transform(records, std::back_inserter(subjects), &Record::as_acceptance);
  policy::AcceptanceIndex recorded(std::move(subjects), subject.policy.glossary);

  results::RecordsResult result{.diagnostics = on_disk.omissions};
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

  std::vector<std::size_t> rules;
  for (const Finding* finding : unrecorded) {
    for (const Side* side : {&finding->a, &finding->b}) std::ranges::copy(side->members(), std::back_inserter(rules));
  }
  const RuleAges ages = ages_of(workspace, corpus, rules);
  Reworder reworder(workspace.engine(), on_disk, subject);
  const std::string today = fmt::format("{:%Y-%m-%d}", fmt::localtime(std::time(nullptr)));
  for (const Finding* finding : unrecorded) {
    const std::string name = Record{.number = ++number}.name();
    const std::string file = fmt::format("{}/{}.md", folder, name);
    write_project_file(root, file,
                       record_text(number, today, corpus, *finding, describe_ages(*finding, ages),
                                   OptionWriter(reworder, corpus, *finding, older_side(*finding, ages)).options()));
    result.written.push_back({name, file, finding->id});
  }
  std::ranges::copy_if(subject.snapshot.diagnostics, std::back_inserter(result.diagnostics),
                       [](const Diagnostic& d) { return d.level == Level::error || config::leaves_file_unread(d); });
  return result;
}

}  // namespace rcg::commands
