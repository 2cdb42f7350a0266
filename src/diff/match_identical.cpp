#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "diff/matching.hpp"

namespace rcg::diff {
namespace {

// A rule that more files than this share says nothing about which became which.
constexpr std::size_t kMostRenameCandidates = 64;

using Paths = std::set<std::string_view>;

Paths paths_of(const Corpus& corpus) {
  Paths paths;
  // The statements come in the order of their paths.
  for (const Statement& rule : corpus.statements) paths.insert(paths.end(), rule.place.file);
  return paths;
}

// Gives a file that vanished, and the new file that took most of its rules, one name.
std::map<std::string_view, std::string_view> names_of_renamed(const Corpus& base, const Corpus& head) {
  const Paths in_base = paths_of(base);
  const Paths in_head = paths_of(head);
  std::unordered_map<std::string_view, std::array<Paths, 2>> files_by_rule;
  for (const Statement& rule : base.statements) {
    if (!in_head.contains(rule.place.file)) files_by_rule[rule.id][0].insert(rule.place.file);
  }
  for (const Statement& rule : head.statements) {
    if (!in_base.contains(rule.place.file)) files_by_rule[rule.id][1].insert(rule.place.file);
  }

  using PathPair = std::pair<std::string_view, std::string_view>;
  std::map<PathPair, int> votes;
  for (const auto& [id, files] : files_by_rule) {
    if (files[0].size() * files[1].size() > kMostRenameCandidates) continue;
    for (const std::string_view from : files[0]) {
      for (const std::string_view to : files[1]) ++votes[{std::min(from, to), std::max(from, to)}];
    }
  }
  std::vector<std::pair<PathPair, int>> ranked(votes.begin(), votes.end());
  std::ranges::stable_sort(ranked, std::greater{}, [](const auto& entry) { return entry.second; });

  std::map<std::string_view, std::string_view> names;
  for (const auto& [paths, count] : ranked) {
    if (names.contains(paths.first) || names.contains(paths.second)) continue;
    names[paths.first] = paths.first;
    names[paths.second] = paths.first;
  }
  return names;
}

Version version_of(const Corpus& corpus, const std::map<std::string_view, std::string_view>& renamed) {
  Version version{corpus, {}, std::vector<bool>(corpus.statements.size())};
  for (const Statement& rule : corpus.statements) {
    const auto name = renamed.find(rule.place.file);
    version.homes.push_back(name == renamed.end() ? std::string_view(rule.place.file) : name->second);
  }
  return version;
}

// Pairs, in reading order, the unlinked rules that have one id and one `context(rule, home)`.
template <class Context>
void link_by(Matching& matching, Context context) {
  using Key = std::pair<std::string_view, std::invoke_result_t<Context, Statement, std::string_view>>;
  std::map<Key, std::array<std::vector<std::size_t>, 2>> groups;
  for (std::size_t side = 0; side < 2; ++side) {
    const Version& version = matching.versions[side];
    for (std::size_t i = 0; i < version.linked.size(); ++i) {
      const Statement& rule = version.corpus.statements[i];
      if (!version.linked[i]) groups[{rule.id, context(rule, version.homes[i])}][side].push_back(i);
    }
  }
  for (const auto& [key, group] : groups) {
    for (std::size_t i = 0; i < std::min(group[0].size(), group[1].size()); ++i) {
      matching.add({group[0][i], group[1][i]});
    }
  }
}

// What the first `link_by` would do for the statements before each file's first edit, which is most of them.
void link_unchanged_beginnings(Matching& matching) {
  const std::vector<Statement>& base = matching.versions[0].corpus.statements;
  const std::vector<Statement>& head = matching.versions[1].corpus.statements;
  const auto end_of_file = [](const std::vector<Statement>& statements, std::size_t at, std::string_view file) {
    while (at < statements.size() && statements[at].place.file == file) ++at;
    return at;
  };
  for (std::size_t from = 0, to = 0; from < base.size() && to < head.size();) {
    const std::string_view file = std::min(base[from].place.file, head[to].place.file);
    const std::size_t base_end = end_of_file(base, from, file);
    const std::size_t head_end = end_of_file(head, to, file);
    while (from < base_end && to < head_end && base[from].id == head[to].id && base[from].section == head[to].section)
      matching.add({from++, to++});
    from = base_end;
    to = head_end;
  }
}

}  // namespace

Matching match_identical(const Corpus& base, const Corpus& head) {
  using View = std::string_view;
  const auto renamed = names_of_renamed(base, head);
  Matching matching{{version_of(base, renamed), version_of(head, renamed)}};
  link_unchanged_beginnings(matching);
  link_by(matching, [](const Statement& rule, View home) { return std::pair<View, View>(home, rule.section); });
  link_by(matching, [](const Statement& rule, View home) { return std::pair<View, View>(home, rule.meaning); });
  link_by(matching, [](const Statement&, View home) { return home; });
  link_by(matching, [](const Statement& rule, View) { return rule.scope->globs; });
  link_by(matching, [](const Statement&, View) { return 0; });
  return matching;
}

}  // namespace rcg::diff
