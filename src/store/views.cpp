#include "store/views.hpp"

#include <fmt/format.h>

#include <string_view>

namespace rcg::store {
namespace {

// Snapshots share their files' statements, so a statement's number in a snapshot has to be worked out.
constexpr std::string_view kPlacements = R"sql(
SELECT s.first_statement + t.position AS statement, s.snapshot, s.file, t.extraction, t.position,
       t.is_rule OR EXISTS (SELECT 1 FROM stored_snapshot_side x
                            WHERE x.snapshot = s.snapshot AND x.statement = s.first_statement + t.position) AS is_rule
FROM stored_snapshot_file s JOIN stored_file f ON f.id = s.file JOIN stored_statement t ON t.extraction = f.extraction
)sql";

constexpr std::string_view kReferences = R"sql(
SELECT r.snapshot, r.rule, e.value AS asset FROM rules r, json_each(r.entities) e
)sql";

struct View {
  std::string_view name;
  std::string_view select;
  bool is_in_file = true;  // the others rest on acceptances, diagnostics or the graph, which the file does not keep
};

constexpr View kViews[] = {
    {"snapshots", R"sql(
SELECT id AS snapshot, corpus_tree, {fingerprint} analyser, score, rule_count FROM stored_snapshot)sql"},
    {"commits", R"sql(
SELECT id AS commit_id, root, snapshot, time AS committed_at, author, subject FROM stored_commit)sql"},
    {"rule_files", R"sql(
SELECT s.snapshot, f.path AS file, e.blob, e.format, f.scope, f.activation, f.agents, f.aliases, f.constitution
FROM stored_snapshot_file s JOIN stored_file f ON f.id = s.file JOIN stored_extraction e ON e.id = f.extraction)sql"},
    {"statements", R"sql(
SELECT p.snapshot, p.statement, t.id, f.path AS file, t.line, t.end_line, t.start_column AS "column", t.end_column,
       t.kind, p.is_rule, t.section, t.text
FROM {placements} p CROSS JOIN stored_file f ON f.id = p.file
CROSS JOIN stored_statement t USING (extraction, position))sql"},
    {"rules", R"sql(
SELECT p.snapshot, p.statement AS rule, t.id, f.path AS file, t.line, t.end_line, t.section, t.text, t.modality,
       t.action, t.action_class, iif(t.own_scope = '[]', f.scope, t.own_scope) AS scope, t.conditions, t.entities,
       t.tags, round(t.confidence, 6) AS confidence, nullif(t.name, '') AS name, t.priority,
       nullif(t.category, '') AS category, t.corner_cases, t.kind, t.start_column AS "column", t.end_column
FROM {placements} p CROSS JOIN stored_file f ON f.id = p.file
CROSS JOIN stored_statement t USING (extraction, position)
WHERE p.is_rule)sql"},
    {"findings", R"sql(
SELECT s.snapshot, f.public_id AS id, f.type, f.pass, f.severity, f.blocking, round(f.confidence, 6) AS confidence,
       f.weight, f.drift, f.agents, s.a, s.b, s.a_copies, s.b_copies, f.witness, f.reason, f.check_name AS "check",
       nullif(f.model, '') AS model
FROM stored_snapshot_finding s JOIN stored_finding f ON f.id = s.finding WHERE s.acceptance IS NULL)sql"},
    {"accepted_findings", R"sql(
SELECT s.snapshot, f.public_id AS id, f.type, f.pass, f.severity, round(f.confidence, 6) AS confidence, f.drift,
       f.agents, s.a, s.b, s.a_copies, s.b_copies, f.witness, f.reason, s.acceptance, f.check_name AS "check",
       nullif(f.model, '') AS model
FROM stored_snapshot_finding s JOIN stored_finding f ON f.id = s.finding WHERE s.acceptance IS NOT NULL)sql",
     false},
    {"diagnostics", "SELECT * FROM stored_diagnostic", false},
    {"supersedes", R"sql(
SELECT s.id AS snapshot, e.winner_file, nullif(e.winner_line, 0) AS winner_line, e.loser_file,
       nullif(e.loser_line, 0) AS loser_line, e.basis, e.winner, e.loser
FROM stored_snapshot s JOIN stored_precedence_edge e ON e.precedence = s.precedence)sql"},
    {"depends_on", "SELECT * FROM stored_dependency", false},
    {"shares_corner_case", R"sql(
SELECT x.snapshot, x.rule AS a, y.rule AS b, x.name AS corner_case
FROM stored_corner_case x JOIN stored_corner_case y
ON y.snapshot = x.snapshot AND y.name = x.name AND y.rule > x.rule)sql",
     false},
    {"references_asset", "SELECT snapshot, rule, asset FROM {references}"},
    {"derived_from", "SELECT snapshot, rule, file FROM rules"},
    {"triggers_on", "SELECT snapshot, rule, action_class AS action FROM rules WHERE action_class <> ''"},
    {"conflicts_with",
     "SELECT snapshot, a, b, type, severity, id AS finding FROM findings WHERE type <> 'valid_override'"},
    {"shares_entity", R"sql(
SELECT x.snapshot, x.rule AS a, y.rule AS b, x.asset AS entity
FROM references_asset x JOIN references_asset y
ON y.snapshot = x.snapshot AND y.asset = x.asset AND y.rule > x.rule)sql"},
    {"actions", "SELECT snapshot, action, count(*) AS rule_count FROM triggers_on GROUP BY snapshot, action"},
    {"assets", "SELECT snapshot, asset, count(*) AS rule_count FROM references_asset GROUP BY snapshot, asset"},
};

std::string create_views(bool in_file, std::string_view placements, std::string_view references) {
  std::string sql;
  for (const View& view : kViews) {
    if (in_file && !view.is_in_file) continue;
    sql += fmt::format(
        "CREATE VIEW {} AS {};\n", view.name,
        fmt::format(fmt::runtime(view.select), fmt::arg("placements", placements), fmt::arg("references", references),
                    fmt::arg("fingerprint", in_file ? "fingerprint," : "")));
  }
  return sql;
}

}  // namespace

std::string views_of_file() {
  return create_views(true, fmt::format("({})", kPlacements), fmt::format("({})", kReferences));
}

// Joins on a worked-out column cannot use an index, so a query has the two subqueries as tables.
std::string views_of_query() {
  return fmt::format(R"sql(
CREATE TABLE stored_placement (
  statement INTEGER PRIMARY KEY, snapshot INTEGER, file INTEGER, extraction INTEGER, position INTEGER, is_rule INTEGER
);
CREATE TABLE stored_reference (
  snapshot INTEGER, rule INTEGER, asset TEXT, PRIMARY KEY (asset, snapshot, rule)
) WITHOUT ROWID;
{}
INSERT INTO stored_placement {};
CREATE INDEX placement_by_snapshot ON stored_placement (snapshot);
INSERT OR IGNORE INTO stored_reference {};
)sql",
                     create_views(false, "stored_placement", "stored_reference"), kPlacements, kReferences);
}

}  // namespace rcg::store
