#pragma once

#include <vector>

#include "formats/accept_comments.hpp"
#include "formats/markdown/lines.hpp"
#include "formats/markdown/tags.hpp"
#include "rcg/model/diagnostic.hpp"

namespace rcg::formats {

struct PlacedTag {
  SectionTag tag;
  std::size_t before = 0;  // index of the first tidy line that it affects
};

// Markdown that CommonMark reads as its author meant it. Lines are added only between blocks.
struct TidyText {
  std::vector<Line> lines;
  std::vector<PlacedTag> tags;
  std::vector<Comment> comments;
};

// Takes out comments and tags, closes fences, and mends markers and indentation. The words stay as they are.
TidyText tidy(std::vector<Line> lines, std::vector<Diagnostic>& diagnostics);

}  // namespace rcg::formats
