#pragma once

#include <optional>
#include <vector>

#include "formats/markdown/lines.hpp"
#include "rcg/formats/document.hpp"

namespace rcg::formats {

struct FrontMatterBlock {
  std::vector<Setting> settings;       // the keys that have a value
  std::optional<Passage> description;  // as written, less its key and quotes
  int yaml_fault = 0;                  // see `Header`
};

// Removes the front matter from `lines`. It reads line by line, since Cursor's documented `globs: *.ts` is not YAML.
FrontMatterBlock take_front_matter(std::vector<Line>& lines, std::vector<Diagnostic>& diagnostics);

}  // namespace rcg::formats
