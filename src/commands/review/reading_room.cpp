#include "commands/review/reading_room.hpp"

#include <fmt/format.h>

#include <map>

#include "rcg/review/standing.hpp"

namespace rcg::commands {
namespace {

using Kind = config::Verdict::Kind;

policy::Assessment without_models(engine::Workspace& workspace, engine::ParsedCorpus parsed) {
  parsed.input.uses_models = false;
  return workspace.engine().analyse(std::move(parsed));
}

std::shared_ptr<FileSet> tracked_part(const engine::Workspace& workspace, const engine::Input& input) {
  if (input.commit || input.is_draft || !workspace.has_work_tree()) return input.files;
  return workspace.repository().staged_files(workspace.root());
}

}  // namespace

ReadingRoom::ReadingRoom(engine::Workspace& workspace, engine::ParsedCorpus parsed, const Corpus* base,
                         std::size_t task_tokens)
    : workspace_(workspace),
      parsed_(std::move(parsed)),
      subject_(without_models(workspace, parsed_)),
      keyed_(subject_.snapshot.corpus),
      wanted_(base == nullptr ? std::vector<bool>() : review::changed_since(review::KeyedCorpus(*base), keyed_)),
      sheets_(review::sheets_of(keyed_.corpus(), *parsed_.input.files)),
      planner_(keyed_.corpus(), sheets_, task_tokens == 0 ? review::kDefaultTaskTokens : task_tokens),
      tracked_(tracked_part(workspace, parsed_.input)),
      unread_before_(unread_count()) {
  for (const review::Sheet& sheet : sheets_) {
    for (const RuleFile* file : sheet.files) {
      if (!tracked_->find(file->path)) untracked_.insert(file->path);
    }
  }
}

std::vector<review::Task> ReadingRoom::tasks(std::size_t most, bool honours_weak_marks) const {
  std::vector<config::Reading> readings = parsed_.policy.reviews.readings;
  if (!honours_weak_marks) readings = review::without_weak_marks(std::move(readings));
  std::vector<review::Task> tasks;
  while (tasks.size() < most) {
    std::optional<review::Task> task = planner_.next(review::Coverage(keyed_, readings, wanted_));
    if (!task) break;
    readings.push_back(review::reading_of(keyed_, task->asked, task->shown, {}));
    tasks.push_back(std::move(*task));
  }
  return tasks;
}

std::size_t ReadingRoom::unread_count() const {
  return review::Coverage(keyed_, parsed_.policy.reviews.readings, wanted_).unread_count();
}

std::vector<Diagnostic> ReadingRoom::gaps() const {
  std::map<std::string, std::vector<Place>> by_file;
  for (const std::size_t statement : planner_.oversized()) {
    const Place& place = keyed_.corpus().statements[statement].place;
    if (wanted_.empty() || wanted_[statement]) by_file[place.file].push_back(place);
  }
  std::vector<Diagnostic> diagnostics;
  diagnostics.reserve(by_file.size());
  for (const auto& [file, places] : by_file) {
    diagnostics.push_back({places.front(), "not_covered", Level::warning,
                           fmt::format("statements on lines that are too long for a task are not read: {}, the first "
                                       "here. Wrap the lines, or raise --task-tokens",
                                       places.size())});
  }
  std::ranges::copy_if(subject_.snapshot.diagnostics, std::back_inserter(diagnostics),
                       [](const Diagnostic& each) { return each.level == Level::error && each.code != "stale_fact"; });
  for (Diagnostic& diagnostic : diagnostics) diagnostic.level = Level::warning;
  for (const std::string& path : untracked_) {
    diagnostics.push_back({{path},
                           "untracked_files",
                           Level::note,
                           "git does not track this file, so what a reader says of it stays in this clone. To share "
                           "it, `git add` it before the review"});
  }
  return diagnostics;
}

std::vector<review::PlacedVerdict> ReadingRoom::verdicts_in(const review::Reply& reply) const {
  return review::verdicts_in(reply, {subject_, keyed_, sheets_, *parsed_.input.files, *tracked_});
}

bool ReadingRoom::is_personal(std::size_t statement) const {
  return untracked_.contains(keyed_.corpus().statements[statement].place.file);
}

void ReadingRoom::take(std::vector<review::PlacedVerdict> verdicts, const std::string& reader, bool is_weak) {
  for (review::PlacedVerdict& placed : verdicts) {
    config::Verdict& verdict = placed.verdict;
    if (is_weak && verdict.kind == Kind::compatible) continue;
    verdict.reader = reader;
    verdict.is_sure = verdict.is_sure && !is_weak;
    verdict.path = config::path_for(verdict);
    // Split tasks overlap, and a later reader confirms what an earlier one found.
    const auto same_sides = [](const std::vector<config::Wording>& ours, const std::vector<config::Wording>& theirs) {
      return std::ranges::equal(ours, theirs, [](const config::Wording& x, const config::Wording& y) {
        return x.text == y.text && x.context == y.context;
      });
    };
    const auto says_as_much = [&](const config::Verdict& old) {
      return old.kind == verdict.kind && (old.is_sure || !verdict.is_sure) &&
             old.evidence.line_key == verdict.evidence.line_key &&
             ((same_sides(old.a, verdict.a) && same_sides(old.b, verdict.b)) ||
              (same_sides(old.a, verdict.b) && same_sides(old.b, verdict.a)));
    };
    if (std::ranges::any_of(taken_, says_as_much, &review::PlacedVerdict::verdict)) continue;
    taken_.push_back(placed);
    std::vector<std::size_t> members = placed.a.members();
    if (verdict.kind != Kind::stale_fact) std::ranges::copy(placed.b.members(), std::back_inserter(members));
    const bool is_private = std::ranges::any_of(members, [&](std::size_t member) { return is_personal(member); });
    if (std::ranges::any_of(parsed_.policy.reviews.verdicts, [&](const config::Verdict& old) {
          return says_as_much(old) && (is_private || config::is_review_record(old.path));
        }))
      continue;
    (is_private ? records_.personal : records_.shared).verdicts.push_back(verdict);
    parsed_.policy.reviews.verdicts.push_back(verdict);
  }
}

void ReadingRoom::mark_read(const std::vector<std::size_t>& asked, const std::vector<std::size_t>& shown,
                            const std::string& reader, bool is_weak) {
  std::vector<config::Reading>& readings = parsed_.policy.reviews.readings;
  const auto keep = [&](config::Reading reading, config::Reviews& records, bool is_shared) {
    if (reading.asked.empty()) return;
    reading.reader = reader;
    reading.is_weak = is_weak;
    if (!is_shared) reading.untracked.assign(untracked_.begin(), untracked_.end());
    reading.path = config::path_for(reading);
    records.readings.push_back(reading);
    if (!is_shared) reading.path.clear();
    readings.push_back(std::move(reading));
  };
  const auto shared_part = [&](std::vector<std::size_t> statements) {
    std::erase_if(statements, [&](std::size_t statement) { return is_personal(statement); });
    return statements;
  };
  std::vector<config::Reading> committed;
  std::ranges::copy_if(readings, std::back_inserter(committed),
                       [](const config::Reading& reading) { return config::is_review_record(reading.path); });
  const std::vector<std::size_t> shared = shared_part(shown);
  keep(review::reading_of(keyed_, shared_part(asked), shared, committed), records_.shared, true);
  if (shared.size() < shown.size()) keep(review::reading_of(keyed_, asked, shown, {}), records_.personal, false);
}

results::ReviewResult::Entry ReadingRoom::entry_of(const review::PlacedVerdict& placed,
                                                   const policy::Assessment& after) const {
  const auto side_of = [&](const Side& side) -> results::ReviewResult::Side {
    return {keyed_.corpus().statements[side.statement].place, keyed_.text(side.statement)};
  };
  const config::Verdict& verdict = placed.verdict;
  results::ReviewResult::Entry entry{std::string(config::name_of(verdict.kind)), "stale",    "", side_of(placed.a),
                                     {placed.evidence, verdict.evidence.quote},  verdict.why};
  if (verdict.kind == Kind::stale_fact) return entry;
  entry.b = side_of(placed.b);
  const bool is_acquittal = verdict.kind == Kind::compatible;
  const std::vector<Finding> findings = (is_acquittal ? subject_ : after).all_findings();
  const review::Standing sides{&verdict, {placed.a.statement}, {placed.b.statement}};
  const auto finding = std::ranges::find_if(findings, [&](const Finding& each) { return sides.is_among(each); });
  entry.finding = finding == findings.end() ? "" : finding->id;
  entry.outcome = is_acquittal                                                                  ? "cleared"
                  : finding == findings.end()                                                   ? "apart"
                  : finding->type == FindingType::valid_override                                ? "overridden"
                  : std::ranges::count(after.snapshot.findings, finding->id, &Finding::id) == 0 ? "accepted"
                  : finding->blocking                                                           ? "blocking"
                                                                                                : "reported";
  return entry;
}

results::ReviewResult ReadingRoom::summary() const {
  results::ReviewResult result{.unread = unread_count(), .diagnostics = gaps()};
  result.read = unread_before_ - std::min(unread_before_, result.unread);
  if (taken_.empty()) return result;
  engine::ParsedCorpus draft = parsed_;
  draft.input.is_draft = true;
  const policy::Assessment after = without_models(workspace_, std::move(draft));
  for (const review::PlacedVerdict& placed : taken_) result.entries.push_back(entry_of(placed, after));
  return result;
}

}  // namespace rcg::commands
