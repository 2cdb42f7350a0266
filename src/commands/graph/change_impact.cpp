#include "commands/graph/change_impact.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "commands/graph/assessed_graph.hpp"
#include "rcg/support/text.hpp"

namespace rcg::commands {
namespace {

// What a catalogue declares and the glossary decides, which a diff of rules does not compare.
std::set<std::string> ties_of(const AssessedGraph& subject, std::size_t index) {
  const graph::Vertex& vertex = subject.graph.vertices[index];
  std::set<std::string> ties{"name " + vertex.name};
  for (const std::string& entity : vertex.entities) ties.insert("entity " + fold_case(entity));
  for (const std::string& corner_case : vertex.corner_cases) ties.insert("case " + fold_case(corner_case));
  for (const std::size_t rule : vertex.rules) {
    for (const std::string& name : subject.corpus().statements[rule].declared->depends_on) ties.insert("needs " + name);
  }
  return ties;
}

// In the result, the head's vertices keep their numbers, and those that only the base has come after them.
class ChangeTracer {
 public:
  explicit ChangeTracer(results::DiffResult change)
      : diff_(std::move(change.diff)),
        base_(std::move(change.base)),
        head_(std::move(change.head)),
        out_{head_.basis()} {
    for (const Diagnostic& remark : change.diagnostics) {
      if (remark.place.file.empty() && !contains(out_.diagnostics, remark)) out_.diagnostics.push_back(remark);
    }
  }

  results::ImpactResult trace() && {
    find_successors();
    find_origins();
    std::vector<std::size_t> in_head;
    for (const auto& [vertex, change] : origins_) {
      out_.origins.push_back({vertex, change});
      if (survives(vertex)) in_head.push_back(vertex);
    }
    out_.affected = graph::impact(head_.graph, in_head);
    add_former_paths();
    return std::move(out_);
  }

 private:
  bool survives(std::size_t vertex) const { return vertex < head_.graph.vertices.size(); }

  // By catalogue id, or else as the diff follows a rule, or else by its text.
  void find_successors() {
    std::map<std::pair<std::string, std::string>, std::size_t> by_name;  // with its file, and without
    std::map<std::string, std::size_t> by_id;
    for (std::size_t index = 0; const graph::Vertex& vertex : head_.graph.vertices) {
      if (!vertex.name.empty()) by_name.insert({{{vertex.name, vertex.place.file}, index}, {{vertex.name, ""}, index}});
      by_id.emplace(vertex.id, index++);
    }
    std::map<std::size_t, std::size_t> edited;
    for (const diff::Edit& edit : diff_.changed) {
      if (!base_.corpus().statements[edit.base].is_rule || !head_.corpus().statements[edit.head].is_rule) continue;
      edited.emplace(base_.graph.vertex_of_rule[edit.base], head_.graph.vertex_of_rule[edit.head]);
    }
    for (std::size_t index = 0; index < base_.graph.vertices.size(); ++index) {
      const graph::Vertex& vertex = base_.graph.vertices[index];
      auto named = by_name.find({vertex.name, vertex.place.file});
      if (named == by_name.end()) named = by_name.find({vertex.name, ""});
      if (named != by_name.end()) {
        successors_.push_back(named->second);
      } else if (by_id.contains(vertex.id)) {
        successors_.push_back(by_id.at(vertex.id));
      } else if (edited.contains(index)) {
        successors_.push_back(edited.at(index));
      } else {
        successors_.push_back(out_.rules.size());
        out_.rules.push_back(base_.rule_of(index));
      }
    }
  }

  // The first word for a vertex stands.
  void find_origins() {
    const std::set<std::size_t> continued(successors_.begin(), successors_.end());
    for (std::size_t vertex = 0; vertex < out_.rules.size(); ++vertex) {
      if (!survives(vertex)) origins_.emplace(vertex, "removed");
      if (!continued.contains(vertex)) origins_.emplace(vertex, "added");
    }
    const std::vector<std::size_t>& vertex_of = head_.graph.vertex_of_rule;
    const auto add_edits = [&](const std::vector<diff::Edit>& edits, std::string_view change) {
      for (const diff::Edit& edit : edits) {
        if (head_.corpus().statements[edit.head].is_rule) origins_.emplace(vertex_of[edit.head], change);
      }
    };
    add_edits(diff_.changed, "changed");
    // These are what is left: a copy, or one sentence of an entry.
    for (const std::size_t rule : diff_.added) origins_.emplace(vertex_of[rule], "changed");
    for (const std::size_t rule : diff_.removed)
      origins_.emplace(successors_[base_.graph.vertex_of_rule[rule]], "changed");
    add_edits(diff_.moved, "moved");
    for (std::size_t vertex = 0; vertex < successors_.size(); ++vertex) {
      const std::size_t successor = successors_[vertex];
      if (origins_.contains(successor)) continue;
      if (base_.graph.vertices[vertex].id != head_.graph.vertices[successor].id) origins_.emplace(successor, "changed");
      if (ties_of(base_, vertex) != ties_of(head_, successor)) origins_.emplace(successor, "relinked");
    }
  }

  // A rule is listed for its nearest path, the head's if they are equally near.
  void add_former_paths() {
    std::vector<std::size_t> in_base;
    for (std::size_t vertex = 0; vertex < successors_.size(); ++vertex) {
      if (origins_.contains(successors_[vertex])) in_base.push_back(vertex);
    }
    for (graph::Affected affected : graph::impact(base_.graph, in_base)) {
      affected.former = true;
      affected.origin = successors_[affected.origin];
      for (graph::Step& step : affected.path) step.vertex = successors_[step.vertex];
      if (survives(affected.vertex())) out_.affected.push_back(std::move(affected));
    }
    std::ranges::stable_sort(out_.affected, {}, &graph::Affected::reach);
    std::set<std::pair<std::size_t, bool>> listed;
    std::erase_if(out_.affected, [&](const graph::Affected& affected) {
      return !listed.emplace(affected.vertex(), affected.reach == graph::Reach::conflict).second;
    });
  }

  diff::Diff diff_;
  AssessedGraph base_;
  AssessedGraph head_;
  results::ImpactResult out_;
  std::vector<std::size_t> successors_;  // of the base's vertices
  std::map<std::size_t, std::string_view> origins_;
};

}  // namespace

results::ImpactResult impact_of(results::DiffResult change) { return ChangeTracer(std::move(change)).trace(); }

}  // namespace rcg::commands
