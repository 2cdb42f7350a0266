#pragma once

#include <vector>

#include "rcg/formats/document.hpp"

namespace rcg::formats {

// The documents and folders that the prose names, each once, with the most that it says to do with them.
std::vector<Pointer> find_pointers(const std::vector<Passage>& passages);

// The path that is all the text, titles aside, though it may be a link or in code; else "".
std::string find_bare_name(const std::vector<Passage>& passages);

}  // namespace rcg::formats
