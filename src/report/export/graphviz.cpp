#include <fmt/format.h>

#include <array>

#include "rcg/support/escape.hpp"
#include "rcg/support/text.hpp"
#include "report/export/formats.hpp"

namespace rcg::report {
namespace {

constexpr std::size_t kDotLabelBytes = 200;
constexpr std::size_t kDotLineBytes = 40;

// Graphviz expands backslash sequences and HTML entities in a label.
std::string dot_text(std::string_view text) {
  const std::string shown = clipped(one_line(text), kDotLabelBytes);
  std::string out;
  std::size_t line = 0;
  for (const std::string_view word : split_words(shown)) {
    const bool fits = line + word.size() < kDotLineBytes;
    if (line > 0) out += fits ? " " : "\\n";
    line = (fits ? line : 0) + word.size() + 1;
    for (const char c : word) {
      if (c == '"' || c == '\\') out += '\\';
      out += c;
      if (c == '&') out += "amp;";
    }
  }
  return out;
}

std::string_view dot_style(std::string_view type) {
  if (type == "conflicts_with") return R"(color="#cf222e", fontcolor="#cf222e", penwidth=2, dir=none)";
  if (type == "supersedes") return R"(color="#0969da", fontcolor="#0969da")";
  if (type == "depends_on") return "color=black";
  if (type.starts_with("shares_")) return "color=gray50, fontcolor=gray50, style=dotted, dir=none, constraint=false";
  return "color=gray75";
}

}  // namespace

std::string export_graphviz(const results::ExportResult& result) {
  constexpr std::array kShapes{"box", "note", "ellipse", "hexagon"};
  const graph::PropertyGraph& graph = result.graph;
  std::string out =
      "digraph rules {\n  rankdir=LR;\n  node [fontname=Helvetica, fontsize=10];\n"
      "  edge [fontname=Helvetica, fontsize=9];\n";
  for (std::size_t index = 0; const graph::Node& node : graph.nodes) {
    out += fmt::format("  n{} [class={}, shape={}, label=\"{}{}\"];\n", index++, graph::name_of(node.type),
                       kShapes.at(static_cast<std::size_t>(node.type)), dot_text(node.caption),
                       node.text.empty() ? "" : "\\n" + dot_text(node.text));
  }
  for (const graph::Edge& edge : graph.edges) {
    out += fmt::format("  n{} -> n{} [class={}, {}{}];\n", edge.from, edge.to, edge.type, dot_style(edge.type),
                       edge.caption.empty() ? "" : fmt::format(", label=\"{}\"", dot_text(edge.caption)));
  }
  return out + "}\n";
}

}  // namespace rcg::report
