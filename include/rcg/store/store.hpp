#pragma once

#include <sys/types.h>

#include <cstddef>
#include <exception>
#include <filesystem>
#include <functional>
#include <future>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "rcg/formats/document.hpp"
#include "rcg/model/fact_memo.hpp"
#include "rcg/model/garbage.hpp"
#include "rcg/model/origin.hpp"
#include "rcg/model/snapshot.hpp"
#include "rcg/providers/reply_cache.hpp"
#include "rcg/repo/repository.hpp"

namespace rcg::store {

class Database;

struct FileKey {
  std::string blob;
  std::string format;
  std::string reader;  // a fingerprint of the glossary, and of what a model made of the file

  auto operator<=>(const FileKey&) const = default;
};

// All that rcg learns from a file's bytes. It names no path.
struct ParsedFile {
  formats::Header header;
  std::vector<Statement> statements;
  std::vector<Diagnostic> diagnostics;
  std::vector<Origin> origins;

  bool operator==(const ParsedFile&) const = default;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(header, statements, diagnostics, origins);
  }
};

struct SnapshotKey {
  std::string corpus_tree;
  std::string fingerprint;  // of the analyser, the settings, the glossary and the way each file is loaded

  auto operator<=>(const SnapshotKey&) const = default;
};

// What `rcg log` found for one commit, in a form that only it reads. Empty if the commit left the rules alone.
struct LogRow {
  std::string step;
  std::string commit;
  std::string data;
};

// Whether the reply may quote or paraphrase text that git does not track.
bool is_personal(const providers::ReplyKey& key);

// For keying what a model had a part in, which the names of models and settings alone do not decide.
std::string fingerprint_of(const ParsedFile& file);
std::string fingerprint_of(const Analysis& analysis);

SnapshotKey snapshot_key(std::string corpus_tree, const std::vector<RuleFile>& files, const std::string& settings);

// The graph, and the cache of everything that leads to it. No method throws for a fault of the database: the store
// then finds nothing or keeps nothing, and `notes` says why. It opens and writes the file on a thread of its own, but
// is itself for one thread. Processes may share the file.
class Store : public SubtreeMemo, public FactMemo, public providers::ReplyCache {
 public:
  // One that finds nothing and keeps nothing.
  Store();
  explicit Store(std::filesystem::path file);
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;
  ~Store() override;

  std::optional<std::vector<FileEntry>> get(const std::string& tree, const std::string& path) override;
  std::optional<ParsedFile> find_file(const FileKey& key);
  std::optional<Analysis> find_analysis(const SnapshotKey& key);
  std::optional<std::string> find_facts(const std::string& object, const std::string& question) override;
  // The data of each step.
  std::unordered_map<std::string, std::string> find_log_rows(const std::string& setting);

  // These are gathered and written together, so that the write lock is never held while rcg parses. That happens when
  // they are many, when one is asked for, at a `flush`, and when the store closes.
  void put(const std::string& tree, const std::string& path, const std::vector<FileEntry>& entries) override;
  void put_file(const FileKey& key, const std::shared_ptr<const ParsedFile>& file);
  // `files` are the keys of the corpus's files, each of which must have been found or put.
  void put_snapshot(const SnapshotKey& key, const Corpus& corpus, const std::vector<FileKey>& files,
                    const Analysis& analysis, double score, std::size_t rule_count);
  void put_commit(const Commit& commit, const std::string& root, const SnapshotKey& key);
  void put_facts(const std::string& object, const std::string& question, const std::string& answer) override;
  void put_log_rows(const std::string& setting, std::vector<LogRow> rows);

  // Writes what was put, in one transaction.
  void flush();
  // The same while the caller goes on.
  void start_flush();

  // Models' replies, which wait for no `flush`. Those that cannot be written are tried again when the store closes.
  std::optional<providers::Reply> find_reply(const providers::ReplyKey& key) override;
  void put_replies(const providers::KeyedReplies& replies) override;
  // From now on the models may be shown text that git does not track, so their replies are personal. Such a reply
  // still answers any run, and is personal no more once a run without such text has asked the same.
  void make_replies_personal() { are_replies_personal_ = true; }
  providers::KeyedReplies all_replies();
  void remove_replies(const std::string& provider, const std::string& model);

  using ObjectIds = std::unordered_set<std::string>;
  // The commits, trees and blobs that its rows stand for.
  ObjectIds git_objects();
  // Drops what only the objects that are `gone` need, and what other builds wrote. Nothing if it cannot write.
  std::optional<Collection> collect_garbage(const ObjectIds& gone);

  bool is_writable();
  // Flushes, since that may give one.
  const std::vector<std::string>& notes();

 private:
  using Step = std::function<void(Database&)>;

  // `key` names what it writes, if that can be looked up. `rows` is about how many it adds.
  void enqueue(const std::string& key, std::size_t rows, Step step);
  void look_up(const std::string& key, const Step& step);
  // Waits for the store's own thread, and deals with its failure.
  void settle();
  void write(const std::vector<Step>& steps);
  // Runs `step` again if the store turns out corrupt and is replaced.
  bool attempt(const Step& step);
  void read(const Step& step);
  bool recover_from(const std::exception& error);
  void save_replies();

  std::filesystem::path file_;
  bool writable_ = false;
  bool started_empty_ = true;    // so it has only what was put, and any other question need not wait for it
  bool relies_on_rows_ = false;  // later snapshots refer to files that were found or written
  bool are_replies_personal_ = false;
  providers::KeyedReplies unsaved_replies_;
  std::unordered_set<std::string> keys_put_;
  std::vector<Step> pending_;
  std::size_t pending_rows_ = 0;
  std::vector<std::string> notes_;
  // The store's own thread has these until `settle` returns.
  ino_t inode_ = 0;
  std::unique_ptr<Database> database_;
  std::vector<Step> being_written_;
  std::future<void> job_;
};

}  // namespace rcg::store
