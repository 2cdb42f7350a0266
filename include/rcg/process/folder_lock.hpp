#pragma once

#include <chrono>
#include <filesystem>

#include "rcg/process/descriptor.hpp"

namespace rcg {

// Makes processes take turns at a folder. It leaves no file, and ends with its holder, so it is never stale.
// Where the file system has no locks, it holds nobody back.
class FolderLock {
 public:
  enum class Mode { shared, exclusive };

  // Throws Error once `patience` has run out, since the holder may be suspended.
  FolderLock(const std::filesystem::path& folder, Mode mode, std::chrono::seconds patience);

 private:
  Descriptor folder_;
};

}  // namespace rcg
