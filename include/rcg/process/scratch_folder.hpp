#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>

#include "rcg/support/error.hpp"

namespace rcg {

inline std::filesystem::path make_private_folder() {
  std::string pattern = std::filesystem::absolute(std::filesystem::temp_directory_path()) / "rcg-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw Error("cannot create the temporary folder " + pattern);
  return pattern;
}

// A private temporary folder that goes with this object.
class ScratchFolder {
 public:
  ScratchFolder() = default;
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  const std::filesystem::path& path() const { return path_; }

  std::filesystem::path write(const std::string& name, std::string_view bytes) const {
    std::filesystem::path file = path_ / name;
    std::filesystem::create_directories(file.parent_path());
    if (!(std::ofstream(file, std::ios::binary) << bytes).flush()) throw Error("cannot write " + file.string());
    return file;
  }

 private:
  std::filesystem::path path_ = make_private_folder();
};

}  // namespace rcg
