#pragma once

#include "fuzz/target.hpp"
#include "rcg/config/input.hpp"
#include "rcg/formats/document.hpp"
#include "rcg/support/text.hpp"

namespace rcg::fuzz {

// Parses, and checks what later stages take for granted of any format.
inline formats::Document checked_document(std::string_view format, std::string_view input) {
  formats::Document document = formats::parse(format, input);
  if (document.passages.empty()) return document;
  const auto lines = 1 + std::ranges::count(config::decode_text(input), '\n');
  int index = 0;
  for (const Passage& passage : document.passages) {
    require(1 <= passage.line && passage.line <= passage.end_line && passage.end_line <= lines,
            "a passage is within the file");
    require(passage.starts.size() == split(passage.text, '\n').size(), "each line has a column");
    require(passage.parent < index++, "a lead-in comes first");
    // These throw for broken UTF-8.
    config::decode_text(passage.text);
    config::decode_text(join(passage.headings, " "));
    config::decode_text(join(passage.cells, " "));
  }
  return document;
}

}  // namespace rcg::fuzz
