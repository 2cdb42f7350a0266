#include <algorithm>

#include "app/gate.hpp"
#include "app/hook_memo.hpp"
#include "app/shared_news.hpp"
#include "rcg/app/hook.hpp"
#include "rcg/app/use_cases.hpp"
#include "rcg/repo/hook_context.hpp"

namespace rcg::app {
namespace {

// Past this many paths, renewing the memo is cheaper than listing them for every commit.
constexpr std::size_t kStaleMemoPaths = 500;

std::optional<HookMemo> renew_hook_memo() {
  const std::optional<Repository> repository = Repository::open(".");
  const std::optional<Commit> head = repository ? repository->head() : std::nullopt;
  if (!head) return std::nullopt;
  HookMemo memo{head->id, InputFinder().inputs_of(*repository->files_at(*head))};
  save_hook_memo(repository->location().git_dir, memo);
  return memo;
}

void keep_what_is_also_new_in(const report::DiffResult& other, report::DiffResult& result) {
  result.diff.introduced = introduced_by_both(result, other);
  std::erase_if(result.diagnostics,
                [&](const Diagnostic& diagnostic) { return std::ranges::count(other.diagnostics, diagnostic) == 0; });
}

}  // namespace

bool is_surely_harmless_commit() {
  const std::optional<std::filesystem::path> git_dir = current_git_dir();
  std::optional<HookMemo> memo = git_dir ? load_hook_memo(*git_dir) : std::nullopt;
  const RecentChanges changes = changes_since(memo ? memo->commit : "HEAD");
  if (!changes.staged || Inputs().cover_any(*changes.staged)) return false;
  const bool memo_holds = memo && changes.committed && changes.committed->size() < kStaleMemoPaths &&
                          !memo->inputs.cover_any(*changes.committed);
  if (!memo_holds) memo = renew_hook_memo();
  return memo && !memo->inputs.cover_any(*changes.staged);
}

report::DiffResult judge_commit(Workspace& workspace) {
  report::DiffResult result = compare(workspace, {.staged = true, .content_diagnostics = false});
  for (const std::string& parent : workspace.repository().merge_heads()) {
    keep_what_is_also_new_in(compare(workspace, {.range = parent, .staged = true, .content_diagnostics = false}),
                             result);
  }
  result.status = status_of(result.diagnostics) == report::Status::fail ? report::Status::fail : report::Status::pass;
  for (const diff::FindingChange& change : result.diff.introduced) {
    result.status = std::max(result.status, status_of(result.head.snapshot.findings[change.finding]));
  }
  return result;
}

}  // namespace rcg::app
