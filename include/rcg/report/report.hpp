#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rcg/report/results.hpp"

namespace rcg::report {

struct Options {
  bool colour = false;
  bool all = false;  // shorten no list; JSON never does
  std::string root;  // of the corpus within the repository, where CI systems count paths from
};

std::vector<std::string> format_names();

// `format` is one of `format_names()`.
std::string render(const Result& result, std::string_view format, const Options& options = {});

// Safe to show on one line: control, bidirectional and invisible characters and invalid bytes are spelled out.
std::string printable(std::string_view text);

// At most `bytes` of it, cut between characters, and then "…".
std::string clipped(std::string_view text, std::size_t bytes = 500);

// Inline Markdown that shows `text` and does nothing else: no HTML, link, mention or issue reference.
// Neither is meant for the start of a line or for a table cell.
std::string markdown_text(std::string_view text);
std::string markdown_code(std::string_view text);

}  // namespace rcg::report
