#include "rcg/store/graph_database.hpp"

#include <fmt/format.h>

#include <array>
#include <optional>

#include "rcg/model/names.hpp"
#include "rcg/store/fingerprint.hpp"
#include "store/database.hpp"
#include "store/derived_views.hpp"
#include "store/guarded_query.hpp"
#include "store/json_list.hpp"

namespace rcg::store {
namespace {

constexpr const char* kGraphTables = R"sql(
CREATE TABLE stored_snapshot (snapshot INTEGER PRIMARY KEY, corpus_tree TEXT, analyser TEXT, score REAL, rule_count INT);
CREATE TABLE stored_commit (commit_id TEXT, root TEXT, snapshot INT, committed_at INT, author TEXT, subject TEXT);
CREATE TABLE stored_file (
  snapshot INT, file TEXT, blob TEXT, format TEXT, scope TEXT, activation TEXT, agents TEXT, aliases TEXT,
  constitution INT
);
CREATE TABLE stored_reading (
  reading INTEGER PRIMARY KEY, id TEXT, file TEXT, section TEXT, text TEXT, modality TEXT, action TEXT,
  action_class TEXT, scope TEXT, conditions TEXT, entities TEXT, tags TEXT, confidence REAL, name TEXT, priority INT,
  category TEXT, corner_cases TEXT
);
CREATE TABLE stored_rule (rule INTEGER PRIMARY KEY, snapshot INT, reading INT, line INT, end_line INT);
CREATE TABLE stored_finding (
  snapshot INT, id TEXT, type TEXT, pass TEXT, severity TEXT, blocking INT, confidence REAL, weight REAL, drift INT,
  agents TEXT, a INT, b INT, a_copies TEXT, b_copies TEXT, witness TEXT, reason TEXT, acceptance TEXT
);
CREATE TABLE stored_diagnostic (snapshot INT, file TEXT, line INT, level TEXT, code TEXT, message TEXT);
CREATE TABLE stored_precedence (
  snapshot INT, winner_file TEXT, winner_line INT, loser_file TEXT, loser_line INT, basis TEXT, winner INT, loser INT
);
CREATE TABLE stored_dependency (snapshot INT, rule INT, dependency INT);
CREATE TABLE stored_reference (snapshot INT, rule INT, asset TEXT, PRIMARY KEY (asset, snapshot, rule)) WITHOUT ROWID;
CREATE TABLE stored_corner_case (snapshot INT, rule INT, name TEXT, PRIMARY KEY (name, snapshot, rule)) WITHOUT ROWID;

CREATE VIEW snapshots AS SELECT * FROM stored_snapshot;
CREATE VIEW commits AS SELECT * FROM stored_commit;
CREATE VIEW rule_files AS SELECT * FROM stored_file;
CREATE VIEW diagnostics AS SELECT * FROM stored_diagnostic;
CREATE VIEW supersedes AS SELECT * FROM stored_precedence;
CREATE VIEW depends_on AS SELECT * FROM stored_dependency;
CREATE VIEW references_asset AS SELECT * FROM stored_reference;

CREATE VIEW rules AS
SELECT snapshot, rule, id, file, line, end_line, section, text, modality, action, action_class, scope, conditions,
       entities, tags, confidence, nullif(name, '') AS name, priority, nullif(category, '') AS category, corner_cases
FROM stored_rule JOIN stored_reading USING (reading);

CREATE VIEW findings AS
SELECT snapshot, id, type, pass, severity, blocking, confidence, weight, drift, agents, a, b, a_copies, b_copies,
       witness, reason
FROM stored_finding WHERE acceptance IS NULL;

CREATE VIEW accepted_findings AS
SELECT snapshot, id, type, pass, severity, confidence, drift, agents, a, b, a_copies, b_copies, witness, reason,
       acceptance
FROM stored_finding WHERE acceptance IS NOT NULL;

CREATE VIEW shares_corner_case AS
SELECT x.snapshot, x.rule AS a, y.rule AS b, x.name AS corner_case
FROM stored_corner_case x JOIN stored_corner_case y ON y.snapshot = x.snapshot AND y.name = x.name AND y.rule > x.rule;
)sql";

std::optional<int> line_or_null(const Place& place) {
  return place.line > 0 ? std::optional(place.line) : std::nullopt;
}

}  // namespace

GraphDatabase::GraphDatabase()
    : database_(std::make_unique<Database>(":memory:", std::array{kGraphTables, kDerivedViews})) {}

GraphDatabase::~GraphDatabase() = default;

std::int64_t GraphDatabase::add_snapshot(const Snapshot& snapshot, const std::vector<Accepted>& accepted,
                                         const graph::Graph& graph, double score, std::size_t rule_count) {
  Database& db = *database_;
  db.in_transaction([&] {
    db.run("INSERT INTO stored_snapshot VALUES (?, ?, ?, ?, ?)", ++snapshot_, snapshot.corpus_tree,
           analyser_fingerprint(), score, rule_count);
    for (const RuleFile& file : snapshot.corpus.files) {
      db.run("INSERT INTO stored_file VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", snapshot_, file.path, file.blob, file.format,
             json_list(file.scope.globs), name_of(file.scope.activation), json_list(file.agents),
             json_list(file.aliases), file.constitution);
    }
    add_rules(snapshot.corpus, graph);
    for (const Finding& finding : snapshot.findings) add_finding(finding, nullptr);
    for (const Accepted& each : accepted) add_finding(*each.finding, &each.reason);
    add_edges(snapshot, graph);
    for (const Diagnostic& diagnostic : snapshot.diagnostics) {
      db.run("INSERT INTO stored_diagnostic VALUES (?, nullif(?, ''), ?, ?, ?, ?)", snapshot_, diagnostic.place.file,
             line_or_null(diagnostic.place), name_of(diagnostic.level), diagnostic.code, diagnostic.message);
    }
  });
  first_rule_ += snapshot.corpus.rules.size();
  return snapshot_;
}

void GraphDatabase::add_commit(const Commit& commit, const std::string& root, std::int64_t snapshot) {
  database_->run("INSERT INTO stored_commit VALUES (?, ?, ?, ?, ?, ?)", commit.id, root, snapshot, commit.time,
                 commit.author, commit.subject);
}

graph::Table GraphDatabase::query(const std::string& sql, const QueryLimits& limits) && {
  return guarded_query(database_->connection(), sql, limits);
}

void GraphDatabase::add_rules(const Corpus& corpus, const graph::Graph& graph) {
  const auto reading_of = [&](const std::optional<int>& priority, const auto&... values) {
    std::string key = priority ? std::to_string(*priority) : "";
    (key.append(1, '\0').append(fmt::to_string(values)), ...);
    const auto [known, is_new] = readings_.try_emplace(std::move(key), readings_.size());
    if (is_new) {
      database_->run(
          "INSERT INTO stored_reading (reading, priority, id, file, section, text, modality, action, action_class, "
          "scope, conditions, entities, tags, confidence, name, category, corner_cases) "
          "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, round(?, 6), ?, ?, ?)",
          known->second, priority, values...);
    }
    return known->second;
  };
  for (std::size_t i = 0; i < corpus.rules.size(); ++i) {
    const Rule& rule = corpus.rules[i];
    const std::vector<std::string>& entities = graph.entities_of_rule[i];
    const std::size_t reading =
        reading_of(rule.declared.priority, rule.id, rule.place.file, rule.section, rule.text, name_of(rule.modality),
                   rule.action, rule.action_class, json_list(rule.scope.globs), json_list(rule.conditions),
                   json_list(entities), json_list(rule.tags), rule.confidence, rule.declared.name,
                   rule.declared.category, json_list(graph.vertices[graph.vertex_of_rule[i]].corner_cases));
    database_->run("INSERT INTO stored_rule VALUES (?, ?, ?, ?, ?)", first_rule_ + i, snapshot_, reading,
                   rule.place.line, rule.place.end_line);
    for (const std::string& entity : entities) {
      database_->run("INSERT INTO stored_reference VALUES (?, ?, ?)", snapshot_, first_rule_ + i, entity);
    }
  }
}

void GraphDatabase::add_finding(const Finding& finding, const std::string* acceptance) {
  const auto copies_of = [&](Side side) {
    for (std::size_t& copy : side.copies) copy += first_rule_;
    return json_list(side.copies);
  };
  database_->run("INSERT INTO stored_finding VALUES (?, ?, ?, ?, ?, ?, round(?, 6), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                 snapshot_, finding.id, name_of(finding.type), name_of(finding.pass), name_of(finding.severity),
                 finding.blocking, finding.confidence, finding.weight, finding.drift, json_list(finding.agents),
                 first_rule_ + finding.a.rule, first_rule_ + finding.b.rule, copies_of(finding.a), copies_of(finding.b),
                 finding.witness, finding.reason, acceptance != nullptr ? std::optional(*acceptance) : std::nullopt);
}

void GraphDatabase::add_edges(const Snapshot& snapshot, const graph::Graph& graph) {
  using Number = std::optional<std::size_t>;
  const auto number_of = [&](std::size_t vertex) { return first_rule_ + graph.vertices[vertex].rules.front(); };
  const auto add_precedence = [&](const Place& winner, const Place& loser, std::string_view basis, Number winning,
                                  Number losing) {
    database_->run("INSERT INTO stored_precedence VALUES (?, ?, ?, ?, ?, ?, ?, ?)", snapshot_, winner.file,
                   line_or_null(winner), loser.file, line_or_null(loser), basis, winning, losing);
  };
  for (const Supersedes& edge : snapshot.supersedes) {
    const bool is_a_link = edge.winner.line > 0 && edge.loser.line > 0;
    if (!is_a_link) add_precedence(edge.winner, edge.loser, name_of(edge.basis), {}, {});
  }
  for (const graph::Link& link : graph.links) {
    if (link.relation == graph::Relation::depends_on) {
      database_->run("INSERT INTO stored_dependency VALUES (?, ?, ?)", snapshot_, number_of(link.from),
                     number_of(link.to));
    } else if (link.relation == graph::Relation::supersedes && !link.restated) {
      add_precedence(snapshot.corpus.rules[link.from_rule].place, snapshot.corpus.rules[link.to_rule].place,
                     link.detail, first_rule_ + link.from_rule, first_rule_ + link.to_rule);
    }
  }
  for (const auto& [name, vertices] : graph.by_corner_case) {
    for (const std::size_t vertex : vertices) {
      database_->run("INSERT INTO stored_corner_case VALUES (?, ?, ?)", snapshot_, number_of(vertex), name);
    }
  }
}

}  // namespace rcg::store
