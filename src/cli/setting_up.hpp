#pragma once

#include <filesystem>

#include "rcg/commands/hook.hpp"

// What `rcg init` and `rcg hook` share.
namespace rcg::cli {

// Throws Error outside git.
Repository current_repository();

// This executable, for the hooks to call.
std::filesystem::path own_program();

void print_steps(const commands::Steps& steps);

}  // namespace rcg::cli
