#pragma once

#include <cstdlib>
#include <filesystem>
#include <string>

#include "rcg/support/error.hpp"

namespace rcg {

// A private temporary folder that goes with this object.
class ScratchFolder {
 public:
  ScratchFolder() {
    std::string pattern = std::filesystem::absolute(std::filesystem::temp_directory_path()) / "rcg-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) throw Error("cannot create the temporary folder " + pattern);
    path_ = pattern;
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace rcg
