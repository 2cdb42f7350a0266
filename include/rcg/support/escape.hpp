#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace rcg {

// Safe to show on one line: control, bidirectional and invisible characters and invalid bytes are spelled out.
std::string printable(std::string_view text);

// `output` with nothing that a CI runner would take for a command. JSON stays valid, and means the same.
std::string inert_in_log(std::string_view output);

// At most `bytes` of it, cut between characters, and then "…".
std::string clipped(std::string_view text, std::size_t bytes = 500);

// Inline Markdown that shows `text` and does nothing else: no HTML, link, mention or issue reference.
// Neither is meant for the start of a line or for a table cell.
std::string markdown_text(std::string_view text);
std::string markdown_code(std::string_view text);

// Printable and single-spaced.
std::string one_line(std::string_view text);

}  // namespace rcg
