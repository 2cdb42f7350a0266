#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "rcg/formats/document.hpp"

// What git and its tools leave in a file in place of its rules.
namespace rcg::formats {

// Of Git LFS or git-annex.
bool is_large_file_pointer(std::string_view text);

// A symlink that was copied, zipped or committed as a file holds only the path of its target.
std::optional<Diagnostic> flattened_symlink(std::string_view text);

// Markers in a code block are an example, or else both their sides are read as they stand.
void report_conflict_markers(std::string_view text, Document& document);

}  // namespace rcg::formats
