#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace rcg::commands {

// The project in which an agent works, and where the hook keeps what it knows of it.
struct AgentSite {
  std::filesystem::path root;
  std::filesystem::path memory;
  bool is_in_git = false;

  bool operator==(const AgentSite&) const = default;

  // The text of a regular file. Nothing for a symlink, or a path through one.
  std::optional<std::string> read(const std::string& path) const;

  // What was kept under `name`. Nothing if it is missing, damaged or another build's.
  std::optional<std::string> recall(const std::string& name) const;
  bool has_kept(const std::string& name) const;
  // Only the most recently written are kept. Where nothing can be written, the hook is slower and repeats itself.
  void keep(const std::string& name, const std::string& bytes) const;
};

// The work tree around `place`. Outside git it is the agent's own folder, if that holds `place` and could be a project.
// Both paths are canonical.
std::optional<AgentSite> site_around(const std::filesystem::path& place, const std::filesystem::path& agents_folder);

}  // namespace rcg::commands
