#include <algorithm>

#include "commands/hook/path_cache.hpp"
#include "commands/hook/worth_a_word.hpp"
#include "rcg/commands/diff.hpp"
#include "rcg/commands/hook.hpp"
#include "rcg/policy/gate.hpp"
#include "rcg/repo/hook_context.hpp"

namespace rcg::commands {
namespace {

// Past this many paths, renewing the cache is cheaper than listing them for every commit.
constexpr std::size_t kStaleCachePaths = 500;

std::optional<PathCache> renew_path_cache() {
  const std::optional<Repository> repository = Repository::open(".");
  const std::optional<Commit> head = repository ? repository->head() : std::nullopt;
  if (!head) return std::nullopt;
  PathCache cache{head->id, engine::CorpusPathFinder().paths_of(*repository->files_at(*head))};
  save_path_cache(repository->location().git_dir, cache);
  return cache;
}

void keep_what_is_also_new_in(const results::DiffResult& other, results::DiffResult& result) {
  result.diff.introduced = introduced_by_both(result, other);
  std::erase_if(result.diagnostics,
                [&](const Diagnostic& diagnostic) { return std::ranges::count(other.diagnostics, diagnostic) == 0; });
}

}  // namespace

bool is_surely_harmless_commit() {
  const std::optional<std::filesystem::path> git_dir = current_git_dir();
  std::optional<PathCache> cache = git_dir ? load_path_cache(*git_dir) : std::nullopt;
  const RecentChanges changes = changes_since(cache ? cache->commit : "HEAD");
  if (!changes.staged) return false;
  const auto is_staged_in = [&staged = *changes.staged](const engine::CorpusPaths& paths) {
    return std::ranges::any_of(staged, [&](const ChangedFile& file) { return paths.cover(file.path); });
  };
  if (is_staged_in({})) return false;
  const bool cache_holds = cache && changes.committed && changes.committed->size() < kStaleCachePaths &&
                           !cache->paths.cover_any(*changes.committed);
  if (!cache_holds) cache = renew_path_cache();
  return cache && !is_staged_in(cache->paths) && !cache->paths.named.is_touched_by(*changes.staged, text_of_blobs);
}

results::DiffResult judge_commit(engine::Workspace& workspace, const std::optional<ReviewJudge>& judge) {
  Comparison comparison{.staged = true, .with_lint = false, .judge = judge, .honours_marks = true};
  results::DiffResult result = compare(workspace, comparison);
  for (const std::string& parent : workspace.repository().merge_heads()) {
    comparison.range = parent;
    keep_what_is_also_new_in(compare(workspace, comparison), result);
  }
  std::erase_if(result.diff.introduced, [&](const diff::FindingChange& change) {
    return !deserves_a_word(result.head.snapshot.findings[change.finding], result.head.snapshot.corpus);
  });
  result.status = status_of_commit(result);
  return result;
}

policy::Status status_of_commit(const results::DiffResult& result) {
  policy::Status status = policy::status_of(result.diagnostics);
  for (const diff::FindingChange& change : result.diff.introduced) {
    status = std::max(status, policy::status_of(result.head.snapshot.findings[change.finding]));
  }
  return status;
}

}  // namespace rcg::commands
