#include <fmt/format.h>

#include <map>
#include <set>

#include "rcg/config/config.hpp"
#include "rcg/support/text.hpp"

namespace rcg::config {
namespace {

std::set<std::string> files_named(const std::vector<PathPattern>& patterns, const Config& config, const Corpus& corpus,
                                  std::vector<Diagnostic>& diagnostics) {
  std::set<std::string> paths;
  for (const auto& pattern : patterns) {
    const auto is_named = [&](const std::string& path) { return matches(pattern, path); };
    bool found = false;
    for (const auto& file : corpus.files) {
      if (!is_named(file.path) && std::ranges::none_of(file.aliases, is_named)) continue;
      paths.insert(file.path);
      found = true;
    }
    if (found) continue;
    diagnostics.push_back({{config.file},
                           "unmatched_glob",
                           Level::warning,
                           fmt::format("`{}` under `supersedes` matches no rule file", pattern.written)});
  }
  return paths;
}

}  // namespace

std::vector<Diagnostic> apply_precedence(const Config& config, Corpus& corpus) {
  std::vector<Diagnostic> diagnostics;
  std::map<std::string, std::set<std::string>> losers_to;
  for (const auto& entry : config.supersedes) {
    auto winners = files_named(entry.winner, config, corpus, diagnostics);
    auto losers = files_named(entry.loser, config, corpus, diagnostics);
    // A file on both sides belongs to the narrower one, so "**" can stand for "all the others".
    auto& wider = winners.size() > losers.size() ? winners : losers;
    for (const auto& path : &wider == &winners ? losers : winners) wider.erase(path);
    for (const auto& winner : winners) losers_to[winner].insert(losers.begin(), losers.end());
  }
  for (auto& rule : corpus.statements) {
    const auto found = losers_to.find(rule.place.file);
    if (found == losers_to.end()) continue;
    for (const auto& loser : found->second) {
      if (!contains(rule.declared->supersedes, loser)) rule.declared.edit().supersedes.push_back(loser);
    }
  }
  return diagnostics;
}

}  // namespace rcg::config
