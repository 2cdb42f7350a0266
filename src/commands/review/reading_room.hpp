#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "rcg/engine/workspace.hpp"
#include "rcg/results/review.hpp"
#include "rcg/review/reply.hpp"
#include "rcg/review/task.hpp"

namespace rcg::commands {

// New records, by where they belong.
struct Records {
  config::Reviews shared;
  config::Reviews personal;  // about files that git does not track
};

// One state of the rules while it is being read. It writes nothing.
class ReadingRoom {
 public:
  // With a `base`, only what that lacks is in question.
  ReadingRoom(engine::Workspace& workspace, engine::ParsedCorpus parsed, const Corpus* base, std::size_t task_tokens);
  ReadingRoom(const ReadingRoom&) = delete;
  ReadingRoom& operator=(const ReadingRoom&) = delete;
  ~ReadingRoom() = default;

  const engine::Input& input() const { return parsed_.input; }
  const policy::Assessment& subject() const { return subject_; }
  const review::KeyedCorpus& keyed() const { return keyed_; }
  const Records& records() const { return records_; }

  // Its tasks then list no findings and no leads.
  void give_no_hints() { subject_.snapshot.findings = subject_.snapshot.leads = {}; }

  // Up to `most` tasks, each of which takes the earlier ones as read.
  std::vector<review::Task> tasks(std::size_t most, bool honours_weak_marks = true) const;
  std::size_t unread_count() const;
  // About what no task can hold, and what no shared record will.
  std::vector<Diagnostic> gaps() const;

  // Throws review::BadReply.
  std::vector<review::PlacedVerdict> verdicts_in(const review::Reply& reply) const;

  // A weak reader's findings are unsure, and it clears none.
  void take(std::vector<review::PlacedVerdict> verdicts, const std::string& reader, bool is_weak = false);
  void mark_read(const std::vector<std::size_t>& asked, const std::vector<std::size_t>& shown,
                 const std::string& reader, bool is_weak = false);

  // What has been taken, and what the judge makes of it.
  results::ReviewResult summary() const;

 private:
  bool is_personal(std::size_t statement) const;
  results::ReviewResult::Entry entry_of(const review::PlacedVerdict& placed, const policy::Assessment& after) const;

  engine::Workspace& workspace_;
  engine::ParsedCorpus parsed_;  // with the new records
  policy::Assessment subject_;   // without them
  review::KeyedCorpus keyed_;
  std::vector<bool> wanted_;
  std::vector<review::Sheet> sheets_;
  review::Planner planner_;
  std::shared_ptr<FileSet> tracked_;
  std::set<std::string> untracked_;
  std::size_t unread_before_;
  Records records_;
  std::vector<review::PlacedVerdict> taken_;
};

}  // namespace rcg::commands
