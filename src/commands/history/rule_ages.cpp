#include "commands/history/rule_ages.hpp"

#include <algorithm>

#include "commands/history/timeline.hpp"

namespace rcg::commands {
namespace {

bool says_the_same(const Statement& a, const Statement& b) {
  return a.id == b.id || (a.is_rule && b.is_rule && a.meaning == b.meaning);
}

// The statement of `before` that `rule` of `after` continues: in its own file, or else in one that has lost it.
const Statement* earlier_form(const Statement& rule, const Corpus& before, const Corpus& after) {
  const auto find_in = [&](const Corpus& corpus, const std::string& file) -> const Statement* {
    const auto found = std::ranges::find_if(corpus.statements, [&](const Statement& other) {
      return says_the_same(rule, other) && other.place.file == file;
    });
    return found == corpus.statements.end() ? nullptr : &*found;
  };
  if (const Statement* in_place = find_in(before, rule.place.file)) return in_place;
  const auto moved = std::ranges::find_if(before.statements, [&](const Statement& other) {
    return says_the_same(rule, other) && find_in(after, other.place.file) == nullptr;
  });
  return moved == before.statements.end() ? nullptr : &*moved;
}

}  // namespace

std::map<std::size_t, RuleAge> ages_of(engine::Workspace& workspace, const Corpus& corpus,
                                       const std::vector<std::size_t>& rules) {
  std::map<std::size_t, RuleAge> ages;
  if (!workspace.has_work_tree()) return ages;
  std::map<std::size_t, const Statement*> followed;
  for (const std::size_t rule : rules) {
    ages[rule] = {};
    followed[rule] = &corpus.statements[rule];
  }
  Timeline timeline(workspace);
  Timeline::Assessed later;
  std::optional<Commit> commit = workspace.repository().head();
  while (commit && !followed.empty()) {
    if (const Timeline::Assessed state = timeline.at(*commit); state != later) {
      for (auto& [rule, form] : followed)
        form = earlier_form(*form, state->snapshot.corpus, later ? later->snapshot.corpus : corpus);
      std::erase_if(followed, [](const auto& entry) { return entry.second == nullptr; });
      later = state;
    }
    const bool is_boundary = workspace.repository().hides_parents(*commit);
    for (const auto& [rule, form] : followed) ages[rule] = {ages[rule].commits + 1, commit, is_boundary};
    if (commit->parents.empty()) break;
    const Commit& parent = timeline.commit(commit->parents.front());
    // Two commits that are found to have the same rules share one analysis.
    timeline.same_rules(*commit, parent);
    commit = parent;
  }
  return ages;
}

}  // namespace rcg::commands
