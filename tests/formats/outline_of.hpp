#pragma once

#include <string>
#include <vector>

#include "rcg/formats/document.hpp"
#include "rcg/support/text.hpp"

namespace rcg::formats {

// Each passage as "LINE KIND TEXT ^PARENT'S LINE [HEADINGS]", then each diagnostic as "LINE CODE".
inline std::vector<std::string> outline_of(std::string_view text, std::string_view format = "markdown") {
  const std::vector<std::string> kinds{"p", "item", "h", "row", "code", "entry", "description"};
  const auto document = parse(format, text);
  std::vector<std::string> lines;
  for (const auto& passage : document.passages) {
    auto line = std::to_string(passage.line) + " " + kinds[static_cast<std::size_t>(passage.kind)] + " " + passage.text;
    if (passage.parent >= 0) {
      line += " ^" + std::to_string(document.passages.at(static_cast<std::size_t>(passage.parent)).line);
    }
    if (!passage.headings.empty()) line += " [" + join(passage.headings, " > ") + "]";
    lines.push_back(line);
  }
  auto diagnostics = document.diagnostics;
  if (document.header.content != Header::Content::rules) diagnostics.push_back(document.header.problem);
  for (const auto& diagnostic : diagnostics)
    lines.push_back(std::to_string(diagnostic.place.line) + " " + diagnostic.code);
  return lines;
}

}  // namespace rcg::formats
