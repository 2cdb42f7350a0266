#include "lint/repetition.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "rcg/support/text.hpp"

namespace rcg::lint {
namespace {

// Two files are copies if each has this share of its rules in the other.
constexpr double kLeastSharedByCopies = 0.8;
constexpr std::size_t kFewestRulesOfACopy = 5;
// A rule that is in more files than this is boilerplate, and pairs none of them.
constexpr std::size_t kMostCopies = 24;

// A file's rules in prose, the first of each wording.
struct RulesOfFile {
  const RuleFile* file = nullptr;
  std::map<std::string_view, const Statement*> by_id;
};

Diagnostic duplicate_of(const Statement& again) {
  return {
      again.place, "duplicate_rule", Level::note,
      fmt::format("\"{}\" is already in this {}", again.text, again.declared->controls.empty() ? "section" : "list")};
}

// In another section or list, the same words are about something else. A command may well be run twice, and a
// line may introduce two lists.
bool repeats(const Statement& first, const Statement& again) {
  return !first.claims.empty() && first.claims.front().form == Claim::Form::order && first.claims == again.claims &&
         first.context == again.context && first.scope == again.scope && !first.is_step && !again.is_step &&
         (!first.declared->controls.empty() || (split_words(first.text).size() > 3 && !first.text.ends_with(':')));
}

std::vector<RulesOfFile> rules_by_file(const Corpus& corpus, std::vector<Diagnostic>& diagnostics) {
  std::vector<RulesOfFile> files;
  auto rule = corpus.statements.begin();
  for (const RuleFile& file : corpus.files) {
    RulesOfFile& own = files.emplace_back(RulesOfFile{&file});
    std::map<std::pair<std::string_view, std::string_view>, const Statement*> in_section;
    for (; rule != corpus.statements.end() && rule->place.file == file.path; ++rule) {
      if (!rule->is_rule) continue;
      const auto [first, is_new] = in_section.try_emplace({rule->id, rule->section}, &*rule);
      if (!is_new && !file.task && !file.followed && repeats(*first->second, *rule))
        diagnostics.push_back(duplicate_of(*rule));
      if (rule->declared->controls.empty()) own.by_id.try_emplace(rule->id, &*rule);
    }
  }
  return files;
}

// A copy for another agent rightly differs where it names that agent or its folder.
bool names_own_agent(const Statement& rule, const RuleFile& file) {
  const std::string text = ascii_lower(rule.text);
  const auto folder = file.path.substr(0, file.path.find('/') + 1);
  return (folder.starts_with('.') && folder != ".github/" && has_text(text, folder)) ||
         std::ranges::any_of(file.agents, [&](const std::string& agent) { return has_text(text, agent); });
}

std::vector<const Statement*> only_in(const RulesOfFile& ours, const RulesOfFile& theirs) {
  std::vector<const Statement*> rules;
  for (const auto& [id, rule] : ours.by_id) {
    if (!theirs.by_id.contains(id) && !names_own_agent(*rule, *ours.file)) rules.push_back(rule);
  }
  std::ranges::sort(rules, {}, &Statement::place);
  return rules;
}

bool are_loaded_together(const RuleFile& a, const RuleFile& b) {
  return !a.task && !b.task && std::ranges::find_first_of(a.agents, b.agents) != a.agents.end();
}

// Files for other folders or other tasks may come from one template, and differ on purpose. A copy is for another
// agent.
bool serve_one_purpose(const RuleFile& a, const RuleFile& b) {
  const auto name_of_task = [](std::string_view path) {
    const auto parts = split(path, '/');
    const bool is_skill = parts.size() > 1 && ascii_lower(parts.back()) == "skill.md";
    return is_skill ? parts[parts.size() - 2] : parts.back().substr(0, parts.back().find('.'));
  };
  return !a.followed && !b.followed && a.scope.globs == b.scope.globs && a.agents != b.agents && a.task == b.task &&
         (!a.task || name_of_task(a.path) == name_of_task(b.path));
}

void compare_files(const RulesOfFile& a, const RulesOfFile& b, std::size_t shared,
                   std::vector<Diagnostic>& diagnostics) {
  const auto larger = static_cast<double>(std::max(a.by_id.size(), b.by_id.size()));
  if (shared < kFewestRulesOfACopy) return;
  if (are_loaded_together(*a.file, *b.file) && a.file->scope.globs == b.file->scope.globs) {
    diagnostics.push_back(
        {{b.file->path},
         "repeated_across_files",
         Level::note,
         fmt::format("{} of this file's rules are also in {}, and an agent loads both", shared, a.file->path)});
  }
  if (static_cast<double>(shared) < kLeastSharedByCopies * larger || !serve_one_purpose(*a.file, *b.file)) return;
  const auto ours = only_in(a, b);
  const auto theirs = only_in(b, a);
  if (ours.empty() && theirs.empty()) return;
  const bool at_ours = ours.size() >= theirs.size();
  const Place& place = (at_ours ? ours : theirs).front()->place;
  // One file that has left several copies behind is one piece of news.
  if (std::ranges::any_of(diagnostics,
                          [&](const Diagnostic& said) { return said.code == "drifted_copy" && said.place == place; }))
    return;
  diagnostics.push_back(
      {place, "drifted_copy", Level::note,
       fmt::format("this file and {} are near copies, but {} only here (the first on this line) and {} only there",
                   (at_ours ? b : a).file->path,
                   std::max(ours.size(), theirs.size()) == 1
                       ? "1 rule is"
                       : fmt::format("{} rules are", std::max(ours.size(), theirs.size())),
                   std::min(ours.size(), theirs.size()))});
}

}  // namespace

std::vector<Diagnostic> find_repetition(const Corpus& corpus) {
  std::vector<Diagnostic> diagnostics;
  const std::vector<RulesOfFile> files = rules_by_file(corpus, diagnostics);
  std::vector<std::pair<std::string_view, std::size_t>> holders;  // a rule's id, and a file that has it
  holders.reserve(corpus.statements.size());
  for (std::size_t file = 0; file < files.size(); ++file) {
    for (const auto& [id, rule] : files[file].by_id) holders.emplace_back(id, file);
  }
  std::ranges::sort(holders);
  std::map<std::pair<std::size_t, std::size_t>, std::size_t> shared;
  for (auto first = holders.begin(), end = first; first != holders.end(); first = end) {
    end = std::find_if(first, holders.end(), [&](const auto& other) { return other.first != first->first; });
    for (auto a = first; a != end && std::cmp_less_equal(end - first, kMostCopies); ++a) {
      for (auto b = a + 1; b != end; ++b) ++shared[{a->second, b->second}];
    }
  }
  for (const auto& [pair, count] : shared) compare_files(files[pair.first], files[pair.second], count, diagnostics);
  return diagnostics;
}

}  // namespace rcg::lint
