#pragma once

#include <string>
#include <vector>

#include "rcg/model/file_set.hpp"

namespace rcg::review {

// None if `path` names no text file.
std::vector<std::string> lines_of(FileSet& files, const std::string& path);

// The same however the line is indented.
std::string key_of_line(const std::string& line);

}  // namespace rcg::review
