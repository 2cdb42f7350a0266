#include <fmt/format.h>

#include <array>

#include "report/export/formats.hpp"
#include "report/markup.hpp"
#include "report/phrases.hpp"

namespace rcg::report {
namespace {

// Mermaid refuses more than 50,000 characters or 500 edges, and a diagram cannot raise either.
constexpr std::size_t kMermaidBytes = 49'000;
constexpr std::size_t kMermaidEdges = 499;

std::string_view mermaid_arrow(std::string_view type) {
  if (type == "conflicts_with") return "===";
  if (type == "supersedes" || type == "depends_on") return "-->";
  return type.starts_with("shares_") ? "-.-" : "-.->";
}

std::string flowchart(const graph::PropertyGraph& graph, const std::string& note) {
  using Shape = std::pair<std::string_view, std::string_view>;
  constexpr std::array kShapes{Shape{"[", "]"}, Shape{"[[", "]]"}, Shape{"([", "])"}, Shape{"{{", "}}"}};
  std::string out = "flowchart LR\n";
  if (!note.empty()) out += fmt::format("  note>\"{}\"]\n", note);
  for (std::size_t index = 0; const graph::Node& node : graph.nodes) {
    const auto& [open, close] = kShapes.at(static_cast<std::size_t>(node.type));
    out += fmt::format("  n{}{}\"{}{}\"{}\n", index++, open, mermaid_label(node.caption),
                       node.text.empty() ? "" : "<br/>" + mermaid_label(node.text), close);
  }
  std::vector<std::size_t> conflicts;
  for (std::size_t index = 0; const graph::Edge& edge : graph.edges) {
    out += fmt::format("  n{} {}{} n{}\n", edge.from, mermaid_arrow(edge.type),
                       edge.caption.empty() ? "" : fmt::format("|\"{}\"|", mermaid_label(edge.caption)), edge.to);
    if (edge.type == "conflicts_with") conflicts.push_back(index);
    ++index;
  }
  if (!conflicts.empty()) out += fmt::format("  linkStyle {} stroke:#cf222e\n", fmt::join(conflicts, ","));
  return out;
}

}  // namespace

std::string export_mermaid(const results::ExportResult& result) {
  const graph::PropertyGraph& whole = result.graph;
  if (whole.edges.size() <= kMermaidEdges) {
    std::string out = flowchart(whole, whole.nodes.empty() ? "Nothing to draw" : "");
    if (out.size() <= kMermaidBytes) return out;
  }
  const std::size_t conflicts = graph::conflicts_of(whole).edges.size();
  for (std::size_t limit = std::min(conflicts, kMermaidEdges);; limit = limit * 9 / 10) {
    const std::string kept = conflicts == 0       ? "its conflicts, and it has none"
                             : limit == conflicts ? "its " + counted(conflicts, "conflict")
                                                  : fmt::format("the gravest {} of its {} conflicts", limit, conflicts);
    std::string out =
        flowchart(graph::conflicts_of(whole, limit),
                  fmt::format("This graph of {} and {} is too large for Mermaid.<br/>It is reduced to {}.",
                              counted(whole.nodes.size(), "node"), counted(whole.edges.size(), "edge"), kept));
    if (out.size() <= kMermaidBytes) return out;
  }
}

}  // namespace rcg::report
