#pragma once

#include <string_view>

namespace rcg::cli {

// `when` is "always", "never" or "auto", which asks the terminal and the environment.
bool wants_colour(std::string_view when);

// To stdout. A reader that has gone, as `head` does, is no error; a full disk is.
void print_result(std::string_view text);

// To stderr.
void print_aside(std::string_view text);
void print_message(std::string_view level, std::string_view message);

}  // namespace rcg::cli
