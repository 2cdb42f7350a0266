#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

// rcg's own files in a project. A repository could point a symlink anywhere, so these refuse to go through one.
namespace rcg::app {

// `folder` in its plain form. Throws Error if it leaves the project.
std::string folder_in_project(const std::string& folder);

std::optional<std::string> read_project_file(const std::filesystem::path& root, const std::string& path);
// All or nothing. Creates missing folders.
void write_project_file(const std::filesystem::path& root, const std::string& path, std::string_view bytes);

}  // namespace rcg::app
