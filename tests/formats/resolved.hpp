#pragma once

#include "formats/map_files.hpp"
#include "rcg/model/names.hpp"
#include "rcg/support/text.hpp"

namespace rcg::formats {

// Without a `config`, the files' own.
inline Resolution resolved(const Files& files, const std::optional<config::Config>& config = {}) {
  MapFiles file_set(files);
  FileLookup source(file_set);
  return resolve(source, config ? *config : read_settings(source).config,
                 [](std::string_view format, const FileEntry& entry) { return parse(format, entry.blob).header; });
}

// Each file as "PATH ACTIVATION GLOBS", then each diagnostic as "LEVEL CODE PATH".
inline std::vector<std::string> summary_of(const Files& files, const std::optional<config::Config>& config = {}) {
  const auto resolution = resolved(files, config);
  std::vector<std::string> lines;
  for (const auto& file : resolution.files) {
    lines.push_back(join({file.path, std::string(name_of(file.scope.activation)), join(file.scope.globs, ",")}, " "));
  }
  for (const auto& diagnostic : resolution.diagnostics) {
    lines.push_back(join({std::string(name_of(diagnostic.level)), diagnostic.code, diagnostic.place.file}, " "));
  }
  return lines;
}

inline std::vector<std::string> agents_for(const Files& files, const std::string& path) {
  for (const auto& file : resolved(files).files) {
    if (file.path == path) return file.agents;
  }
  return {"not in the corpus"};
}

}  // namespace rcg::formats
