#include "cli/corpus_path.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "rcg/model/outside.hpp"
#include "rcg/support/error.hpp"

namespace rcg::cli {

std::string from_corpus_root(const engine::Workspace& workspace, const std::string& given) {
  namespace fs = std::filesystem;
  if (given.empty() || is_outside(given)) return given;
  const fs::path root = workspace.root_on_disk();
  std::error_code ignored;
  fs::path path = fs::weakly_canonical(fs::absolute(given), ignored);
  const bool is_elsewhere = path.empty() || *path.lexically_relative(root).begin() == "..";
  if (is_elsewhere || (!fs::exists(path, ignored) && fs::exists(root / given, ignored)))
    path = (root / given).lexically_normal();
  const fs::path relative = path.lexically_relative(root);
  if (*relative.begin() == "..") throw Error(fmt::format("'{}' is outside {}", given, root.string()));
  return (fs::is_directory(path, ignored) || given.ends_with('/') ? relative / "" : relative).generic_string();
}

}  // namespace rcg::cli
