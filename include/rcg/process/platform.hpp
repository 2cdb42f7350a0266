#pragma once

#include <unistd.h>

#include <filesystem>

#ifdef __APPLE__
extern char** environ;
#endif

namespace rcg {

// The file of this process, with links resolved. Throws filesystem_error on Linux without /proc.
std::filesystem::path running_program();

// For a thread that is about to allocate megabytes. A page fault costs as much as reading a statement, so where the
// system can, it backs that thread's heap with huge pages.
void expect_many_allocations();

// Gives the system back what was freed in the middle of the heap, where the C library can.
void release_freed_memory();

// Leaves only the three standard streams open.
void close_other_descriptors();

}  // namespace rcg
