#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "rcg/repo/change_log.hpp"

// What a hook asks before it knows whether there is work, by default about the repository of the current folder.
namespace rcg {

// Nothing outside git.
std::optional<std::filesystem::path> current_git_dir();

struct WorkTreePlace {
  std::filesystem::path top;
  std::filesystem::path git_dir;
};

// Nothing unless `folder` is in a work tree.
std::optional<WorkTreePlace> work_tree_around(const std::filesystem::path& folder);
// The files that git tracks or would offer to.
std::vector<std::string> visible_paths(const std::filesystem::path& top);

// Each is missing if git cannot tell, as before the first commit or when the given one is gone.
struct RecentChanges {
  std::optional<std::vector<ChangedFile>> staged;     // from HEAD to the index
  std::optional<std::vector<std::string>> committed;  // from the given commit to HEAD
};

RecentChanges changes_since(const std::string& commit);

// The blobs, each with a line break after it. Nothing if one would have to be fetched.
std::optional<std::string> text_of_blobs(const std::vector<std::string>& ids);

// Nothing if it is not set, or empty.
std::optional<std::string> git_setting(const std::string& key);
// A value that git cannot read as a boolean counts as true: someone set it.
bool git_setting_is_on(const std::string& key);

}  // namespace rcg
