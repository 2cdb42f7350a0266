#pragma once

#include <string_view>

#include "rcg/model/diagnostic.hpp"

namespace rcg::cli {

// `when` is "always", "never" or "auto", which asks the terminal and the environment.
bool wants_colour(std::string_view when);

// To stdout. A reader that has gone, as `head` does, is no error; a full disk is.
// Whatever the text holds, a CI runner that reads the log takes none of it for a command.
void print_result(std::string_view text);
// For output that is meant as commands.
void print_verbatim(std::string_view text);

// To stderr.
void print_aside(std::string_view text);
void print_message(std::string_view level, std::string_view message);
void print_diagnostic(const Diagnostic& diagnostic);

}  // namespace rcg::cli
