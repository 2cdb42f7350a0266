#include "rcg/stale/stale.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "rcg/config/diagnostics.hpp"
#include "rcg/facts/packing.hpp"
#include "rcg/mentions/mentions.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/hash.hpp"
#include "stale/inquiry.hpp"

namespace rcg::stale {
namespace {

void add_note(Inquiry& inquiry, Place place, const char* code, std::string message) {
  std::vector<Diagnostic> one{{std::move(place), code, Level::note, std::move(message)}};
  config::apply_diagnostic_levels(inquiry.config, one);
  std::ranges::move(one, std::back_inserter(inquiry.outcome.diagnostics));
}

void check_all(Inquiry& inquiry) {
  for (const Source& source : inquiry.sources) {
    for (const auto check : {check_paths, check_tasks, check_tools, check_versions, check_settings})
      check(inquiry, source);
  }
  check_symbols(inquiry);
  check_mirrors(inquiry);
  const std::string& root = inquiry.project.state().corpus_root;
  for (const Fact& fact : inquiry.project.unreadable_manifests()) {
    if (mentions::is_sample(fact.place.file)) continue;
    add_note(inquiry, root.empty() ? fact.place : Place(), "unreadable_manifest",
             fmt::format("no rule was checked against {}: {}", fact.place.file, fact.value));
  }
}

// All that decides the outcome, but for the commit.
std::string question_of(const Inquiry& inquiry) {
  std::string question = fmt::format("{} {}", inquiry.has_findings, inquiry.project.state().corpus_root);
  for (const auto& [code, level] : inquiry.config.diagnostics)
    question += fmt::format("\n{} {}", code, level ? static_cast<int>(*level) : -1);
  for (const RuleFile& file : inquiry.corpus.files)
    question += fmt::format("\n{} {} {} {} {}", file.path, file.blob, file.format, file.task, file.followed);
  for (const Statement& statement : inquiry.corpus.statements) question += statement.meaning;
  return "stale " + content_hash(question);
}

// Only a whole clone's outcome is kept, or is taken from the memo.
bool has_whole_commit(facts::Project& project) {
  try {
    return project.state().commit && project.state().memo != nullptr && project.looks_at_commits() &&
           project.log()->extent() == ChangeLog::Extent::whole;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

std::vector<Diagnostic> find_stale_statements(policy::Assessment& assessment, facts::Project& project) {
  Inquiry inquiry(assessment, project);
  inquiry.mark_generic_sources();
  const facts::State& state = project.state();
  const std::string question = has_whole_commit(project) ? question_of(inquiry) : "";
  if (const auto kept = question.empty() ? std::nullopt : state.memo->find_facts(state.commit->id, question)) {
    inquiry.outcome = facts::unpacked<Outcome>(*kept);
  } else {
    check_all(inquiry);
    if (!question.empty() && project.lack_of_history().empty())
      state.memo->put_facts(state.commit->id, question, facts::packed(inquiry.outcome));
  }
  // It asks the refs, which no commit fixes.
  for (const Source& source : inquiry.sources) check_default_branch(inquiry, source);
  add_backings(assessment, inquiry);
  if (!project.lack_of_history().empty()) {
    add_note(inquiry, {}, "history_not_searched",
             fmt::format("rules were checked against the tree, but not its history: {}", project.lack_of_history()));
  }
  project.keep_answers();
  return std::move(inquiry.outcome.diagnostics);
}

std::vector<Diagnostic> find_lagging_copies(const policy::Assessment& assessment, facts::Project& project) {
  Inquiry inquiry(assessment, project);
  check_mirrors(inquiry);
  return std::move(inquiry.outcome.diagnostics);
}

}  // namespace rcg::stale
