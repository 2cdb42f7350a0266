#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <string>

#include "rcg/graph/graph.hpp"
#include "rcg/graph/table.hpp"
#include "rcg/store/store.hpp"

namespace rcg::store {

struct QueryLimits {
  std::chrono::milliseconds time{};
  std::size_t rows = 0;
};

// Chosen snapshots in the store's schema, in memory. A query therefore has no file within reach, sees no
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
  FileKey add_statements(const Corpus& corpus, const graph::Graph& graph, const RuleFile& file, std::size_t first,
                         std::size_t end);
  void add_edges(std::int64_t id, const Snapshot& snapshot, const graph::Graph& graph);

  std::unique_ptr<Database> database_;
  std::map<std::int64_t, SnapshotKey> keys_;
  std::size_t first_statement_ = 0;  // of the next snapshot: no two snapshots share a statement's number
};

}  // namespace rcg::store
