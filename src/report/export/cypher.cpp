#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "rcg/support/escape.hpp"
#include "rcg/support/hash.hpp"
#include "rcg/support/text.hpp"
#include "report/export/formats.hpp"

// One statement to a line, in what Neo4j 5 and openCypher have in common.
namespace rcg::report {
namespace {

constexpr std::size_t kRowsPerStatement = 200;
constexpr std::array kCypherLabels{"Rule", "RuleFile", "Action", "Asset"};

std::string_view cypher_label(const graph::Node& node) { return kCypherLabels.at(static_cast<std::size_t>(node.type)); }

std::string cypher_value(const std::string& text) {
  std::vector<std::string> lines;
  for (const std::string_view line : split(text, '\n')) {
    std::string& escaped = lines.emplace_back();
    for (const char c : printable(line)) {
      // Neo4j resolves \uXXXX before it looks for quotes, so no backslash may stand before a `u`.
      if (ascii_lower({&c, 1}) == "u" && escaped.ends_with('\\')) escaped += "' + '";
      if (c == '\\' || c == '\'') escaped += '\\';
      escaped += c;
    }
  }
  return '\'' + join(lines, "\\n") + '\'';
}

std::string cypher_value(std::int64_t number) { return std::to_string(number); }
std::string cypher_value(double number) { return fmt::format("{:.6f}", number); }
std::string cypher_value(bool truth) { return truth ? "true" : "false"; }

std::string cypher_value(std::vector<std::string> texts) {
  for (std::string& text : texts) text = cypher_value(text);
  return '[' + join(texts, ", ") + ']';
}

std::string cypher_map(graph::Properties properties, const graph::Properties& more) {
  properties.insert(properties.end(), more.begin(), more.end());
  std::vector<std::string> fields;
  for (const auto& [name, property] : properties) {
    fields.push_back(fmt::format("{}: {}", name, std::visit([](const auto& v) { return cypher_value(v); }, property)));
  }
  return '{' + join(fields, ", ") + '}';
}

std::string shouted(std::string_view type) {
  std::string upper(type);
  for (char& c : upper) c = is_lower(c) ? static_cast<char>(c - 'a' + 'A') : c;
  return upper;
}

// Rows, by the clauses that take each one.
using Loads = std::map<std::string, std::vector<std::string>>;

std::string load_statements(const Loads& loads, const std::string& stamp) {
  std::string out;
  for (const auto& [clauses, rows] : loads) {
    for (std::size_t first = 0; first < rows.size(); first += kRowsPerStatement) {
      const auto end = rows.begin() + std::min(rows.size(), first + kRowsPerStatement);
      out += fmt::format("UNWIND [{}] AS row {}{};\n", fmt::join(rows.begin() + first, end, ", "), clauses, stamp);
    }
  }
  return out;
}

}  // namespace

std::string export_cypher(const results::ExportResult& result) {
  const graph::PropertyGraph& graph = result.graph;
  const std::string repository = cypher_value(result.repository);
  Loads nodes;
  for (const graph::Node& node : graph.nodes) {
    nodes[fmt::format("MERGE (x:{} {{repository: {}, id: row.id}}) SET x = row", cypher_label(node), repository)]
        .push_back(cypher_map({{"repository", result.repository}, {"id", node.id}}, node.properties));
  }
  Loads edges;
  for (const graph::Edge& edge : graph.edges) {
    const graph::Node& from = graph.nodes[edge.from];
    const graph::Node& to = graph.nodes[edge.to];
    edges[fmt::format("MATCH (a:{0} {{repository: {2}, id: row.a}}) WITH a, row "
                      "MATCH (b:{1} {{repository: {2}, id: row.b}}) "
                      "MERGE (a)-[x:{3} {{key: row.edge.key}}]->(b) SET x = row.edge",
                      cypher_label(from), cypher_label(to), repository, shouted(edge.type))]
        .push_back(fmt::format("{{a: {}, b: {}, edge: {}}}", cypher_value(from.id), cypher_value(to.id),
                               cypher_map({{"repository", result.repository}, {"key", edge.key}}, edge.properties)));
  }
  // Whatever an earlier export of this repository left bears another stamp. Others' nodes and edges bear none.
  const std::string stamp = cypher_value(content_hash(load_statements(nodes, "") + load_statements(edges, "")));
  const std::string stamping = ", x.export = " + stamp;
  std::string out = load_statements(nodes, stamping) + load_statements(edges, stamping);
  for (const char* label : {"Rule", "RuleFile"}) {
    out += fmt::format("MATCH (:{} {{repository: {}}})-[x]->() WHERE x.export <> {} DELETE x;\n", label, repository,
                       stamp);
  }
  for (const char* label : kCypherLabels) {
    out += fmt::format("MATCH (x:{} {{repository: {}}}) WHERE x.export <> {} DETACH DELETE x;\n", label, repository,
                       stamp);
  }
  return out;
}

}  // namespace rcg::report
