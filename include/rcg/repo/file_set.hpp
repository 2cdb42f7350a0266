#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rcg/model/file_set.hpp"

namespace rcg {

// A folder outside git, with SHA-1 ids. Every file counts, but for what is in a ".git". Throws Error if it is no
// folder.
std::unique_ptr<FileSet> folder_files(const std::filesystem::path& folder);

// What is there before the first commit.
std::unique_ptr<FileSet> no_files(ObjectFormat format);

// New contents, by path. A path without any is deleted.
using FileChanges = std::map<std::string, std::optional<std::string>>;

// `files` as they would be after `changes`, which stay in memory.
std::unique_ptr<FileSet> overlay(std::shared_ptr<FileSet> files, const FileChanges& changes);

// Empty if there is no file at `path`. Throws Error if it is too large to load.
std::string read_file(FileSet& files, const std::string& path);

// The id of a git tree with just these files and symlinks, none executable. Order and repeats do not matter.
std::string corpus_tree_id(std::vector<FileEntry> entries, ObjectFormat format);

std::string blob_id(std::string_view bytes, ObjectFormat format);

}  // namespace rcg
