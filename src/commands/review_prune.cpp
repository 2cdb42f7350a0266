#include <fmt/format.h>

#include <set>

#include "commands/review/occasion.hpp"
#include "commands/review/record_files.hpp"
#include "rcg/commands/review.hpp"
#include "rcg/config/diagnostics.hpp"
#include "rcg/review/standing.hpp"
#include "rcg/support/text.hpp"

namespace rcg::commands {
namespace {

std::vector<std::size_t> read_statements(const review::KeyedCorpus& keyed,
                                         const std::vector<config::Reading>& readings) {
  const review::Coverage coverage(keyed, readings);
  std::vector<std::size_t> read;
  for (std::size_t statement = 0; statement < keyed.size(); ++statement) {
    if (!coverage.is_unread(statement)) read.push_back(statement);
  }
  return read;
}

// Whatever counts as read has met all else that does, so one mark can stand for it.
config::Reviews folded_marks(const review::KeyedCorpus& keyed, const std::vector<config::Reading>& readings) {
  const std::vector<std::size_t> by_any = read_statements(keyed, readings);
  const std::vector<std::size_t> by_trusted = read_statements(keyed, review::without_weak_marks(readings));
  config::Reviews folded;
  for (const bool is_weak : {false, true}) {
    const std::vector<std::size_t>& read = is_weak ? by_any : by_trusted;
    if (read.empty() || (is_weak && by_any == by_trusted)) continue;
    config::Reading& reading = folded.readings.emplace_back(review::reading_of(keyed, read, read, {}));
    reading.is_weak = is_weak;
    reading.path = config::path_for(reading);
  }
  return folded;
}

}  // namespace

results::ReviewResult prune_reviews(engine::Workspace& workspace) {
  require_place_for_records(workspace);
  const engine::Input input = workspace.input({});
  const policy::Assessment subject = workspace.engine().assess(input);
  for (const Diagnostic& diagnostic : subject.snapshot.diagnostics) {
    // Its verdicts are without their sides only until the file is mended.
    if (config::leaves_file_unread(diagnostic))
      throw Error(fmt::format("cannot tell what has ended while {} is unreadable", diagnostic.place.file));
  }
  const Corpus& corpus = subject.snapshot.corpus;
  const config::Reviews& reviews = subject.policy.reviews;
  std::set<std::string> kept;
  for (const review::Standing& each : review::standing_verdicts(corpus, reviews, subject.policy.glossary)) {
    if (each.verdict->kind != config::Verdict::Kind::stale_fact ||
        !review::stale_facts(corpus, {each}, *input.files, input.root).empty())
      kept.insert(each.verdict->path);
  }
  // Personal marks stay as they are, and none of them may pass into a shared one.
  std::vector<config::Reading> shared = reviews.readings;
  std::erase_if(shared, [](const config::Reading& reading) { return !config::is_review_record(reading.path); });
  const review::KeyedCorpus keyed(corpus);
  Records fresh{folded_marks(keyed, shared)};
  for (const config::Reading& reading : fresh.shared.readings) kept.insert(reading.path);
  std::erase_if(fresh.shared.readings, [&](const config::Reading& reading) { return contains(shared, reading); });

  results::ReviewResult result{.written = write_review_records(workspace, fresh)};
  const auto drop = [&](const std::string& path) {
    if (kept.contains(path) || !config::is_review_record(path)) return;
    remove_review_record(workspace, path);
    result.removed.push_back(path);
  };
  for (const config::Verdict& verdict : reviews.verdicts) drop(verdict.path);
  for (const config::Reading& reading : shared) drop(reading.path);
  result.unread = review::Coverage(keyed, workspace.engine().reviews_of(workspace.input({})).readings).unread_count();
  return result;
}

}  // namespace rcg::commands
