#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "rcg/lint/lint.hpp"

namespace rcg::lint {

// Answers questions about all the files of a project, and lists them only for a question that needs it. Paths start at
// the top of the project, and globs at the corpus root.
class ProjectTree {
 public:
  explicit ProjectTree(Project project) : project_(std::move(project)) {}

  const std::string& corpus_root() const { return project_.corpus_root; }

  bool has(const std::string& path) { return find(path).has_value(); }
  bool has_folder(const std::string& path) { return has(path) && find(path)->kind != EntryKind::file; }
  // Whether a file or folder is at `tail` below any folder.
  bool has_path_ending(std::string_view tail);
  // These two say no where it cannot be told: in a submodule, behind a symlink, or where git ignores files.
  bool surely_lacks(const std::string& path);
  bool surely_lacks_match(const std::string& glob);
  // A collection of rules, or a project that has not begun, has nothing for its rules to name.
  bool has_code();
  // Where the file at `path` in `before` has gone, if it kept its content and either its name or its folder.
  std::optional<std::string> new_place_of(const std::string& path, ProjectTree& before);
  // Those of every package.json; nothing if there is none, or one cannot be read.
  const std::optional<std::set<std::string>>& scripts();

 private:
  const std::optional<FileEntry>& find(const std::string& path);
  std::optional<std::string> read(const std::string& path);
  const std::set<std::string>& paths();
  const std::vector<std::string>& ignored_in(const std::string& folder);

  Project project_;
  std::map<std::string, std::optional<FileEntry>> entries_;
  std::optional<std::set<std::string>> paths_;
  std::map<std::string, std::vector<std::string>> ignored_;  // globs, by the folder of their .gitignore
  std::optional<bool> has_code_;
  bool has_read_scripts_ = false;
  std::optional<std::set<std::string>> scripts_;
};

}  // namespace rcg::lint
