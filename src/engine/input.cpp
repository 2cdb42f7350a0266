#include "rcg/engine/input.hpp"

#include "rcg/support/paths.hpp"

namespace rcg::engine {

Input with_overlay(Input input, const FileChanges& changes) {
  FileChanges in_project;
  for (const auto& [path, bytes] : changes) in_project[in_folder(input.root, path)] = bytes;
  if (input.project) input.project = overlay(input.project, in_project);
  input.files = overlay(input.files, changes);
  input.is_draft = true;
  return input;
}

}  // namespace rcg::engine
