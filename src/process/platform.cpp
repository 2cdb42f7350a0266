#include "rcg/process/platform.hpp"

#ifdef __APPLE__
#include <mach-o/dyld.h>
#else
#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>
#endif

#include <cstdint>
#include <cstdlib>
#include <string>
#include <vector>

namespace rcg {

std::filesystem::path running_program() {
#ifdef __APPLE__
  std::uint32_t size = 0;
  _NSGetExecutablePath(nullptr, &size);
  std::string path(size, '\0');
  _NSGetExecutablePath(path.data(), &size);
  return std::filesystem::canonical(path.c_str());
#else
  return std::filesystem::read_symlink("/proc/self/exe");
#endif
}

void expect_many_allocations() {
#if defined(__GLIBC__) && defined(MADV_HUGEPAGE)
  constexpr int kHeapBytes = 16 << 20;
  static const bool has_room = [] {
    // Each thread's own heap reserves 64 MiB of addresses, which a limit on them may not have to spare.
    if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
      mallopt(M_ARENA_MAX, 1);
      return false;
    }
    // So the block below comes from the heap and stays there once it is freed, and the heap grows in few steps.
    mallopt(M_MMAP_THRESHOLD, 2 * kHeapBytes);
    mallopt(M_TRIM_THRESHOLD, 2 * kHeapBytes);
    mallopt(M_TOP_PAD, 1 << 20);
    return true;
  }();
  if (!has_room) return;
  void* const block = std::aligned_alloc(static_cast<std::size_t>(getpagesize()), kHeapBytes);
  madvise(block, kHeapBytes, MADV_HUGEPAGE);
  std::free(block);
#endif
}

void release_freed_memory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

// macOS, and glibc before 2.34, have no closefrom.
void close_other_descriptors() {
  std::vector<int> numbers;
  for (const auto& entry : std::filesystem::directory_iterator("/dev/fd")) {
    numbers.push_back(std::stoi(entry.path().filename()));
  }
  for (const int number : numbers) {
    if (number > STDERR_FILENO) close(number);
  }
}

}  // namespace rcg
