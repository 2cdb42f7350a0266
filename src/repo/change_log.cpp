#include "rcg/repo/change_log.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "rcg/process/parallel.hpp"
#include "repo/git_backend.hpp"
#include "repo/git_program.hpp"
#include "repo/object_id.hpp"
#include "repo/objects_at_hand.hpp"

namespace rcg {
namespace {

// One thread takes these in a row, so that it reads most trees once.
constexpr std::size_t kCommitsPerRun = 250;

struct Link {
  std::string commit;
  std::string tree;
};

// At most `count` commits from `tip` on, each followed by its first parent.
std::vector<Link> first_parents(Objects& objects, std::string tip, std::size_t count,
                                const std::atomic<bool>& is_abandoned) {
  std::vector<Link> chain;
  while (!tip.empty() && chain.size() < count && !is_abandoned) {
    const std::string commit = objects.read_whole(tip, "commit");
    std::string_view rest = commit;
    const auto take = [&, id_size = tip.size()](std::string_view key) {
      if (!rest.starts_with(key) || rest.size() <= key.size() + id_size) return std::string();
      std::string id(rest.substr(key.size(), id_size));
      rest.remove_prefix(key.size() + id_size + 1);
      return id;
    };
    chain.push_back({tip, take("tree ")});
    if (chain.back().tree.empty()) throw Error("commit " + tip + " is damaged");
    tip = take("parent ");
  }
  return chain;
}

std::optional<std::vector<std::string>> changed_without_git(GitBackend& backend, const Commit& commit, bool staged) {
  Shortcuts* const shortcuts = backend.shortcuts();
  const auto files = shortcuts != nullptr ? shortcuts->staged_changes(commit.tree) : std::nullopt;
  if (!files) return std::nullopt;
  auto paths = staged ? std::vector<std::string>() : shortcuts->touched_files();
  if (paths) std::ranges::transform(*files, std::back_inserter(*paths), &ChangedFile::path);
  return paths;
}

ProcessSpec comparison_with(const GitProgram& git, const Commit& commit, bool staged) {
  // To tell whether a file that was just touched has changed, git would run its filter driver.
  std::vector<std::string> arguments = staged ? std::vector<std::string>() : git.options_without_filter_drivers();
  arguments.insert(arguments.end(), {"diff-index", "--name-only", "-z", "--ignore-submodules=dirty"});
  if (staged) arguments.emplace_back("--cached");
  arguments.insert(arguments.end(), {commit.id, "--"});
  return git.spec(arguments);
}

}  // namespace

ChangeLog::ChangeLog(const Repository& repository)
    : repository_(repository),
      git_(std::make_unique<GitProgram>(repository.location(), no_fetching())),
      objects_(std::make_unique<ObjectsAtHand>(repository)) {}

ChangeLog::~ChangeLog() = default;

ChangeLog::Extent ChangeLog::extent() {
  if (extent_) return *extent_;
  Shortcuts* const shortcuts = backend_of(repository_)->shortcuts();
  std::optional<bool> is_partial = shortcuts != nullptr ? shortcuts->is_partial_clone() : std::nullopt;
  if (!is_partial) {
    is_partial =
        git_->lookup({"config", "--get-regexp", R"(^(remote\..*\.promisor|extensions\.partialclone)$)", "!^false$"})
            .has_value();
  }
  return extent_.emplace(*is_partial ? Extent::partial : repository_.is_shallow() ? Extent::shallow : Extent::whole);
}

std::vector<CommitChanges> ChangeLog::leading_to(const std::string& tip, std::size_t most_commits,
                                                 std::size_t most_files, const std::atomic<bool>& is_abandoned) {
  // The oldest needs its parent's tree too.
  const std::vector<Link> chain = first_parents(*objects_, tip, most_commits + 1, is_abandoned);
  std::vector<CommitChanges> commits(std::min(chain.size(), most_commits));
  std::vector<std::atomic<std::size_t>> files_of_run((commits.size() + kCommitsPerRun - 1) / kCommitsPerRun);
  in_parallel(files_of_run.size(), [&](std::size_t run) {
    const auto is_past_limit = [&] {
      const auto end = files_of_run.begin() + static_cast<std::ptrdiff_t>(run) + 1;
      return std::accumulate(files_of_run.begin(), end, std::size_t{0}) > most_files;
    };
    TreeDiff diff(*objects_);
    const std::size_t end = std::min(commits.size(), (run + 1) * kCommitsPerRun);
    for (std::size_t at = run * kCommitsPerRun; at < end && !is_abandoned && !is_past_limit(); ++at) {
      CommitChanges& changes = commits[at] = {chain[at].commit};
      diff.compare(at + 1 < chain.size() ? chain[at + 1].tree : "", chain[at].tree,
                   [&](std::string path, const StoredEntry& before, const StoredEntry& after) {
                     changes.files.push_back({std::move(path), hex_id(before.raw_id), hex_id(after.raw_id)});
                   });
      files_of_run[run] += changes.files.size();
    }
  });
  std::size_t counted = 0;
  for (std::size_t files = 0; counted < commits.size() && files <= most_files; ++counted)
    files += commits[counted].files.size();
  commits.resize(counted);
  // A commit that changes nothing is no step.
  std::erase_if(commits, [](const CommitChanges& commit) { return commit.files.empty(); });
  return commits;
}

void ChangeLog::expect_question_about(const Commit& commit, bool staged) {
  Shortcuts* const shortcuts = backend_of(repository_)->shortcuts();
  if (shortcuts == nullptr || !shortcuts->has_quick_index())
    comparison_ = std::make_unique<Process>(comparison_with(*git_, commit, staged));
}

std::vector<std::string> ChangeLog::paths_changed_since(const Commit& commit, bool staged) {
  if (!comparison_) {
    if (auto paths = changed_without_git(*backend_of(repository_), commit, staged)) return *std::move(paths);
    comparison_ = std::make_unique<Process>(comparison_with(*git_, commit, staged));
  }
  const ProcessResult result = std::exchange(comparison_, nullptr)->finish();
  if (result.status != 0) throw_git_failure(result);
  const std::vector<std::string_view> records = git_records(result.out, '\0');
  return {records.begin(), records.end()};
}

std::optional<std::string> ChangeLog::read_blob(const std::string& id, std::size_t max_bytes) {
  try {
    return objects_->read(id, "blob", max_bytes);
  } catch (const Error&) {
    return std::nullopt;
  }
}

bool ChangeLog::has_branch(const std::string& name) {
  return !git_->output({"for-each-ref", "--count=1", "refs/heads/" + name, "refs/remotes/*/" + name}).empty();
}

}  // namespace rcg
