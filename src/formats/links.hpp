#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rcg/formats/resolve.hpp"

namespace rcg::formats {

// Where a path leads once its symlinks, "." and ".." are resolved.
struct Destination {
  enum class Kind { file, no_file, outside, loop, submodule };  // no_file: a folder, or nothing

  Kind kind = Kind::no_file;
  FileEntry entry;               // for no_file and submodule, only its path
  std::vector<FileEntry> links;  // those passed on the way
};

Destination follow(FileLookup& source, std::string_view path);

// Why `destination` is no file, to follow "this symlink".
std::string describe_dead_end(const Destination& destination);
// `level` is that of a broken link. One into a submodule may well be sound.
Diagnostic dead_end_of_link(const std::string& link, const Destination& destination, Level level);

}  // namespace rcg::formats
