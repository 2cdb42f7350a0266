#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "rcg/model/file_set.hpp"

// The files in a user's home folder that an agent loads in every project.
namespace rcg::engine {

struct GlobalFolder {
  std::string_view agent;
  std::string_view from_home;
  const char* variable;         // that moves it, if one does
  std::string_view in_project;  // the folder that it is laid out like
  std::string_view places;      // that the agent reads, as a project would have them
  bool project_wins = false;    // its vendor says that a project's rules outrank these

  // A path of its file set, from the home folder.
  std::string name_of(std::string_view path) const;
};

struct GlobalFiles {
  const GlobalFolder* folder = nullptr;
  std::shared_ptr<FileSet> files;  // at the paths that a project would have them. Symlinks are followed
  std::string only_file;           // if one was named
};

// Of each agent, if `path` is the home folder; of one, if it is in that agent's folder; and else none.
std::vector<GlobalFiles> global_files_at(const std::filesystem::path& path);

}  // namespace rcg::engine
