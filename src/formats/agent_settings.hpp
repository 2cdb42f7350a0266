#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rcg/formats/resolve.hpp"
#include "rcg/support/paths.hpp"

namespace rcg::formats {

// What one entry of an agent's settings has it load.
struct NamedFiles {
  std::string written;
  int line = 0;
  std::vector<std::string> globs;  // from the corpus root
  std::string_view format;         // of a file that the agent enforces; empty: prose
};

// How a project's own settings for an agent change its profile.
struct AgentSettings {
  std::string_view file;                // where they are
  std::vector<std::string> more_names;  // of files that it loads as `Profile::named_in_settings` says
  std::vector<NamedFiles> more_files;
  std::vector<std::string> excluded;  // globs from the corpus root
  std::optional<std::size_t> cap;
  std::optional<Diagnostic> problem;

  bool names(std::string_view path) const { return contains(more_names, name_of_file(path)); }
};

// Settings that do not parse change nothing.
AgentSettings read_agent_settings(FileLookup& source, std::string_view agent);

}  // namespace rcg::formats
