#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "rcg/model/file_set.hpp"

namespace rcg::facts {

// Larger files are data, not manifests or code that people write.
inline constexpr std::size_t kLargestProjectFile = std::size_t{1} << 20U;

// Whether `path` is `tail`, or ends in it after a slash.
inline bool ends_in_path(std::string_view path, std::string_view tail) {
  return path.ends_with(tail) && (path.size() == tail.size() || path[path.size() - tail.size() - 1] == '/');
}

// Answers questions about all the files of a project, and lists them only for a question that needs it. Paths start at
// the top of the project.
class Tree {
 public:
  // Says whether a file can be read without fetching it.
  using AtHand = std::function<bool(const FileEntry&)>;

  explicit Tree(std::shared_ptr<FileSet> files, AtHand at_hand = {})
      : files_(std::move(files)), at_hand_(std::move(at_hand)) {}

  const std::optional<FileEntry>& find(const std::string& path);
  bool has(const std::string& path) { return path.empty() || find(path).has_value(); }
  bool has_folder(const std::string& path) {
    return path.empty() || (has(path) && find(path)->kind != EntryKind::file);
  }
  // Nothing if it is no file, is too large or is not at hand.
  std::optional<std::string> read(const std::string& path);

  // Sorted. In a work tree some may be gone.
  const std::vector<std::string>& paths();
  // The files and folders that are at `tail` below any folder: the first few, if there are many.
  std::vector<std::string> paths_ending(std::string_view tail);
  // `*` is any text.
  std::vector<std::string> files_named(std::string_view pattern);

  // These two say no where it cannot be told: in a submodule, behind a symlink, or where git ignores files.
  bool surely_lacks(const std::string& path);
  bool surely_lacks_match(const std::string& glob);
  // A collection of rules, or a project that has not begun, has nothing for its rules to name.
  bool has_code(const std::string& folder);

 private:
  // Compares the fixed ends first, which spares parsing the glob for nearly every path.
  class QuickGlob {
   public:
    explicit QuickGlob(std::string glob);
    bool matches(std::string_view path) const;
    bool ends_in_any_name() const { return glob_.ends_with("/*") || glob_.ends_with("/**"); }

   private:
    std::string glob_;
    std::string start_;
    std::string end_;
  };

  // A file or a folder.
  struct Named {
    std::string_view name;
    std::string_view path;
    bool is_folder = false;
  };

  const std::vector<Named>& named_like(std::string_view name);
  const std::vector<QuickGlob>& ignored_in(const std::string& folder);
  bool may_hide_files(const std::string& path);

  std::shared_ptr<FileSet> files_;
  AtHand at_hand_;
  std::unordered_map<std::string, std::optional<FileEntry>> entries_;
  std::optional<std::vector<std::string>> paths_;
  std::vector<std::vector<Named>> named_;                  // by a hash of the name up to its first dot
  std::map<std::string, std::vector<QuickGlob>> ignored_;  // by the folder of their .gitignore
  std::unordered_map<std::string, bool> may_hide_files_;
  std::map<std::string, bool> has_code_;
};

}  // namespace rcg::facts
