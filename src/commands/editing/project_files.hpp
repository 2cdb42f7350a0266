#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

// The files that rcg itself keeps in a project.
namespace rcg::commands {

// No reader sees half a file, and a symlink at `file` is replaced, not followed. Creates missing folders.
void replace_file(const std::filesystem::path& file, std::string_view bytes,
                  std::filesystem::perms added = std::filesystem::perms::none);

// `folder` in its plain form. Throws Error if it leaves the project.
std::string folder_in_project(const std::string& folder);

// A repository could point a symlink anywhere, so these two refuse to go through one.
std::optional<std::string> read_project_file(const std::filesystem::path& root, const std::string& path);
void write_project_file(const std::filesystem::path& root, const std::string& path, std::string_view bytes);

}  // namespace rcg::commands
