#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rcg/results/results.hpp"

namespace rcg::report {

struct Options {
  bool colour = false;
  bool all = false;               // shorten no list; JSON never does
  std::string root;               // of the corpus within the repository, where CI systems count paths from
  std::string links = "../blob";  // Markdown links a line as LINKS/COMMIT/PATH
};

std::vector<std::string> format_names();

// `format` is one of `format_names()`.
std::string render(const results::Result& result, std::string_view format, const Options& options = {});

}  // namespace rcg::report
