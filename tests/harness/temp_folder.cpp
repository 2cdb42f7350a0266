#include "harness/temp_folder.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace rcg::harness {

namespace fs = std::filesystem;

TempFolder::TempFolder() {
  std::string pattern = fs::temp_directory_path() / "rcg-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot create " + pattern);
  path_ = fs::canonical(pattern);
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

void TempFolder::write(const std::string& file, std::string_view bytes) const {
  fs::create_directories((path_ / file).parent_path());
  std::ofstream stream(path_ / file, std::ios::binary);
  if (!(stream << bytes).flush()) throw std::runtime_error("cannot write " + file);
}

void TempFolder::symlink(const std::string& link, const std::string& target) const {
  fs::create_directories((path_ / link).parent_path());
  fs::create_symlink(target, path_ / link);
}

void TempFolder::remove(const std::string& file_or_folder) const {
  if (fs::remove_all(path_ / file_or_folder) == 0) throw std::runtime_error("there is no " + file_or_folder);
}

std::string TempFolder::read(const std::string& file) const {
  const std::ifstream stream(path_ / file, std::ios::binary);
  if (!stream) throw std::runtime_error("cannot read " + file);
  std::ostringstream bytes;
  bytes << stream.rdbuf();
  return bytes.str();
}

}  // namespace rcg::harness
