#include "rcg/repo/hook_context.hpp"

#include "rcg/process/process.hpp"
#include "rcg/support/text.hpp"
#include "repo/git_backend.hpp"
#include "repo/git_program.hpp"
#include "repo/objects_at_hand.hpp"

namespace rcg {
namespace {

// `header` is ":MODE MODE ID ID STATUS", as `git diff-index -z` prints it before a path.
ChangedFile changed_file_of(std::string_view header, std::string_view path) {
  const std::vector<std::string_view> fields = split_words(header);
  const auto blob = [&](std::size_t at) {
    return at < fields.size() && fields[at].find_first_not_of('0') != std::string_view::npos ? fields[at] : "";
  };
  return {std::string(path), std::string(blob(2)), std::string(blob(3))};
}

std::optional<RecentChanges> changes_without_git(const std::string& commit) {
  try {
    const std::optional<Repository> repository = Repository::open(".");
    Shortcuts* const shortcuts = repository ? backend_of(*repository)->shortcuts() : nullptr;
    if (shortcuts == nullptr || !shortcuts->has_quick_index()) return std::nullopt;
    const Commit head = repository->resolve("HEAD");
    std::optional<std::vector<ChangedFile>> staged = shortcuts->staged_changes(head.tree);
    if (!staged) return std::nullopt;
    return RecentChanges{std::move(staged), repository->changed_paths(repository->resolve(commit), head)};
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace

std::optional<std::filesystem::path> current_git_dir() {
  if (const auto named = env_value("GIT_DIR")) return *named;
  if (std::filesystem::is_directory(".git")) return ".git";
  const ProcessResult result = run_process({{"git", "rev-parse", "--git-dir"}});
  if (result.status != 0) return std::nullopt;
  return trim(result.out);
}

std::optional<WorkTreePlace> work_tree_around(const std::filesystem::path& folder) {
  const ProcessResult result = run_process({{"git", "rev-parse", "--show-toplevel", "--absolute-git-dir"}, folder});
  const std::vector<std::string_view> lines = git_records(result.out, '\n');
  if (result.status != 0 || lines.size() != 2) return std::nullopt;
  return WorkTreePlace{lines[0], lines[1]};
}

std::vector<std::string> visible_paths(const std::filesystem::path& top) {
  const ProcessResult result = run_process(
      {{"git", "-c", "core.fsmonitor=", "ls-files", "-z", "--cached", "--others", "--exclude-standard"}, top});
  const std::vector<std::string_view> records = git_records(result.out, '\0');
  return {records.begin(), records.end()};
}

RecentChanges changes_since(const std::string& commit) {
  if (std::optional<RecentChanges> changes = changes_without_git(commit)) return *std::move(changes);
  // They run side by side. diff-tree would load the index for nothing.
  Process staged({{"git", "-c", "core.fsmonitor=", "diff-index", "--cached", "-z", "HEAD", "--"}});
  Process committed({{"git", "diff-tree", "-r", "--name-only", "-z", "--end-of-options", commit, "HEAD", "--"},
                     {},
                     {{"GIT_INDEX_FILE", "/nonexistent/index"}}});
  const auto paths = [](const ProcessResult& result) -> std::optional<std::vector<std::string>> {
    if (result.status != 0) return std::nullopt;
    const std::vector<std::string_view> records = git_records(result.out, '\0');
    return std::vector<std::string>(records.begin(), records.end());
  };
  const std::optional<std::vector<std::string>> raw = paths(staged.finish());
  RecentChanges changes{.committed = paths(committed.finish())};
  if (!raw) return changes;
  changes.staged.emplace();
  for (std::size_t at = 1; at < raw->size(); at += 2)
    changes.staged->push_back(changed_file_of((*raw)[at - 1], (*raw)[at]));
  return changes;
}

std::optional<std::string> text_of_blobs(const std::vector<std::string>& ids) {
  try {
    const std::optional<Repository> repository = Repository::open(".");
    if (!repository) return std::nullopt;
    ObjectsAtHand objects(*repository);
    std::string text;
    for (const std::string& id : ids) text.append(objects.read_whole(id, "blob")).append("\n");
    return text;
  } catch (const Error&) {
    return std::nullopt;
  }
}

std::optional<std::string> git_setting(const std::string& key) {
  const ProcessResult result = run_process({{"git", "config", "--get", key}});
  return result.status != 0 || trim(result.out).empty() ? std::nullopt : std::optional<std::string>(trim(result.out));
}

bool git_setting_is_on(const std::string& key) {
  const ProcessResult result = run_process({{"git", "config", "--type=bool", "--get", key}});
  return result.out == "true\n" || has_text(result.err, key);
}

}  // namespace rcg
