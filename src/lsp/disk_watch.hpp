#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <utility>

#include "rcg/model/file_set.hpp"

namespace rcg::lsp {

// Tells when something that an analysis looked at, or looked for, is no longer as it was. It needs nothing of the
// editor, as many report no changes on disk.
class DiskWatch {
 public:
  // The same files, but each that is asked for is watched. They lie in `root`, and must not outlive this object.
  std::shared_ptr<FileSet> watching(std::shared_ptr<FileSet> files, const std::filesystem::path& root);
  // Of a folder, only whether it is there.
  void add(const std::filesystem::path& path);
  // Also the names in it.
  void add_folder(const std::filesystem::path& folder) { add(folder / ""); }

  bool has(const std::filesystem::path& path) const { return stamps_.contains(path.native()); }
  bool sees_change() const;
  void clear() { stamps_.clear(); }

 private:
  using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;
  static Stamp stamp_of(const std::string& path);

  std::map<std::string, Stamp> stamps_;
};

}  // namespace rcg::lsp
