#pragma once

#include <string>
#include <vector>

#include "formats/markdown/tags.hpp"

namespace rcg::formats {

// The headings and tags that enclose the current point of a document.
class Outline {
 public:
  // Ends the sections that a heading of `level` ends.
  void close_for_heading(int level);
  void open_heading(int level, const std::string& title);
  void apply(const SectionTag& tag);

  std::vector<std::string> titles() const;

 private:
  struct Section {
    std::string title;
    int level = 0;  // 0: a tag
    std::string tag;
    bool paired = false;
  };

  void open(Section section);

  std::vector<Section> sections_;
};

}  // namespace rcg::formats
