#pragma once

#include <unistd.h>

#include <filesystem>

#ifdef __APPLE__
extern char** environ;
#endif

namespace rcg {

// The file of this process, with links resolved. Throws filesystem_error on Linux without /proc.
std::filesystem::path running_program();

// Leaves only the three standard streams open.
void close_other_descriptors();

}  // namespace rcg
