#include "commands/review/change.hpp"

#include <fmt/format.h>

#include "commands/review/consultation.hpp"
#include "rcg/model/outside.hpp"
#include "rcg/review/standing.hpp"

namespace rcg::commands {
namespace {

// No reader is shown those. Nothing if it has none.
std::optional<Corpus> without_outside_files(const Corpus& corpus) {
  if (std::ranges::none_of(corpus.files, is_outside, &RuleFile::path)) return std::nullopt;
  Corpus own = corpus;
  std::erase_if(own.files, [](const RuleFile& file) { return is_outside(file.path); });
  std::erase_if(own.statements, [](const Statement& statement) { return is_outside(statement.place.file); });
  return own;
}

}  // namespace

std::vector<Diagnostic> review_change(engine::Workspace& workspace, const Comparison& comparison, const Corpus& base,
                                      engine::ParsedCorpus& head) {
  const ReviewJudge& judge = comparison.judge.value();
  engine::ParsedCorpus shown = head;
  if (!comparison.honours_marks) shown.policy.reviews.readings.clear();
  shown.input.is_draft = true;
  // Outside rules need no review, and may be confidential.
  shown.input.outside = nullptr;
  ReadingRoom room(workspace, std::move(shown), &base, task_tokens_for(judge, comparison.task_tokens));
  const Consultation consultation = consult(workspace, room, judge);
  if (workspace.models().options().dry_run) return {};
  if (!consultation.failure.empty()) throw Error(consultation.failure);
  // Otherwise one very long line would carry any change past the judge.
  for (const Diagnostic& gap : room.gaps()) {
    if (gap.code == "not_covered") throw Error(gap.place.file + ": " + gap.message);
  }
  std::vector<Diagnostic> diagnostics;
  if (consultation.passed_trial == false) diagnostics.push_back(failed_trial(consultation.reader));

  config::Reviews found = room.records().shared;
  found.add(room.records().personal);
  // Nothing is recorded for anyone to see, so this reading can tighten the gate but not loosen it.
  for (config::Reading& reading : found.readings) reading.is_weak = true;
  std::erase_if(found.verdicts,
                [](const config::Verdict& each) { return each.kind == config::Verdict::Kind::compatible; });
  for (const results::ReviewResult::Entry& entry : room.summary().entries) {
    if (entry.outcome != "cleared") continue;
    diagnostics.push_back({entry.a.place, "doubted_finding", Level::note,
                           fmt::format("{} takes the finding {} for false: {} To clear it, run `rcg review compatible "
                                       "{} --reason \"...\"`",
                                       consultation.reader, entry.finding, entry.why, entry.finding)});
  }
  head.policy.reviews.add(found);
  head.input.is_draft |= !found.verdicts.empty();
  return diagnostics;
}

bool lend_verdicts(const policy::Assessment& later, engine::ParsedCorpus& earlier) {
  const config::Reviews borrowed = review::borrowed_from(later, earlier.policy.reviews);
  if (review::standing_verdicts(earlier.snapshot.corpus, borrowed, earlier.policy.glossary).empty()) return false;
  earlier.policy.reviews.add(borrowed);
  // Or the store would take this for the commit's own snapshot.
  earlier.input.is_draft = true;
  return true;
}

std::size_t count_unread(const policy::Assessment& subject, const Corpus* base, std::vector<Diagnostic>& diagnostics) {
  const std::optional<Corpus> own = without_outside_files(subject.snapshot.corpus);
  const review::KeyedCorpus keyed(own ? *own : subject.snapshot.corpus);
  const review::Coverage coverage(
      keyed, subject.policy.reviews.readings,
      base == nullptr ? std::vector<bool>() : review::changed_since(review::KeyedCorpus(*base), keyed));
  const std::size_t count = coverage.unread_count();
  // One agent may load a file in a scope of its own, which no review has.
  const config::Config& config = subject.policy.config;
  if (count == 0 || !config.require_review || !config.agent.empty()) return count;
  std::size_t first = 0;
  while (!coverage.is_unread(first)) ++first;
  diagnostics.push_back({keyed.corpus().statements[first].place, "unread_rules", Level::error,
                         fmt::format("`require_review` is on, and statements are unread: {}, the first here. Have them "
                                     "read with `rcg review`, and commit {}/",
                                     count, config::reviews_folder)});
  return count;
}

}  // namespace rcg::commands
