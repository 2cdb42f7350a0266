#pragma once

#include <vector>

#include "formats/markdown/lines.hpp"

// cmark takes quadratic time over some short texts, so they are found before it sees them.
namespace rcg::formats {

// Throws config::LimitError for too many lines, or for lists and quotes that are nested too deeply.
void require_plain_structure(const std::vector<Line>& lines);

// Throws config::LimitError for a paragraph with thousands of openings of images or of HTML.
void require_plain_paragraphs(const std::vector<Line>& lines);

// The line at which the tables become costly, or 0.
int costly_table_line(const std::vector<Line>& lines);

}  // namespace rcg::formats
