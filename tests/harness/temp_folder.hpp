#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace rcg::harness {

// A fresh folder that is deleted with this object. Its methods take paths relative to it and create missing parents.
class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  const std::filesystem::path& path() const { return path_; }

  void write(const std::string& file, std::string_view bytes) const;
  void symlink(const std::string& link, const std::string& target) const;
  void remove(const std::string& file_or_folder) const;
  std::string read(const std::string& file) const;

 private:
  std::filesystem::path path_;
};

}  // namespace rcg::harness
