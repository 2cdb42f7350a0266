#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rcg/results/checks.hpp"

namespace rcg::report {

// `format` is text, json or markdown. The Markdown of the list links to the pages as docs/reference/checks has them.
std::string render_checks(const std::vector<results::CheckStanding>& standings, std::string_view format);
std::string render_page(const results::CheckStanding& standing, std::string_view format);

}  // namespace rcg::report
