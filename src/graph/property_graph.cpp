#include "rcg/graph/property_graph.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "rcg/model/location.hpp"
#include "rcg/model/names.hpp"

namespace rcg::graph {
namespace {

// Pairs grow with the square: an entity that a thousand rules name would be half a million edges.
constexpr std::size_t kMostSharers = 50;

std::string in_words(std::string_view name) {
  std::string words(name);
  std::ranges::replace(words, '_', ' ');
  return words;
}

class Flattener {
 public:
  Flattener(const Snapshot& snapshot, const Graph& graph) : snapshot_(snapshot), graph_(graph) {}

  // A vertex and its node have the same index.
  PropertyGraph flatten() && {
    for (const Vertex& vertex : graph_.vertices) add_rule(vertex);
    for (const RuleFile& file : snapshot_.corpus.files) add_file(file);
    add_conflicts();
    add_links();
    add_file_precedence();
    for (std::size_t vertex = 0; vertex < graph_.vertices.size(); ++vertex) add_own_edges(vertex);
    add_pairs(Relation::shares_corner_case, "corner_case", graph_.by_corner_case);
    add_pairs(Relation::shares_entity, "entity", graph_.by_entity);
    return std::move(out_);
  }

 private:
  void add_rule(const Vertex& vertex) {
    const Statement& rule = snapshot_.corpus.statements[vertex.rules.front()];
    Properties properties{{"text", vertex.text},
                          {"file", vertex.place.file},
                          {"line", std::int64_t{vertex.place.line}},
                          {"end_line", std::int64_t{vertex.place.end_line}},
                          {"section", rule.section},
                          {"modality", std::string(rcg::name_of(rule.modality))},
                          {"action", rule.action},
                          {"action_class", rule.action_class},
                          {"scope", rule.scope->globs},
                          {"conditions", rule.conditions},
                          {"entities", vertex.entities},
                          {"corner_cases", vertex.corner_cases},
                          {"tags", rule.tags},
                          {"confidence", rule.confidence}};
    if (!vertex.name.empty()) properties.emplace_back("name", vertex.name);
    if (!vertex.category.empty()) properties.emplace_back("category", vertex.category);
    if (rule.declared->priority) properties.emplace_back("priority", std::int64_t{*rule.declared->priority});
    const std::string caption = vertex.name.empty() ? location_of(vertex.place) : vertex.name;
    out_.nodes.push_back({vertex.id, NodeType::rule, caption, vertex.text, std::move(properties)});
  }

  void add_file(const RuleFile& file) {
    out_.nodes[node(NodeType::rule_file, file.path)].properties = {
        {"file", file.path},
        {"blob", file.blob},
        {"format", file.format},
        {"scope", file.scope.globs},
        {"activation", std::string(rcg::name_of(file.scope.activation))},
        {"agents", file.agents},
        {"aliases", file.aliases},
        {"constitution", file.constitution}};
  }

  std::size_t node(NodeType type, const std::string& name) {
    const auto [known, is_new] = named_.try_emplace({type, name}, out_.nodes.size());
    if (is_new) out_.nodes.push_back({fmt::format("{}:{}", name_of(type), name), type, name, "", {{"name", name}}});
    return known->second;
  }

  void add_conflicts() {
    for (const Finding& finding : snapshot_.findings) {
      if (finding.type == FindingType::valid_override) continue;
      const std::string type(rcg::name_of(finding.type));
      out_.edges.push_back({name_of(Relation::conflicts_with),
                            graph_.vertex_of_rule[finding.a.statement],
                            graph_.vertex_of_rule[finding.b.statement],
                            finding.id,
                            in_words(type),
                            {{"type", type},
                             {"severity", std::string(rcg::name_of(finding.severity))},
                             {"finding", finding.id},
                             {"blocking", finding.blocking},
                             {"confidence", finding.confidence},
                             {"drift", finding.drift},
                             {"witness", finding.witness},
                             {"reason", finding.reason}}});
    }
  }

  void add_links() {
    for (const Link& link : graph_.links) {
      if (link.relation == Relation::conflicts_with || link.restated) continue;
      Edge edge{name_of(link.relation), link.from, link.to, link.detail, in_words(name_of(link.relation))};
      if (link.relation == Relation::supersedes) edge.properties = {{"basis", link.detail}};
      out_.edges.push_back(std::move(edge));
    }
  }

  // Precedence between two rules is among the links.
  void add_file_precedence() {
    std::map<Place, std::set<std::size_t>> vertices_at;
    for (const std::size_t rule : snapshot_.corpus.rules()) {
      vertices_at[snapshot_.corpus.statements[rule].place].insert(graph_.vertex_of_rule[rule]);
    }
    const auto nodes_at = [&](const Place& place) {
      return place.line > 0 ? vertices_at[place] : std::set{node(NodeType::rule_file, place.file)};
    };
    for (const Supersedes& edge : snapshot_.supersedes) {
      if (edge.winner.line > 0 && edge.loser.line > 0) continue;
      const std::string basis(rcg::name_of(edge.basis));
      for (const std::size_t winner : nodes_at(edge.winner)) {
        for (const std::size_t loser : nodes_at(edge.loser)) {
          out_.edges.push_back({name_of(Relation::supersedes), winner, loser, basis, "supersedes", {{"basis", basis}}});
        }
      }
    }
  }

  void add_own_edges(std::size_t index) {
    const Vertex& vertex = graph_.vertices[index];
    std::set<std::pair<std::string, int>> places;
    std::set<std::string> actions;
    for (const std::size_t member : vertex.rules) {
      const Statement& rule = snapshot_.corpus.statements[member];
      places.emplace(rule.place.file, rule.place.line);
      if (!rule.action_class.empty()) actions.insert(rule.action_class);
    }
    for (const auto& [file, line] : places) {
      out_.edges.push_back({"derived_from",
                            index,
                            node(NodeType::rule_file, file),
                            std::to_string(line),
                            "",
                            {{"line", std::int64_t{line}}}});
    }
    for (const std::string& action : actions) {
      out_.edges.push_back({"triggers_on", index, node(NodeType::action, action)});
    }
    for (const std::string& entity : vertex.entities) {
      out_.edges.push_back({"references", index, node(NodeType::asset, entity)});
    }
  }

  void add_pairs(Relation relation, std::string_view property, const Sharing& sharing) {
    for (const auto& [label, vertices] : sharing) {
      if (vertices.size() > kMostSharers) {
        out_.diagnostics.push_back({{},
                                    "widely_shared",
                                    Level::note,
                                    fmt::format("{} rules share \"{}\", too many for a `{}` edge between each two",
                                                vertices.size(), label, name_of(relation))});
        continue;
      }
      for (auto a = vertices.begin(); a != vertices.end(); ++a) {
        for (auto b = a + 1; b != vertices.end(); ++b) {
          out_.edges.push_back({name_of(relation), *a, *b, label, label, {{property, label}}});
        }
      }
    }
  }

  const Snapshot& snapshot_;
  const Graph& graph_;
  PropertyGraph out_;
  std::map<std::pair<NodeType, std::string>, std::size_t> named_;
};

}  // namespace

std::string_view name_of(NodeType type) {
  constexpr std::array kNames{"rule", "rule_file", "action", "asset"};
  return kNames.at(static_cast<std::size_t>(type));
}

PropertyGraph property_graph(const Snapshot& snapshot, const Graph& graph) {
  return Flattener(snapshot, graph).flatten();
}

PropertyGraph conflicts_of(const PropertyGraph& whole, std::size_t limit) {
  PropertyGraph part;
  std::map<std::size_t, std::size_t> kept;
  const auto keep = [&](std::size_t node) {
    const auto [known, is_new] = kept.try_emplace(node, part.nodes.size());
    if (is_new) part.nodes.push_back(whole.nodes[node]);
    return known->second;
  };
  for (const Edge& edge : whole.edges) {
    if (edge.type != name_of(Relation::conflicts_with) || part.edges.size() == limit) break;
    Edge& copy = part.edges.emplace_back(edge);
    copy.from = keep(edge.from);
    copy.to = keep(edge.to);
  }
  return part;
}

}  // namespace rcg::graph
