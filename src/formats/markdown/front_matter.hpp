#pragma once

#include <vector>

#include "formats/markdown/lines.hpp"
#include "rcg/formats/document.hpp"

namespace rcg::formats {

// Removes the front matter from `lines` and gives its keys that have a value. It reads line by line, since Cursor's
// documented `globs: *.ts` is not YAML.
std::vector<Setting> take_front_matter(std::vector<Line>& lines, std::vector<Diagnostic>& diagnostics);

}  // namespace rcg::formats
