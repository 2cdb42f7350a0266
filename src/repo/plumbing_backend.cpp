#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "rcg/process/scratch_folder.hpp"
#include "rcg/support/text.hpp"
#include "repo/git_backend.hpp"
#include "repo/git_program.hpp"
#include "repo/object_id.hpp"
#include "repo/object_reader.hpp"

namespace rcg {
namespace {

EntryKind kind_of_octal(std::string_view mode) {
  return kind_of_mode(static_cast<unsigned>(std::strtoul(std::string(mode).c_str(), nullptr, 8)));
}

Untracked untracked_in(const ProcessResult& result) {
  if (result.status != 0) throw_git_failure(result);
  Untracked found;
  for (const std::string_view path : git_records(result.out, '\0')) found.paths.emplace_back(path);
  constexpr std::string_view warning = "warning: could not open directory '";
  for (const std::string_view line : git_records(result.err, '\n')) {
    if (!line.starts_with(warning)) continue;
    found.unreadable_folders.emplace_back(line.substr(warning.size(), line.rfind("/':") - warning.size()));
  }
  return found;
}

class PlumbingBackend final : public GitBackend {
 public:
  // New objects go to `scratch`, if there is one.
  PlumbingBackend(const RepoLocation& location, ObjectFormat format, std::unique_ptr<ScratchFolder> scratch = nullptr)
      : location_(location),
        scratch_(std::move(scratch)),
        git_(location, scratch_ ? EnvChanges{{"GIT_OBJECT_DIRECTORY", scratch_->path()}} : EnvChanges{}),
        objects_(git_),
        format_(format) {}

  Shortcuts* shortcuts() override { return nullptr; }

  ObjectFormat object_format() const override { return format_; }

  std::optional<std::string> config(const std::string& key) override { return git_.lookup({"config", "--get", key}); }

  std::optional<std::string> symbolic_target(const std::string& ref) override {
    return git_.lookup({"symbolic-ref", "--quiet", ref});
  }

  std::optional<Commit> find_commit(const std::string& revision) override {
    const ProcessResult parsed = git_.run({"rev-parse", "--verify", "--end-of-options", revision});
    if (parsed.err == "fatal: Needed a single revision\n") return std::nullopt;
    if (parsed.status != 0) throw_git_failure(parsed);
    const std::string id(trim(parsed.out));
    // rev-parse accepts any full id. A missing one is the user's mistake, but a ref to a missing one is damage.
    std::vector<Commit> found =
        id == revision ? rev_list({"--no-walk", "--ignore-missing", id}) : rev_list({"--no-walk", id});
    if (found.empty()) return std::nullopt;
    return std::move(found.front());
  }

  std::optional<std::string> merge_base(const std::string& id, const std::string& other_id) override {
    return git_.lookup({"merge-base", id, other_id});
  }

  std::vector<Commit> commits(const std::optional<std::string>& base_id, const std::string& tip_id) override {
    return base_id ? rev_list({tip_id, "^" + *base_id}) : rev_list({tip_id});
  }

  std::optional<std::string> read(const std::string& id, std::string_view type, std::size_t max_bytes) override {
    return objects_.read(id, type, max_bytes);
  }

  MergedTree merge(const std::string& id, const std::string& other_id) override {
    auto scratch = std::make_unique<ScratchFolder>();
    const std::string objects = env_value("GIT_OBJECT_DIRECTORY").value_or(location_.common_dir / "objects");
    scratch->write("info/alternates", std::filesystem::absolute(objects).string() + '\n');
    const auto overlay = std::make_shared<PlumbingBackend>(location_, format_, std::move(scratch));

    std::vector<std::string> arguments = git_.options_to_replace(R"(^merge\..*\.driver$)", "RCG_TEXT_MERGE");
    arguments.insert(arguments.end(), {"-c", "merge.renormalize=false", "merge-tree", "--write-tree", "-z",
                                       "--name-only", "--no-messages", id, other_id});
    const ProcessResult result = overlay->git_.run(arguments);
    if (result.err.starts_with("usage:")) throw Error("merging without a work tree needs git 2.38 or later");
    const std::vector<std::string_view> records = git_records(result.out, '\0');
    if (result.status > 1 || records.empty()) throw_git_failure(result);
    return {overlay, std::string(records.front()), {records.begin() + 1, records.end()}};
  }

  std::vector<IndexEntry> index() override {
    const std::string listing = git_.output({"ls-files", "-z", "-t", "--stage"});
    std::vector<IndexEntry> entries;
    for (const std::string_view record : git_records(listing, '\0')) {
      const std::size_t tab = record.find('\t');
      const std::vector<std::string_view> fields = split(record.substr(0, tab), ' ');  // tag, mode, id, stage
      entries.push_back({.path = std::string(record.substr(tab + 1)),
                         .kind = kind_of_octal(fields.at(1)),
                         .id = std::string(fields.at(2)),
                         .skip_worktree = fields.at(0) == "S",
                         .unmerged = fields.at(3) != "0"});
    }
    mark_intent_to_add(entries);
    return entries;
  }

  std::future<Untracked> untracked(const std::string& folder) override {
    auto git = std::make_unique<Process>(
        git_.spec({"ls-files", "-z", "--others", "--exclude-standard", "--", folder.empty() ? "." : folder}));
    return std::async(std::launch::deferred, [git = std::move(git)] { return untracked_in(git->finish()); });
  }

  std::string converted_id(const std::string& path, const std::string& bytes) override {
    if (!without_filter_drivers_) without_filter_drivers_ = git_.options_without_filter_drivers();
    std::vector<std::string> arguments = *without_filter_drivers_;
    arguments.insert(arguments.end(), {"hash-object", "--stdin", "--path=" + path});
    return std::string(trim(git_.output(arguments, bytes)));
  }

  std::optional<std::string> signature(Role role) override {
    const ProcessResult result = git_.run({"var", role == Role::author ? "GIT_AUTHOR_IDENT" : "GIT_COMMITTER_IDENT"});
    if (result.status != 0) return std::nullopt;
    return std::string(trim(result.out));
  }

  // Through files, one git process takes any number of objects.
  void write_objects(const std::string& type, const std::vector<std::string>& contents) override {
    if (contents.empty()) return;
    const ScratchFolder scratch;
    std::string paths;
    for (std::size_t i = 0; i < contents.size(); ++i)
      paths += scratch.write(std::to_string(i), contents[i]).string() + '\n';
    git_.output({"hash-object", "-w", "-t", type, "--no-filters", "--stdin-paths"}, paths);
  }

  void update_ref(const std::string& ref, const std::string& id, const std::optional<std::string>& expected) override {
    git_.output({"update-ref", "-m", "rcg", ref, id, expected.value_or("")});
  }

 private:
  std::vector<Commit> rev_list(const std::vector<std::string>& selection) const {
    std::vector<std::string> arguments{"rev-list", "--encoding=UTF-8", "--format=%H%x00%T%x00%P%x00%ct%x00%an%x00%s"};
    arguments.insert(arguments.end(), selection.begin(), selection.end());
    arguments.emplace_back("--");
    const std::string listing = git_.output(arguments);
    std::vector<Commit> found;
    for (const std::string_view line : git_records(listing, '\n')) {
      if (line.starts_with("commit ")) continue;
      const std::vector<std::string_view> fields = split(line, '\0');
      const std::vector<std::string_view> parents = split_words(fields.at(2));
      found.push_back({.id = std::string(fields.at(0)),
                       .tree = std::string(fields.at(1)),
                       .parents = {parents.begin(), parents.end()},
                       .time = std::strtoll(std::string(fields.at(3)).c_str(), nullptr, 10),
                       .author = std::string(fields.at(4)),
                       .subject = std::string(fields.at(5))});
    }
    return found;
  }

  // ls-files shows an intent to add as an empty file. Only a diff can tell the two apart.
  void mark_intent_to_add(std::vector<IndexEntry>& entries) const {
    const std::string empty_blob = blob_id("", format_);
    const auto is_empty = [&](const IndexEntry& entry) { return entry.id == empty_blob && !entry.unmerged; };
    if (std::none_of(entries.begin(), entries.end(), is_empty)) return;
    const std::string listing = git_.output(
        {"diff-index", "--cached", "--ita-invisible-in-index", "--name-only", "-z", corpus_tree_id({}, format_), "--"});
    const std::vector<std::string_view> paths = git_records(listing, '\0');
    const std::unordered_set<std::string_view> added(paths.begin(), paths.end());
    for (IndexEntry& entry : entries) entry.intent_to_add = is_empty(entry) && !added.contains(entry.path);
  }

  RepoLocation location_;
  std::unique_ptr<ScratchFolder> scratch_;
  GitProgram git_;
  ObjectReader objects_;
  ObjectFormat format_;
  std::optional<std::vector<std::string>> without_filter_drivers_;
};

}  // namespace

std::unique_ptr<GitBackend> plumbing_backend(const RepoLocation& location, ObjectFormat format) {
  return std::make_unique<PlumbingBackend>(location, format);
}

}  // namespace rcg
