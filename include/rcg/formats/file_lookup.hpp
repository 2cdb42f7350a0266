#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rcg/model/file_set.hpp"

namespace rcg::formats {

// The questions that finding rule files asks of a file set. It follows no symlink: `resolve` does that.
class FileLookup {
 public:
  // With an `only_file`, nothing else is discovered, though imports are still followed.
  explicit FileLookup(FileSet& files, SubtreeMemo* memo = nullptr, std::string only_file = "");

  // Every file and symlink whose path satisfies `is_candidate`.
  std::vector<FileEntry> candidates();
  // The file or symlink at `path`. Nothing for a folder, a submodule or a path that does not exist.
  std::optional<FileEntry> find(const std::string& path);
  bool is_submodule(const std::string& path);
  // Every file and symlink at any depth below `folder` whose path satisfies `wanted`.
  std::vector<FileEntry> below(const std::string& folder, const std::function<bool(std::string_view)>& wanted);
  // For a file that is too large to load, a blank text that every reader refuses for its size.
  std::string read(const FileEntry& entry);

  // What could not be listed.
  const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

 private:
  std::vector<FileEntry> take(Listing listing);

  FileSet& files_;
  SubtreeMemo* memo_;
  std::string only_file_;
  std::vector<Diagnostic> diagnostics_;
};

}  // namespace rcg::formats
