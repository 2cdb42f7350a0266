#pragma once

#include <filesystem>
#include <future>
#include <memory>
#include <string>

#include "repo/git_backend.hpp"

namespace rcg {

std::unique_ptr<FileSet> tree_file_set(std::shared_ptr<GitBackend> backend, const std::string& tree,
                                       const std::string& root);
std::unique_ptr<FileSet> staged_file_set(std::shared_ptr<GitBackend> backend, const std::string& root);
std::unique_ptr<FileSet> work_tree_file_set(std::shared_ptr<GitBackend> backend, const std::filesystem::path& top,
                                            const std::string& root, std::future<Untracked> untracked);

}  // namespace rcg
