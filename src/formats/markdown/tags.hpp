#pragma once

#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/markdown/lines.hpp"

namespace rcg::formats {

// An XML-like tag that opens or closes a section.
struct SectionTag {
  std::string name;   // in lower case
  std::string title;  // as written, attributes included
  bool closes = false;
  bool paired = false;  // the file closes it somewhere
};

// A line, less the block-level HTML and XML-like tags at its two ends.
struct PeeledLine {
  std::string text;  // `<li>` and `<h2>` have become Markdown's markers
  bool starts_block = false;
  bool ends_block = false;
  std::vector<SectionTag> before;
  std::vector<SectionTag> after;
};

class TagPeeler {
 public:
  explicit TagPeeler(std::span<const Line> lines);

  PeeledLine peel(std::string_view text) const;

 private:
  std::set<std::string> closed_;
};

}  // namespace rcg::formats
