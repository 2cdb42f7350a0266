#include "rcg/repo/change_log.hpp"

#include <algorithm>
#include <utility>

#include "repo/git_program.hpp"
#include "repo/object_reader.hpp"
#include "repo/raw_diff.hpp"

namespace rcg {
namespace {

// Few enough that a history of huge commits ends soon after its limit.
constexpr std::size_t kCommitsPerDiff = 250;

void add_commits_of(std::string_view output, std::vector<CommitChanges>& commits) {
  const std::vector<std::string_view> records = git_records(output, '\0');
  for (std::size_t at = 0; at < records.size(); ++at) {
    if (!records[at].starts_with(':')) {
      commits.push_back({std::string(records[at])});
    } else if (!commits.empty() && at + 1 < records.size()) {
      commits.back().files.push_back(changed_file_of(records[at], records[at + 1]));
      ++at;
    }
  }
}

}  // namespace

ChangeLog::ChangeLog(const Repository& repository)
    : git_(std::make_unique<GitProgram>(repository.location(), no_fetching())),
      objects_(std::make_unique<ObjectReader>(*git_)),
      is_shallow_(std::filesystem::exists(repository.location().common_dir / "shallow")) {}

ChangeLog::~ChangeLog() = default;

ChangeLog::Extent ChangeLog::extent() {
  if (extent_) return *extent_;
  const bool is_partial =
      git_->lookup({"config", "--get-regexp", R"(^(remote\..*\.promisor|extensions\.partialclone)$)", "!^false$"})
          .has_value();
  return extent_.emplace(is_partial ? Extent::partial : is_shallow_ ? Extent::shallow : Extent::whole);
}

std::vector<CommitChanges> ChangeLog::leading_to(const std::string& tip, std::size_t most_commits,
                                                 std::size_t most_files) {
  const std::string listed = git_->output({"--no-replace-objects", "rev-list", "--first-parent", "--parents",
                                           "--max-count=" + std::to_string(most_commits), tip, "--"});
  const std::vector<std::string_view> lines = git_records(listed, '\n');
  std::vector<CommitChanges> commits;
  std::size_t files = 0;
  for (std::size_t first = 0; first < lines.size(); first += kCommitsPerDiff) {
    std::string pairs;
    for (std::size_t at = first; at < std::min(lines.size(), first + kCommitsPerDiff); ++at) {
      // A merge is compared with its first parent alone.
      pairs.append(lines[at].substr(0, 2 * tip.size() + 1)).append("\n");
    }
    std::size_t counted = commits.size();
    add_commits_of(git_->output({"--no-replace-objects", "diff-tree", "--stdin", "-r", "--root", "-z"}, pairs),
                   commits);
    while (counted < commits.size() && files <= most_files) files += commits[counted++].files.size();
    commits.resize(counted);
    if (files > most_files) break;
  }
  return commits;
}

void ChangeLog::expect_question_about(const std::string& commit, bool staged) {
  std::vector<std::string> arguments;
  // To tell whether a file that was just touched has changed, git would run its filter driver.
  const std::string filters =
      staged
          ? ""
          : git_->run({"config", "-z", "--name-only", "--get-regexp", R"(^filter\..*\.(clean|process|required)$)"}).out;
  for (const std::string_view key : git_records(filters, '\0'))
    arguments.push_back("--config-env=" + std::string(key) + "=RCG_EMPTY");
  arguments.insert(arguments.end(), {"diff-index", "--name-only", "-z", "--ignore-submodules=dirty"});
  if (staged) arguments.emplace_back("--cached");
  arguments.insert(arguments.end(), {commit, "--"});
  comparison_ = std::make_unique<Process>(git_->spec(arguments));
}

std::vector<std::string> ChangeLog::paths_changed_since(const std::string& commit, bool staged) {
  if (!comparison_) expect_question_about(commit, staged);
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
