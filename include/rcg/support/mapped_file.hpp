#pragma once

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <string_view>
#include <system_error>

#include "rcg/support/error.hpp"

namespace rcg {

// A large file, of which only the pages in use are read.
class MappedFile {
 public:
  explicit MappedFile(const std::filesystem::path& path) : size_(std::filesystem::file_size(path)) {
    if (size_ == 0) return;
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (file >= 0) start_ = mmap(nullptr, size_, PROT_READ, MAP_PRIVATE, file, 0);
    const int cause = errno;
    if (file >= 0) close(file);
    if (start_ == MAP_FAILED)
      throw Error("cannot read " + path.string() + ": " + std::generic_category().message(cause));
  }
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;
  ~MappedFile() {
    if (start_ != MAP_FAILED) munmap(start_, size_);
  }

  std::string_view bytes() const { return {size_ == 0 ? "" : static_cast<const char*>(start_), size_}; }

 private:
  std::size_t size_;
  void* start_ = MAP_FAILED;
};

}  // namespace rcg
