#include "commands/agent/news.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "commands/hook/worth_a_word.hpp"
#include "rcg/commands/diff.hpp"
#include "rcg/lint/lint.hpp"
#include "rcg/support/hash.hpp"

namespace rcg::commands {
namespace {

using Feedback = results::EditFeedback;

std::string topic_of(const Statement& statement) { return statement.id + statement.place.file; }

// Most messages hold a count or a line, which changes while the problem stays.
std::string topic_of(const Diagnostic& diagnostic) {
  std::string message = diagnostic.message;
  if (diagnostic.kind.empty()) std::erase_if(message, is_digit);
  return content_hash(fmt::format("{}\n{}\n{}", diagnostic.place.file, diagnostic.code, message));
}

results::DiffResult compare_texts(engine::Workspace& workspace, const FileChanges& before, const FileChanges& after) {
  // Drafts are not stored, so the store does not grow with each edit. This gives it the files that they share.
  if (const std::optional<Commit> head = workspace.has_work_tree() ? workspace.repository().head() : std::nullopt)
    workspace.engine().parse(workspace.input_at(*head, "HEAD", engine::BadSettings::use_defaults));
  const engine::Input on_disk = workspace.input({});
  const auto assess = [&](const FileChanges& texts) {
    const engine::Input input = engine::with_overlay(on_disk, texts);
    policy::Assessment assessment = workspace.engine().assess(input);
    facts::State project = workspace.project_of(on_disk);
    project.files = input.project;
    lint::add_diagnostics(assessment, project);
    return assessment;
  };
  policy::Assessment head = assess(after);
  return compare(workspace, assess(before), std::move(head));
}

class NewsDesk {
 public:
  NewsDesk(const results::DiffResult& change, Told& told)
      : change_(change), head_(change.head.snapshot), statements_(head_.corpus.statements), told_(told) {
    touched_.insert(change.diff.added.begin(), change.diff.added.end());
    for (const auto* edits : {&change.diff.changed, &change.diff.moved, &change.diff.non_rules.changed}) {
      for (const diff::Edit& edit : *edits) {
        touched_.insert(edit.head);
        earlier_ids_[edit.head] = change.base.snapshot.corpus.statements[edit.base].id;
      }
    }
    forget_what_is_gone();
  }

  void add_conflicts(const FileChanges& edited, Feedback& feedback) {
    const auto nearness = [&](std::size_t member) {
      return std::pair(touched_.contains(member), edited.contains(statements_[member].place.file));
    };
    for (const diff::FindingChange& introduced : change_.diff.introduced) {
      const Finding& finding = head_.findings[introduced.finding];
      if (!deserves_a_word(finding, head_.corpus)) continue;
      std::vector<std::size_t> own = finding.a.members();
      std::vector<std::size_t> other = finding.b.members();
      for (auto* side : {&own, &other}) std::ranges::stable_sort(*side, std::greater(), nearness);
      if (nearness(other.front()) > nearness(own.front())) own.swap(other);
      for (const std::size_t member : other) opposed_.insert(member);
      if (!is_news(fmt::format("{} {}", finding.id, finding.blocking), finding.id)) continue;
      feedback.conflicts.push_back({finding, statements_[own.front()], statements_[other.front()]});
      for (std::size_t i = 1; i < other.size(); ++i)
        feedback.conflicts.back().copies.push_back(statements_[other[i]].place);
    }
  }

  void add_problems(Feedback& feedback) {
    std::set<std::string> old;
    for (const Diagnostic& diagnostic : change_.base.snapshot.diagnostics) old.insert(topic_of(diagnostic));
    for (const Diagnostic& diagnostic : head_.diagnostics) {
      const std::string topic = topic_of(diagnostic);
      const bool matters = diagnostic.level != Level::note || diagnostic.code == "duplicate_rule";
      if (!matters || old.contains(topic) || !is_news(topic, topic)) continue;
      const auto statement = std::ranges::find_if(statements_, [&](const Statement& each) {
        return each.place.file == diagnostic.place.file && each.place.line <= diagnostic.place.line &&
               diagnostic.place.line <= each.place.end_line;
      });
      const bool is_quoted = !diagnostic.kind.empty() && statement != statements_.end();
      feedback.problems.push_back({diagnostic, is_quoted ? statement->text : ""});
    }
  }

  void add_readings(Feedback& feedback) {
    const Snapshot& base = change_.base.snapshot;
    for (const related::Entry& entry : related::related_to(base, head_, change_.head.all_findings(), change_.diff)) {
      Feedback::Reading twins{(entry.is_removed ? base : head_).corpus.statements[entry.rule], entry.is_removed};
      Feedback::Reading others = twins;
      for (const related::Neighbour& neighbour : entry.to) {
        const Statement& statement = statements_[neighbour.statement];
        const std::string topic = topic_of(statement);
        if (neighbour.basis == related::Neighbour::Basis::twin) {
          if (is_news("twin " + topic, topic) && !opposed_.contains(neighbour.statement))
            twins.neighbours.push_back({statement, neighbour.basis});
          continue;
        }
        // A rule that is reworded keeps the neighbours that it was told of.
        const auto earlier = earlier_ids_.find(entry.rule);
        const bool was_told = earlier != earlier_ids_.end() && told_.contains(earlier->second + statement.id);
        if (is_news(others.own.id + statement.id, topic) && !was_told)
          others.neighbours.push_back({statement, neighbour.basis});
      }
      if (!twins.neighbours.empty()) feedback.twins.push_back(std::move(twins));
      if (!others.neighbours.empty()) feedback.related.push_back(std::move(others));
    }
  }

 private:
  bool is_news(const std::string& name, const std::string& topic) { return told_.try_emplace(name, topic).second; }

  void forget_what_is_gone() {
    std::set<std::string> standing;
    std::set<std::string> written;
    for (const std::size_t statement : touched_) written.insert(statements_[statement].id);
    for (const Finding& finding : head_.findings) standing.insert(finding.id);
    for (const Diagnostic& diagnostic : head_.diagnostics) standing.insert(topic_of(diagnostic));
    for (const Statement& statement : statements_) {
      standing.insert(topic_of(statement));
      // A twin is no longer behind once its words are written again.
      if (written.contains(statement.id)) told_.erase("twin " + topic_of(statement));
    }
    std::erase_if(told_, [&](const auto& news) { return !standing.contains(news.second); });
  }

  const results::DiffResult& change_;
  const Snapshot& head_;
  const std::vector<Statement>& statements_;
  Told& told_;
  std::set<std::size_t> touched_;
  std::set<std::size_t> opposed_;
  std::map<std::size_t, std::string> earlier_ids_;
};

}  // namespace

results::EditFeedback news_of_edit(engine::Workspace& workspace, const FileChanges& before, const FileChanges& after,
                                   Told& told) {
  const results::DiffResult change = compare_texts(workspace, before, after);
  Feedback feedback;
  NewsDesk desk(change, told);
  desk.add_conflicts(after, feedback);
  desk.add_problems(feedback);
  desk.add_readings(feedback);
  return feedback;
}

}  // namespace rcg::commands
