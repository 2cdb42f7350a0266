#include "report/change_graph.hpp"

#include <fmt/format.h>

#include <map>

#include "rcg/support/text.hpp"
#include "report/markup.hpp"
#include "report/phrases.hpp"

namespace rcg::report {
namespace {

constexpr std::size_t kGraphEdges = 8;
constexpr std::size_t kGraphNodes = 10;  // unless edges need more

class ChangeGraph {
 public:
  explicit ChangeGraph(const results::DiffResult& result) : result_(result) {
    const Corpus& head = result.head.snapshot.corpus;
    for (const std::size_t rule : result.diff.added) note(head.statements[rule], "added");
    for (const std::size_t rule : result.diff.removed) note(result.base.snapshot.corpus.statements[rule], "removed");
    for (const diff::Edit& edit : result.diff.changed) {
      note(head.statements[edit.head], "changed");
      successors_[result.base.snapshot.corpus.statements[edit.base].id] = &head.statements[edit.head];
    }
  }

  std::string draw() && {
    const Snapshot& base = result_.base.snapshot;
    const Snapshot& head = result_.head.snapshot;
    for (const auto& change : result_.diff.introduced) link(head.corpus, head.findings[change.finding], "===", "new");
    for (const auto& change : result_.diff.resolved)
      link(base.corpus, base.findings[change.finding], "-.-", "resolved");
    for (const std::size_t index : result_.diff.accepted)
      link(head.corpus, result_.head.accepted[index].finding, "---", "accepted");
    std::size_t rules_left_out = 0;
    for (const Statement* rule : touched_) {
      if (nodes_.size() < kGraphNodes) node(*rule);
      if (!nodes_.contains(rule->id)) ++rules_left_out;
    }
    if (nodes_.empty()) return "";
    std::vector<std::string> rest;
    if (edges_ > kGraphEdges) rest.push_back(counted(edges_ - kGraphEdges, "more finding"));
    if (rules_left_out > 0) rest.push_back(counted(rules_left_out, "more rule"));
    if (!rest.empty()) lines_ += fmt::format("  more([\"{} not drawn\"])\n", join(rest, " and "));
    return "flowchart LR\n" + lines_ +
           "  classDef added stroke:#1a7f37,stroke-width:2px\n"
           "  classDef changed stroke:#bf8700,stroke-width:2px\n"
           "  classDef removed stroke:#cf222e,stroke-dasharray:4\n";
  }

 private:
  void note(const Statement& rule, std::string_view fate) {
    if (fates_.emplace(rule.id, fate).second) touched_.push_back(&rule);
  }

  std::size_t node(const Statement& given) {
    const Statement& rule = successors_.contains(given.id) ? *successors_.at(given.id) : given;
    const auto [known, is_new] = nodes_.emplace(rule.id, nodes_.size() + 1);
    if (!is_new) return known->second;
    const std::string_view fate = fates_.contains(rule.id) ? fates_.at(rule.id) : "";
    lines_ += fmt::format("  n{}[\"{}{}<br/>{}\"]{}\n", known->second,
                          fate.empty() ? "in " : fmt::format("{} in ", fate), mermaid_label(location_of(rule.place)),
                          mermaid_label(rule.text), fate.empty() ? "" : fmt::format(":::{}", fate));
    return known->second;
  }

  void link(const Corpus& corpus, const Finding& finding, std::string_view line, std::string_view fate) {
    if (++edges_ > kGraphEdges) return;
    const std::size_t a = node(corpus.statements[finding.a.statement]);
    const std::size_t b = node(corpus.statements[finding.b.statement]);
    lines_ += fmt::format("  n{} {}|\"{} {}\"| n{}\n", a, line, fate, title_of(finding.type), b);
  }

  const results::DiffResult& result_;
  std::vector<const Statement*> touched_;
  // By rule id.
  std::map<std::string, std::string_view> fates_;
  std::map<std::string, const Statement*> successors_;
  std::map<std::string, std::size_t> nodes_;
  std::size_t edges_ = 0;
  std::string lines_;
};

}  // namespace

std::string change_graph(const results::DiffResult& result) { return ChangeGraph(result).draw(); }

}  // namespace rcg::report
