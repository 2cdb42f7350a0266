#pragma once

#include <string>
#include <string_view>

#include "rcg/repo/file_set.hpp"

namespace rcg {

Diagnostic unreadable_path(const std::string& path, std::string_view reason);
Diagnostic unmerged_file(const std::string& path, std::string_view consequence);

// Turns submodules into diagnostics, and sorts.
Listing finish_listing(Listing listing);

}  // namespace rcg
