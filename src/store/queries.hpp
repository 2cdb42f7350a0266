#pragma once

#include "rcg/store/store.hpp"
#include "store/database.hpp"

// Values to rows and back. An insert of what is already there does nothing.
namespace rcg::store {

std::optional<std::vector<FileEntry>> select_subtree(Database& db, const std::string& tree, const std::string& path);
void insert_subtree(Database& db, const std::string& tree, const std::string& path,
                    const std::vector<FileEntry>& entries);

std::optional<std::string> select_facts(Database& db, const std::string& object, const std::string& question);
void insert_facts(Database& db, const std::string& object, const std::string& question, const std::string& answer);

std::optional<ParsedFile> select_file(Database& db, const FileKey& key);
void insert_file(Database& db, const FileKey& key, const ParsedFile& file);

// The id of a new extraction, which has no statements yet; nothing if there is one with that key.
std::optional<std::int64_t> insert_extraction(Database& db, const FileKey& key, const Bytes& data);
void insert_statement(Database& db, std::int64_t extraction, std::size_t position, const Statement& statement,
                      const std::vector<std::string>& entities, const std::vector<std::string>& corner_cases);

// The index of each file's first statement, and then the number of statements.
std::vector<std::size_t> file_boundaries(const Corpus& corpus);

// A snapshot less its statements, which are stored by file.
struct SnapshotRecord {
  SnapshotKey key;
  std::vector<RuleFile> files;
  std::vector<FileKey> file_keys;
  std::vector<std::size_t> first_statements;  // for each file
  Analysis analysis;
  double score = 1;
  std::size_t rule_count = 0;
};

std::optional<Analysis> select_analysis(Database& db, const SnapshotKey& key);
// Returns its id.
std::int64_t insert_snapshot(Database& db, const SnapshotRecord& snapshot);

void insert_reply(Database& db, const providers::ReplyKey& key, const providers::Reply& reply);
std::size_t count_replies(Database& db);
bool has_replies(Database& db);

bool has_commit(Database& db, const Commit& commit, const std::string& root, const SnapshotKey& key);
// Replaces what an earlier analyser or other settings made of the commit.
void insert_commit(Database& db, const Commit& commit, const std::string& root, const SnapshotKey& key);

std::unordered_map<std::string, std::string> select_log_rows(Database& db, const std::string& setting);
void insert_log_rows(Database& db, const std::string& setting, const std::vector<LogRow>& rows);

}  // namespace rcg::store
