#include <map>

#include "report/export/formats.hpp"
#include "report/json_parts.hpp"

namespace rcg::report {
namespace {

void add_properties(Json& json, const graph::Properties& properties) {
  for (const auto& [name, property] : properties) {
    // Here `type` is the edge's own.
    Json& field = json[name == "type" ? "conflict_type" : std::string(name)];
    std::visit([&field](const auto& value) { field = value; }, property);
    if (field.is_number_float()) field = rounded(field.get<double>());
  }
}

}  // namespace

std::string export_json(const results::ExportResult& result) {
  const graph::PropertyGraph& graph = result.graph;
  // Unordered, because an ordered object looks through all its keys for each new one.
  std::map<std::string, Json> nodes;
  for (const graph::Node& node : graph.nodes) {
    add_properties(nodes[node.id] = {{"type", graph::name_of(node.type)}}, node.properties);
  }
  const auto edge_json = [&](const graph::Edge& edge) {
    Json json{{"from", graph.nodes[edge.from].id}, {"to", graph.nodes[edge.to].id}, {"type", edge.type}};
    add_properties(json, edge.properties);
    return json;
  };
  return json_document({{"repository", result.repository},
                        {"commit", or_null(result.commit)},
                        {"corpus_tree", result.corpus_tree},
                        {"nodes", nodes},
                        {"edges", array_of(graph.edges, edge_json)},
                        {"diagnostics", diagnostics_json(graph.diagnostics)}});
}

}  // namespace rcg::report
