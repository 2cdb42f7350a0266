#include "commands/agent/news.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "commands/hook/worth_a_word.hpp"
#include "commands/quoting/stale_statement.hpp"
#include "rcg/commands/diff.hpp"
#include "rcg/lint/lint.hpp"
#include "rcg/support/hash.hpp"
#include "rcg/support/text.hpp"

namespace rcg::commands {
namespace {

using Feedback = results::EditFeedback;
using Kinship = related::Neighbour::Basis;

// A model reads a few more rules at little cost, so this is lower than what a person is shown.
constexpr double kClosenessForAgent = 0.3;
constexpr std::size_t kRelatedForAgent = 4;
constexpr std::string_view kPairMark = "related ";

std::string topic_of(const Statement& statement) { return statement.id + statement.place.file; }

std::string name_of_pair(const std::string& rule, const Statement& neighbour) {
  return fmt::format("{}{} {}", kPairMark, rule, neighbour.id);
}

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
      opposed_.insert(own.begin(), own.end());
      opposed_.insert(other.begin(), other.end());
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
      const auto quoted = diagnostic.kind.empty() ? std::nullopt : statement_of(diagnostic, head_.corpus);
      feedback.problems.push_back({diagnostic, quoted ? statements_[*quoted].text : ""});
    }
  }

  void add_twins(const std::vector<related::Entry>& entries, Feedback& feedback) {
    for (const related::Entry& entry : entries) {
      const Snapshot& side = entry.is_removed ? change_.base.snapshot : head_;
      Feedback::Reading reading{side.corpus.statements[entry.rule], entry.is_removed};
      for (const related::Neighbour& twin : entry.to) {
        const std::string topic = topic_of(statements_[twin.statement]);
        if (twin.basis == Kinship::twin && is_news("twin " + topic, topic) && !opposed_.contains(twin.statement))
          reading.neighbours.push_back({statements_[twin.statement], twin.basis});
      }
      if (!reading.neighbours.empty()) feedback.twins.push_back(std::move(reading));
    }
  }

  void add_related(const std::vector<related::Entry>& entries, Feedback& feedback) {
    std::vector<std::pair<std::size_t, const related::Neighbour*>> pairs;
    for (const related::Entry& entry : entries) {
      for (const related::Neighbour& neighbour : entry.to) {
        if (neighbour.basis != Kinship::twin && neighbour.closeness >= kClosenessForAgent &&
            !opposed_.contains(entry.rule) && is_new_pair(entry.rule, statements_[neighbour.statement]))
          pairs.emplace_back(entry.rule, &neighbour);
      }
    }
    std::ranges::stable_sort(pairs, std::greater(), [](const auto& pair) { return pair.second->closeness; });
    std::set<std::size_t> shown;
    for (const auto& [rule, neighbour] : pairs) {
      if (shown.size() == kRelatedForAgent || !shown.insert(neighbour->statement).second) continue;
      auto reading = std::ranges::find(feedback.related, statements_[rule], &Feedback::Reading::own);
      if (reading == feedback.related.end()) reading = feedback.related.insert(reading, {statements_[rule]});
      reading->neighbours.push_back({statements_[neighbour->statement], neighbour->basis});
    }
  }

 private:
  bool is_news(const std::string& name, const std::string& topic) { return told_.try_emplace(name, topic).second; }

  // A rule that is reworded keeps the neighbours that it was told of.
  bool is_new_pair(std::size_t rule, const Statement& neighbour) {
    const auto earlier = earlier_ids_.find(rule);
    const bool was_told = earlier != earlier_ids_.end() && told_.contains(name_of_pair(earlier->second, neighbour));
    return is_news(name_of_pair(statements_[rule].id, neighbour), topic_of(neighbour)) && !was_told;
  }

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
  std::set<std::size_t> opposed_;  // in a new finding, which says more than a hint
  std::map<std::size_t, std::string> earlier_ids_;
};

}  // namespace

void forget_problems(Told& told) {
  std::erase_if(told, [](const auto& news) { return !news.first.starts_with(kPairMark); });
}

results::EditFeedback news_of_edit(engine::Workspace& workspace, const FileChanges& before, const FileChanges& after,
                                   Told& told) {
  const results::DiffResult change = compare_texts(workspace, before, after);
  Feedback feedback;
  NewsDesk desk(change, told);
  desk.add_conflicts(after, feedback);
  desk.add_problems(feedback);
  const std::vector<related::Entry> related =
      related::related_to(change.base.snapshot, change.head.snapshot, change.head.all_findings(), change.diff);
  desk.add_twins(related, feedback);
  desk.add_related(related, feedback);
  return feedback;
}

}  // namespace rcg::commands
