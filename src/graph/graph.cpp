#include "rcg/graph/graph.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <tuple>
#include <utility>

#include "graph/labels.hpp"
#include "graph/names.hpp"
#include "rcg/model/names.hpp"
#include "rcg/support/text.hpp"

namespace rcg::graph {
namespace {

bool continues_entry(const Statement& first, const Statement& next) {
  return !first.declared->name.empty() && next.declared->name == first.declared->name &&
         next.place.file == first.place.file && next.place.line == first.place.line;
}

template <class Value>
void add_once(std::vector<Value>& values, const Value& value) {
  if (!contains(values, value)) values.push_back(value);
}

class GraphBuilder {
 public:
  GraphBuilder(const Snapshot& snapshot, const Glossary& glossary)
      : snapshot_(snapshot), statements_(snapshot.corpus.statements), entities_(glossary), corner_cases_(glossary) {}

  Graph build(const std::vector<Finding>& accepted) && {
    graph_.vertex_of_rule.resize(statements_.size());
    graph_.entities_of_rule.resize(statements_.size());
    const std::vector<std::size_t> rules = snapshot_.corpus.rules();
    for (auto first = rules.begin(), end = first; first != rules.end(); first = end) {
      end = std::find_if(first + 1, rules.end(),
                         [&](std::size_t next) { return !continues_entry(statements_[*first], statements_[next]); });
      add_vertex({first, end});
    }
    for (std::size_t index = 0; const Vertex& vertex : graph_.vertices) {
      for (const std::string& entity : vertex.entities) graph_.by_entity[entity].push_back(index);
      for (const std::string& corner_case : vertex.corner_cases) graph_.by_corner_case[corner_case].push_back(index);
      ++index;
    }
    link_names();
    for (const Finding& finding : snapshot_.findings) link_sides(finding, false);
    for (const Finding& finding : accepted) link_sides(finding, true);
    return std::move(graph_);
  }

 private:
  void add_vertex(const std::vector<std::size_t>& rules) {
    const Statement& lead = statements_[rules.front()];
    std::vector<std::string> sentences;
    std::string identity = lead.declared->name + '\n';
    for (const std::size_t rule : rules) {
      sentences.push_back(statements_[rule].text);
      identity += statements_[rule].id;
    }
    const auto [known, is_new] = vertex_by_identity_.try_emplace(identity, graph_.vertices.size());
    if (is_new) {
      const int uses = ++uses_of_id_[lead.id];
      graph_.vertices.push_back({uses == 1 ? lead.id : fmt::format("{}-{}", lead.id, uses), lead.declared->name,
                                 join(sentences, " "), lead.declared->category, lead.place});
    }
    Vertex& vertex = graph_.vertices[known->second];
    for (const std::string& name : lead.declared->corner_cases) add_once(vertex.corner_cases, corner_cases_.of(name));
    for (const std::size_t rule : rules) {
      vertex.rules.push_back(rule);
      graph_.vertex_of_rule[rule] = known->second;
      graph_.entities_of_rule[rule] = entities_of(statements_[rule], rule == rules.front());
      for (const std::string& entity : graph_.entities_of_rule[rule]) add_once(vertex.entities, entity);
    }
  }

  std::vector<std::string> entities_of(const Statement& rule, bool with_declared) {
    std::set<std::string> labels;
    if (with_declared) {
      for (const std::string& entity : rule.declared->entities) labels.insert(entities_.of(entity));
    }
    for (const std::string& entity : rule.entities) labels.insert(entities_.of(entity));
    return {labels.begin(), labels.end()};
  }

  // From the names, not from the snapshot's places, which cannot tell apart the entries of one line of JSON.
  void link_names() {
    const Names names(snapshot_.corpus);
    for (const std::size_t rule : snapshot_.corpus.rules()) {
      const Declared& declared = *statements_[rule].declared;
      for (const std::string& name : declared.depends_on) {
        for (const std::size_t other : names.resolve(name, statements_[rule].place.file)) {
          add_link({Relation::depends_on}, rule, other);
        }
      }
      for (const std::string& name : declared.supersedes) {
        // As in the precedence graph, this reaches every entry of that name.
        for (const std::size_t other : names.resolve(name, "")) {
          add_link({.relation = Relation::supersedes, .detail = "declared"}, rule, other);
        }
      }
    }
  }

  void link_sides(const Finding& finding, bool accepted) {
    const bool overrides = finding.type == FindingType::valid_override;
    Link link{.relation = overrides ? Relation::supersedes : Relation::conflicts_with,
              .detail = std::string(rcg::name_of(finding.type)),
              .finding = finding.id,
              .severity = finding.severity,
              .accepted = accepted};
    add_link(link, finding.a.statement, finding.b.statement);
    link.restated = true;
    for (const std::size_t copy : finding.a.copies) add_link(link, copy, finding.b.statement);
    for (const std::size_t copy : finding.b.copies) add_link(link, finding.a.statement, copy);
  }

  void add_link(Link link, std::size_t from_rule, std::size_t to_rule) {
    link.from_rule = from_rule;
    link.to_rule = to_rule;
    link.from = graph_.vertex_of_rule[from_rule];
    link.to = graph_.vertex_of_rule[to_rule];
    const std::string finding = link.relation == Relation::conflicts_with ? link.finding : "";
    if (linked_.emplace(link.relation, link.from, link.to, finding).second) graph_.links.push_back(std::move(link));
  }

  const Snapshot& snapshot_;
  const std::vector<Statement>& statements_;
  Labels entities_;
  Labels corner_cases_;
  Graph graph_;
  std::map<std::string, std::size_t> vertex_by_identity_;
  std::map<std::string, int> uses_of_id_;
  std::set<std::tuple<Relation, std::size_t, std::size_t, std::string>> linked_;
};

}  // namespace

std::string_view name_of(Relation relation) {
  constexpr std::array kNames{"conflicts_with", "depends_on", "supersedes", "shares_corner_case", "shares_entity"};
  return kNames.at(static_cast<std::size_t>(relation));
}

Graph build(const Snapshot& snapshot, const std::vector<Finding>& accepted, const Glossary& glossary) {
  return GraphBuilder(snapshot, glossary).build(accepted);
}

}  // namespace rcg::graph
