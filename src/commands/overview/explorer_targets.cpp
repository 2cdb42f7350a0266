#include "commands/overview/explorer_targets.hpp"

#include <algorithm>
#include <filesystem>

#include "rcg/glob/glob.hpp"
#include "rcg/support/text.hpp"

namespace rcg::commands {
namespace {

// Of a larger project, the page lists the files nearest to the root.
constexpr std::size_t kMostListedFiles = 5000;
constexpr std::size_t kMostSetsOfScopes = 100;

struct Candidate {
  std::string path;
  std::string scopes;  // one character for each scope, which tells whether the path lies in it
  std::string kind;    // the same, with the file type
};

std::set<std::vector<std::string>> distinct_scopes(const Corpus& corpus) {
  std::set<std::vector<std::string>> scopes;
  for (const Statement& rule : corpus.statements) scopes.insert(rule.scope->globs);
  for (const RuleFile& file : corpus.files) {
    for (const Load& load : file.loads) scopes.insert(load.scope.globs);
  }
  return scopes;
}

Candidate candidate_of(const std::string& path, const std::set<std::vector<std::string>>& scopes) {
  Candidate candidate{path};
  for (const std::vector<std::string>& globs : scopes) {
    candidate.scopes += glob::list_matches(globs, path) ? '1' : '0';
  }
  candidate.kind = candidate.scopes + std::filesystem::path(path).extension().string();
  return candidate;
}

// The commonest kind of file first, since it best stands for its scopes. Rule files are seldom what an agent works on.
std::vector<Candidate> project_candidates(const Corpus& corpus, const std::set<std::string>& files,
                                          const std::set<std::vector<std::string>>& scopes) {
  std::vector<std::string> paths(files.begin(), files.end());
  std::ranges::stable_sort(paths, {}, [](const std::string& path) { return std::ranges::count(path, '/'); });
  paths.resize(std::min(paths.size(), kMostListedFiles));
  std::vector<Candidate> candidates;
  std::map<std::string, int> counts;
  const auto is_rule_file = [&](const Candidate& candidate) {
    return std::ranges::binary_search(corpus.files, candidate.path, {}, &RuleFile::path);
  };
  for (const std::string& path : paths) ++counts[candidates.emplace_back(candidate_of(path, scopes)).kind];
  std::ranges::stable_sort(candidates, {}, [&](const Candidate& candidate) {
    return std::pair(is_rule_file(candidate), -counts.at(candidate.kind));
  });
  return candidates;
}

}  // namespace

results::Targets choose_targets(const Snapshot& snapshot, const std::set<std::string>& files,
                                const std::vector<std::string>& named, std::size_t most) {
  const auto scopes = distinct_scopes(snapshot.corpus);
  const std::vector<Candidate> existing = project_candidates(snapshot.corpus, files, scopes);
  std::vector<Candidate> witnesses;
  for (const Finding& finding : snapshot.findings) {
    if (!finding.witness.empty()) witnesses.push_back(candidate_of(finding.witness, scopes));
  }

  results::Targets targets{{""}};
  std::map<std::string, std::size_t> by_scopes;
  std::map<std::string, std::size_t> by_kind;
  std::size_t limit = named.size() + kMostSetsOfScopes;
  const auto add = [&](const Candidate& candidate) {
    if (targets.explained.size() > limit || contains(targets.explained, candidate.path)) return;
    if (!candidate.path.ends_with('/')) {
      by_scopes.emplace(candidate.scopes, targets.explained.size());
      by_kind.emplace(candidate.kind, targets.explained.size());
    }
    targets.explained.push_back(candidate.path);
  };
  const auto add_if_new = [&](const Candidate& candidate) {
    if (!by_scopes.contains(candidate.scopes)) add(candidate);
  };

  for (const std::string& path : named) add(candidate_of(path, scopes));
  std::ranges::for_each(existing, add_if_new);
  std::ranges::for_each(witnesses, add_if_new);
  for (const std::vector<std::string>& globs : scopes) {
    if (const auto path = glob::witness(globs, {"**"})) add_if_new(candidate_of(*path, scopes));
  }
  limit = named.size() + most;
  std::ranges::for_each(witnesses, add);
  for (const Candidate& candidate : existing) {
    if (!by_kind.contains(candidate.kind)) add(candidate);
  }
  std::ranges::for_each(existing, add);

  const auto refer = [&](const Candidate& candidate) {
    if (contains(targets.explained, candidate.path) || !by_scopes.contains(candidate.scopes)) return;
    targets.alike[candidate.path] =
        by_kind.contains(candidate.kind) ? by_kind.at(candidate.kind) : by_scopes.at(candidate.scopes);
  };
  std::ranges::for_each(existing, refer);
  std::ranges::for_each(witnesses, refer);
  return targets;
}

}  // namespace rcg::commands
