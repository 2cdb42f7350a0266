#pragma once

#include <string_view>
#include <vector>

#include "formats/gathering.hpp"

// Files that look as if an agent loads them, and that none does.
namespace rcg::formats {

// Whether `path` is a near miss of a place where an agent looks.
bool may_be_misplaced(std::string_view path);

// Whether the file has a Cursor rule's extension and front matter, outside any rule folder.
bool is_loose_cursor_rule(Gathering& corpus, const FileEntry& entry);

// Reports those of `candidates` that are near misses and reach no agent in another way.
void report_misplaced(Gathering& corpus, const std::vector<FileEntry>& candidates);

// Reports each rule file that holds only the name of another, as a link or in code, which imports nothing.
void report_bare_names(Gathering& corpus);

}  // namespace rcg::formats
