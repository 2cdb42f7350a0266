#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "rcg/model/diagnostic.hpp"

namespace rcg::stale {

// Without a byte order mark, and with each line break as '\n'.
std::string with_plain_line_ends(std::string_view bytes);

// Counted from 1. Empty if there is no such line.
std::string_view line_at(std::string_view text, int line);

using Replacements = std::vector<std::pair<std::string, std::string>>;

// Replaces each whole occurrence on one line of a text with plain line ends. Empty if the first of `replacements` does
// not occur, or if a new text would need escaping.
std::vector<Correction> replace_on_line(std::string_view text, int line, const Replacements& replacements);

}  // namespace rcg::stale
