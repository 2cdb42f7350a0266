#include "rcg/store/graph_database.hpp"

#include <fmt/format.h>

#include "rcg/model/names.hpp"
#include "rcg/support/hash.hpp"
#include "store/guarded_query.hpp"
#include "store/queries.hpp"
#include "store/schema.hpp"
#include "store/views.hpp"

namespace rcg::store {

GraphDatabase::GraphDatabase() : database_(std::make_unique<Database>(":memory:", kQuerySchema)) {}

GraphDatabase::~GraphDatabase() = default;

std::int64_t GraphDatabase::add_snapshot(const Snapshot& snapshot, const std::vector<Accepted>& accepted,
                                         const graph::Graph& graph, double score, std::size_t rule_count) {
  const Corpus& corpus = snapshot.corpus;
  SnapshotRecord record{.key = {snapshot.corpus_tree, std::to_string(keys_.size())},
                        .files = corpus.files,
                        .analysis = {snapshot.findings},
                        .score = score,
                        .rule_count = rule_count};
  for (const Accepted& each : accepted) record.analysis.findings.push_back(*each.finding);
  for (Finding& finding : record.analysis.findings) {
    for (Side* side : {&finding.a, &finding.b}) {
      side->statement += first_statement_;
      for (std::size_t& copy : side->copies) copy += first_statement_;
    }
  }

  Database& db = *database_;
  std::int64_t id = 0;
  db.in_transaction([&] {
    const std::vector<std::size_t> boundaries = file_boundaries(corpus);
    for (std::size_t i = 0; i < corpus.files.size(); ++i) {
      record.file_keys.push_back(add_statements(corpus, graph, corpus.files[i], boundaries[i], boundaries[i + 1]));
      record.first_statements.push_back(first_statement_ + boundaries[i]);
    }
    id = insert_snapshot(db, record);
    for (std::size_t position = snapshot.findings.size(); const Accepted& each : accepted) {
      db.run("UPDATE stored_snapshot_finding SET acceptance = ? WHERE snapshot = ? AND position = ?", each.reason, id,
             position++);
    }
    add_edges(id, snapshot, graph);
    for (const Diagnostic& each : snapshot.diagnostics) {
      db.run("INSERT INTO stored_diagnostic VALUES (?, nullif(?, ''), nullif(?, 0), ?, ?, ?)", id, each.place.file,
             each.place.line, name_of(each.level), each.code, each.message);
    }
  });
  first_statement_ += corpus.statements.size();
  keys_[id] = std::move(record.key);
  return id;
}

void GraphDatabase::add_commit(const Commit& commit, const std::string& root, std::int64_t snapshot) {
  insert_commit(*database_, commit, root, keys_.at(snapshot));
}

graph::Table GraphDatabase::query(const std::string& sql, const QueryLimits& limits) && {
  database_->connection().exec(views_of_query());
  return guarded_query(database_->connection(), sql, limits);
}

// Most files read the same in every snapshot of a history, and are kept once. The graph's labels depend on other files.
FileKey GraphDatabase::add_statements(const Corpus& corpus, const graph::Graph& graph, const RuleFile& file,
                                      std::size_t first, std::size_t end) {
  const auto corner_cases_of = [&](std::size_t i) {
    return corpus.statements[i].is_rule ? graph.vertices[graph.vertex_of_rule[i]].corner_cases
                                        : std::vector<std::string>();
  };
  std::string reading;
  for (std::size_t i = first; i < end; ++i) {
    const Statement& statement = corpus.statements[i];
    reading +=
        fmt::format("{} {} {} {}\n{}\n{}\n", statement.id, statement.is_rule, statement.meaning, statement.action,
                    fmt::join(graph.entities_of_rule[i], "\t"), fmt::join(corner_cases_of(i), "\t"));
  }
  FileKey key{file.blob, file.format, content_hash(reading)};
  if (const auto extraction = insert_extraction(*database_, key, {})) {
    for (std::size_t i = first; i < end; ++i) {
      insert_statement(*database_, *extraction, i - first, corpus.statements[i], graph.entities_of_rule[i],
                       corner_cases_of(i));
    }
  }
  return key;
}

void GraphDatabase::add_edges(std::int64_t id, const Snapshot& snapshot, const graph::Graph& graph) {
  Database& db = *database_;
  // These edges hold statements' numbers, so no other snapshot can share them.
  const auto precedence = db.integer("INSERT INTO stored_precedence VALUES (NULL, ?, '') RETURNING id", id);
  db.run("UPDATE stored_snapshot SET precedence = ? WHERE id = ?", precedence, id);
  using Number = std::optional<std::size_t>;
  std::size_t position = 0;
  const auto add_precedence = [&](const Place& winner, const Place& loser, std::string_view basis, Number winning,
                                  Number losing) {
    db.run("INSERT INTO stored_precedence_edge VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", precedence, position++, winner.file,
           winner.line, loser.file, loser.line, basis, winning, losing);
  };
  for (const Supersedes& edge : snapshot.supersedes) {
    const bool is_a_link = edge.winner.line > 0 && edge.loser.line > 0;
    if (!is_a_link) add_precedence(edge.winner, edge.loser, name_of(edge.basis), {}, {});
  }
  const auto number_of = [&](std::size_t vertex) { return first_statement_ + graph.vertices[vertex].rules.front(); };
  for (const graph::Link& link : graph.links) {
    if (link.relation == graph::Relation::depends_on) {
      db.run("INSERT INTO stored_dependency VALUES (?, ?, ?)", id, number_of(link.from), number_of(link.to));
    } else if (link.relation == graph::Relation::supersedes && !link.restated) {
      add_precedence(snapshot.corpus.statements[link.from_rule].place, snapshot.corpus.statements[link.to_rule].place,
                     link.detail, first_statement_ + link.from_rule, first_statement_ + link.to_rule);
    }
  }
  for (const auto& [name, vertices] : graph.by_corner_case) {
    for (const std::size_t vertex : vertices) {
      db.run("INSERT INTO stored_corner_case VALUES (?, ?, ?)", id, number_of(vertex), name);
    }
  }
}

}  // namespace rcg::store
