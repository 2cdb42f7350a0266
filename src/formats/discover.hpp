#pragma once

#include <string>
#include <vector>

#include "formats/format.hpp"
#include "formats/links.hpp"

namespace rcg::formats {

// A path at which an agent, or the configuration, looks for rules.
struct Found {
  enum class Standing { wanted, included, excluded, excluded_by_default };

  std::string path;
  Location location;
  Destination destination;
  Standing standing = Standing::wanted;
};

// Sorted by path, as `candidates` must be. Symlinks to folders are looked into.
std::vector<Found> discover(FileLookup& source, const std::vector<FileEntry>& candidates, const config::Config& config,
                            std::vector<Diagnostic>& diagnostics);

// Whether the configuration, or its defaults, keep out a file that only something else names.
bool is_left_out(const config::Config& config, const std::string& path);

// A file's own format, or else that of the way to it.
const Format& format_of(std::string_view path, const Format& reached_as);
// The format of a file that no name marks as rules.
const Format& format_by_extension(std::string_view path);

}  // namespace rcg::formats
