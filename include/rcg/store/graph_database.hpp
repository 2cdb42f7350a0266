#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <unordered_map>

#include "rcg/graph/graph.hpp"
#include "rcg/graph/table.hpp"
#include "rcg/repo/repository.hpp"

namespace rcg::store {

class Database;

struct QueryLimits {
  std::chrono::milliseconds time{};
  std::size_t rows = 0;
};

// Chosen snapshots as the views of docs/schema.md, in memory. A query therefore has no file within reach, sees no
// other corpus that shares the store, and gets the same answer whatever the state of the store.
class GraphDatabase {
 public:
  struct Accepted {
    const Finding* finding = nullptr;
    std::string reason;
  };

  GraphDatabase();
  ~GraphDatabase();

  // Returns the snapshot's number.
  std::int64_t add_snapshot(const Snapshot& snapshot, const std::vector<Accepted>& accepted, const graph::Graph& graph,
                            double score, std::size_t rule_count);
  void add_commit(const Commit& commit, const std::string& root, std::int64_t snapshot);

  // Runs one statement that only reads. Throws Error for any other, and at the limits of time and memory.
  graph::Table query(const std::string& sql, const QueryLimits& limits) &&;

 private:
  void add_rules(const Corpus& corpus, const graph::Graph& graph);
  void add_finding(const Finding& finding, const std::string* acceptance);
  void add_edges(const Snapshot& snapshot, const graph::Graph& graph);

  std::unique_ptr<Database> database_;
  std::int64_t snapshot_ = 0;
  std::size_t first_rule_ = 0;  // of that snapshot: no two snapshots share a rule's number
  // Most rules read the same in every snapshot of a history, and are kept once.
  std::unordered_map<std::string, std::size_t> readings_;
};

}  // namespace rcg::store
