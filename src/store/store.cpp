#include "rcg/store/store.hpp"

#include <fmt/format.h>

#include <utility>

#include "rcg/store/fingerprint.hpp"
#include "rcg/support/hash.hpp"
#include "store/archive.hpp"
#include "store/queries.hpp"
#include "store/recovery.hpp"

namespace rcg::store {

std::string fingerprint_of(const ParsedFile& file) { return content_hash(pack(file)); }

std::string fingerprint_of(const Analysis& analysis) { return content_hash(pack(analysis)); }

SnapshotKey snapshot_key(std::string corpus_tree, const std::vector<RuleFile>& files, const std::string& settings) {
  return {std::move(corpus_tree), content_hash(analyser_fingerprint() + settings + pack(files))};
}

Store::Store() = default;
Store::~Store() { save_replies(); }

Store::Store(std::filesystem::path file) : file_(std::move(file)) {
  try {
    database_ = open_store(file_, inode_);
  } catch (const std::runtime_error& error) {
    recover_from(error);
  }
}

std::optional<std::vector<FileEntry>> Store::get(const std::string& tree, const std::string& path) {
  std::optional<std::vector<FileEntry>> entries;
  read([&](Database& db) { entries = select_subtree(db, tree, path); });
  return entries;
}

std::optional<ParsedFile> Store::find_file(const FileKey& key) {
  std::optional<ParsedFile> file;
  read([&](Database& db) { file = select_file(db, key); });
  if (file) relies_on_rows_ = true;
  return file;
}

std::optional<Analysis> Store::find_analysis(const SnapshotKey& key) {
  std::optional<Analysis> analysis;
  read([&](Database& db) { analysis = select_analysis(db, key); });
  return analysis;
}

std::unordered_map<std::string, std::string> Store::find_log_rows(const std::string& setting) {
  std::unordered_map<std::string, std::string> rows;
  read([&](Database& db) { rows = select_log_rows(db, setting); });
  return rows;
}

std::optional<std::string> Store::find_facts(const std::string& object, const std::string& question) {
  std::optional<std::string> answer;
  read([&](Database& db) { answer = select_facts(db, object, question); });
  return answer;
}

void Store::put_facts(const std::string& object, const std::string& question, const std::string& answer) {
  if (is_writable()) pending_.emplace_back([=](Database& db) { insert_facts(db, object, question, answer); });
}

void Store::put_log_rows(const std::string& setting, std::vector<LogRow> rows) {
  if (is_writable())
    pending_.emplace_back([setting, rows = std::move(rows)](Database& db) { insert_log_rows(db, setting, rows); });
}

void Store::put(const std::string& tree, const std::string& path, const std::vector<FileEntry>& entries) {
  if (is_writable()) pending_.emplace_back([=](Database& db) { insert_subtree(db, tree, path, entries); });
}

void Store::put_file(const FileKey& key, const std::shared_ptr<const ParsedFile>& file) {
  if (is_writable()) pending_.emplace_back([=](Database& db) { insert_file(db, key, *file); });
}

void Store::put_snapshot(const SnapshotKey& key, const Corpus& corpus, const std::vector<FileKey>& files,
                         const Analysis& analysis, double score, std::size_t rule_count) {
  if (!is_writable()) return;
  SnapshotRecord record{key, corpus.files, files, file_boundaries(corpus), analysis, score, rule_count};
  pending_.emplace_back([record = std::move(record)](Database& db) { insert_snapshot(db, record); });
}

void Store::put_commit(const Commit& commit, const std::string& root, const SnapshotKey& key) {
  bool known = false;  // a warm run takes no write lock
  read([&](Database& db) { known = has_commit(db, commit, root, key); });
  if (is_writable() && !known) pending_.emplace_back([=](Database& db) { insert_commit(db, commit, root, key); });
}

void Store::flush() {
  const std::vector<Step> steps = std::exchange(pending_, {});
  if (steps.empty() || !is_writable()) return;
  attempt([&](Database& db) {
    if (!writable_) return;
    db.in_transaction([&] {
      for (const Step& step : steps) step(db);
    });
    relies_on_rows_ = true;
  });
}

void Store::read(const Step& step) {
  if (!attempt(step)) database_.reset();
}

bool Store::attempt(const Step& step) {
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
