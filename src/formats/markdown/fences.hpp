#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "formats/markdown/lines.hpp"

namespace rcg::formats {

struct Fence {
  char character = '`';
  std::size_t size = 0;
  std::string language;  // in lower case
};

// The fence that `text`, which has no indentation, is.
std::optional<Fence> to_fence(std::string_view text);

struct FenceEnd {
  std::size_t code_lines = 0;
  bool closed = false;  // by the line after the code
};

// Where the code after `opener` ends, as its author meant it. CommonMark lets a forgotten fence swallow the prose
// below, and takes the close of a fence within a Markdown sample for the close of the sample.
FenceEnd find_fence_end(const Fence& opener, int indent, std::span<const Line> below);

}  // namespace rcg::formats
