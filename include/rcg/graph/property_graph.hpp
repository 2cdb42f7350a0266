#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "rcg/graph/graph.hpp"

// The whole graph as typed nodes and edges, which is what other programs take. docs/reference/sql.md lists them.
namespace rcg::graph {

using Property = std::variant<std::string, std::int64_t, double, bool, std::vector<std::string>>;
using Properties = std::vector<std::pair<std::string_view, Property>>;

enum class NodeType { rule, rule_file, action, asset };

std::string_view name_of(NodeType type);

struct Node {
  std::string id;
  NodeType type = NodeType::rule;
  std::string caption;  // what a drawing shows: a rule's place, or the whole of another node
  std::string text;     // of a rule
  Properties properties;
};

struct Edge {
  std::string_view type;  // in lower case
  std::size_t from = 0;   // indices into the nodes
  std::size_t to = 0;
  std::string key;  // tells apart edges of one type between the same two nodes
  std::string caption;
  Properties properties;
};

struct PropertyGraph {
  std::vector<Node> nodes;
  std::vector<Edge> edges;  // conflicts first, the gravest leading
  std::vector<Diagnostic> diagnostics;
};

PropertyGraph property_graph(const Snapshot& snapshot, const Graph& graph);

// Its first `limit` conflicts, and the rules in them.
PropertyGraph conflicts_of(const PropertyGraph& whole, std::size_t limit = SIZE_MAX);

}  // namespace rcg::graph
