#pragma once

#include <filesystem>
#include <set>
#include <string>

namespace rcg::lsp {

// The corpus that a file is checked with.
struct Root {
  std::filesystem::path folder;
  std::string only_file;  // set if nothing says how far the project reaches

  auto operator<=>(const Root&) const = default;
};

// Its work tree; else the deepest of the editor's `folders` that holds it; else it stands alone. The file need not
// exist. All paths are free of symlinks.
Root root_of(const std::filesystem::path& file, const std::set<std::filesystem::path>& folders);

}  // namespace rcg::lsp
