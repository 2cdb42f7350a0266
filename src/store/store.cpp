#include "rcg/store/store.hpp"

#include <fmt/format.h>

#include <utility>

#include "rcg/process/background.hpp"
#include "rcg/store/fingerprint.hpp"
#include "rcg/support/hash.hpp"
#include "store/archive.hpp"
#include "store/queries.hpp"
#include "store/recovery.hpp"

namespace rcg::store {
namespace {

// Enough to make a transaction cheap, and few enough that an interrupted run loses little.
constexpr std::size_t kMostPendingRows = 2000;

std::string text_of(const FileKey& key) { return key.blob + key.format + key.reader; }
std::string text_of(const SnapshotKey& key) { return key.corpus_tree + key.fingerprint; }

// A file's mentions follow from its blob, so neither a key nor a row needs them, and they are most of its size.
std::vector<RuleFile> without_mentions(const std::vector<RuleFile>& files) {
  std::vector<RuleFile> bare;
  bare.reserve(files.size());
  for (const RuleFile& file : files) bare.emplace_back(file).mentions = std::vector<Mention>();
  return bare;
}

void write_steps(Database& db, const std::vector<std::function<void(Database&)>>& steps) {
  // All else can be worked out again, which is quicker than waiting for the disk on every run.
  db.set_durable(has_replies(db));
  db.in_transaction([&] {
    for (const auto& step : steps) step(db);
  });
}

}  // namespace

std::string fingerprint_of(const ParsedFile& file) { return content_hash(pack(file)); }

std::string fingerprint_of(const Analysis& analysis) { return content_hash(pack(analysis)); }

SnapshotKey snapshot_key(std::string corpus_tree, const std::vector<RuleFile>& files, const std::string& settings) {
  return {std::move(corpus_tree), content_hash(analyser_fingerprint() + settings + pack(without_mentions(files)))};
}

Store::Store() = default;

Store::Store(std::filesystem::path file) : file_(std::move(file)), writable_(true) {
  std::error_code error;
  started_empty_ = !std::filesystem::exists(file_, error);
  job_ = in_background([this] { database_ = open_store(file_, inode_); });
}

Store::~Store() {
  flush();
  save_replies();
  // Closing moves the log into the file, and another process may have added replies to it.
  if (relies_on_rows_) attempt([](Database& db) { db.set_durable(has_replies(db)); });
}

std::optional<std::vector<FileEntry>> Store::get(const std::string& tree, const std::string& path) {
  std::optional<std::vector<FileEntry>> entries;
  look_up(tree + path, [&](Database& db) { entries = select_subtree(db, tree, path); });
  return entries;
}

std::optional<ParsedFile> Store::find_file(const FileKey& key) {
  std::optional<ParsedFile> file;
  look_up(text_of(key), [&](Database& db) { file = select_file(db, key); });
  if (file) relies_on_rows_ = true;
  return file;
}

std::optional<Analysis> Store::find_analysis(const SnapshotKey& key) {
  std::optional<Analysis> analysis;
  look_up(text_of(key), [&](Database& db) { analysis = select_analysis(db, key); });
  return analysis;
}

std::unordered_map<std::string, std::string> Store::find_log_rows(const std::string& setting) {
  std::unordered_map<std::string, std::string> rows;
  look_up(setting, [&](Database& db) { rows = select_log_rows(db, setting); });
  return rows;
}

std::optional<std::string> Store::find_facts(const std::string& object, const std::string& question) {
  std::optional<std::string> answer;
  look_up(object + question, [&](Database& db) { answer = select_facts(db, object, question); });
  return answer;
}

void Store::put_facts(const std::string& object, const std::string& question, const std::string& answer) {
  enqueue(object + question, 1, [=](Database& db) { insert_facts(db, object, question, answer); });
}

void Store::put_log_rows(const std::string& setting, std::vector<LogRow> rows) {
  const std::size_t count = rows.size();
  enqueue(setting, count, [setting, rows = std::move(rows)](Database& db) { insert_log_rows(db, setting, rows); });
}

void Store::put(const std::string& tree, const std::string& path, const std::vector<FileEntry>& entries) {
  enqueue(tree + path, 1, [=](Database& db) { insert_subtree(db, tree, path, entries); });
}

void Store::put_file(const FileKey& key, const std::shared_ptr<const ParsedFile>& file) {
  enqueue(text_of(key), file->statements.size(), [=](Database& db) { insert_file(db, key, *file); });
}

void Store::put_snapshot(const SnapshotKey& key, const Corpus& corpus, const std::vector<FileKey>& files,
                         const Analysis& analysis, double score, std::size_t rule_count) {
  if (!writable_) return;
  SnapshotRecord record{key,       without_mentions(corpus.files), files, file_boundaries(corpus), analysis, score,
                        rule_count};
  enqueue(text_of(key), files.size() + analysis.findings.size(),
          [record = std::move(record)](Database& db) { insert_snapshot(db, record); });
}

void Store::put_commit(const Commit& commit, const std::string& root, const SnapshotKey& key) {
  bool known = false;  // a warm run takes no write lock
  if (!started_empty_) read([&](Database& db) { known = has_commit(db, commit, root, key); });
  if (!known) enqueue("", 1, [=](Database& db) { insert_commit(db, commit, root, key); });
}

void Store::enqueue(const std::string& key, std::size_t rows, Step step) {
  if (!writable_) return;
  keys_put_.insert(key);
  pending_.push_back(std::move(step));
  pending_rows_ += rows;
  if (pending_rows_ > kMostPendingRows) start_flush();
}

void Store::look_up(const std::string& key, const Step& step) {
  const bool was_put = keys_put_.contains(key);
  if (was_put) flush();
  if (was_put || !started_empty_) read(step);
}

void Store::flush() {
  settle();
  pending_rows_ = 0;
  write(std::exchange(pending_, {}));
}

void Store::start_flush() {
  if (pending_.empty() || !is_writable()) return;
  pending_rows_ = 0;
  being_written_ = std::exchange(pending_, {});
  job_ = in_background([this] { write_steps(*database_, being_written_); });
}

void Store::settle() {
  if (!job_.valid()) return;
  try {
    job_.get();
    relies_on_rows_ |= !being_written_.empty();
  } catch (const std::runtime_error& error) {
    if (recover_from(error)) write(being_written_);
  }
  being_written_.clear();
}

void Store::write(const std::vector<Step>& steps) {
  if (steps.empty()) return;
  attempt([&](Database& db) {
    if (!writable_) return;
    write_steps(db, steps);
    relies_on_rows_ = true;
  });
}

bool Store::is_writable() {
  settle();
  return database_ && writable_;
}

const std::vector<std::string>& Store::notes() {
  flush();
  return notes_;
}

void Store::read(const Step& step) {
  if (attempt(step)) return;
  database_.reset();
  writable_ = false;
}

bool Store::attempt(const Step& step) {
  settle();
  for (int tries = 0; tries < 2 && database_; ++tries) {
    try {
      step(*database_);
      return true;
    } catch (const std::runtime_error& error) {
      if (!recover_from(error)) break;
    }
  }
  return false;
}

bool Store::recover_from(const std::exception& error) {
  if (!means_corruption(error)) {
    writable_ = false;
    notes_.push_back(fmt::format("going on without the store {}: {}", file_.string(), error.what()));
    return false;
  }
  database_.reset();
  if (relies_on_rows_) writable_ = false;
  notes_.push_back(fmt::format("the store {} is corrupt ({})", file_.string(), error.what()));
  try {
    notes_.back() += "; " + replace_store(file_, inode_);
    database_ = open_store(file_, inode_);
  } catch (const std::runtime_error& obstacle) {
    notes_.back() += fmt::format("; going on without it: {}", obstacle.what());
  }
  return database_ != nullptr;
}

}  // namespace rcg::store
