#include "rcg/repo/file_set.hpp"

#include "rcg/support/error.hpp"

namespace rcg {
namespace {

class NoFiles final : public FileSet {
 public:
  explicit NoFiles(ObjectFormat format) : format_(format) {}

  ObjectFormat object_format() const override { return format_; }
  Listing list(const EntryFilter& /*filter*/, const std::string& /*folder*/, SubtreeMemo* /*memo*/) override {
    return {};
  }
  std::optional<FileEntry> find(const std::string& /*path*/) override { return std::nullopt; }
  std::optional<std::string> read(const FileEntry& entry, std::size_t /*max_bytes*/) override {
    throw Error("there is no file " + entry.path);
  }

 private:
  ObjectFormat format_;
};

}  // namespace

std::string read_file(FileSet& files, const std::string& path) {
  const std::optional<FileEntry> entry = files.find(path);
  if (!entry) return "";
  if (auto bytes = files.read(*entry, kLargestLoadedFile)) return *std::move(bytes);
  throw Error(path + " is too large to read");
}

std::unique_ptr<FileSet> no_files(ObjectFormat format) { return std::make_unique<NoFiles>(format); }

}  // namespace rcg
