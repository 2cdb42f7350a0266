#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rcg::formats {

struct Line {
  std::string text;
  int number = 0;  // in the file
};

// Splits decoded text, and turns no-break spaces in indentation into plain ones.
std::vector<Line> to_lines(std::string_view text);

// In columns.
int indent_of(std::string_view line);
std::string_view without_indent(std::string_view line, int columns);

// The size of the bullet or number that `text` starts with, the spaces after it included; or 0.
std::size_t marker_size(std::string_view text);
// The number of `#` that make `text` a heading, or 0.
std::size_t heading_level(std::string_view text);
// `text` with Markdown's markers in place of typed ones: "•", a no-break space after "-", none after "##".
std::string with_plain_marker(std::string_view text);
// A line of bold text, or a few words and a colon.
bool is_label(std::string_view text);

// `text` with spaces in place of its code spans.
std::string blank_code_spans(std::string_view text);

}  // namespace rcg::formats
