#include "lsp/root.hpp"

#include "rcg/engine/workspace.hpp"
#include "rcg/support/error.hpp"

namespace rcg::lsp {

Root root_of(const std::filesystem::path& file, const std::set<std::filesystem::path>& folders) {
  namespace fs = std::filesystem;
  std::error_code error;
  fs::path nearest = file.parent_path();
  while (!fs::is_directory(nearest, error) && nearest.has_relative_path()) nearest = nearest.parent_path();
  try {
    if (const auto repository = Repository::open(nearest); repository && !repository->is_bare())
      return {repository->location().work_tree};
    for (fs::path folder = nearest; folder.has_relative_path(); folder = folder.parent_path()) {
      if (folders.contains(folder)) return {folder};
    }
    if (fs::is_regular_file(file, error)) nearest = engine::Workspace({file}, {}, false).root_on_disk();
  } catch (const Error&) {
    // Checking it meets the same trouble, and says so if it is a rule file.
  }
  return {nearest, file.lexically_relative(nearest).generic_string()};
}

}  // namespace rcg::lsp
