#include "rcg/repo/file_set.hpp"

#include <deque>

#include "rcg/support/error.hpp"
#include "rcg/support/text.hpp"
#include "repo/paths.hpp"

namespace rcg {
namespace {

// Linux's limits.
constexpr std::size_t max_links_followed = 40;
constexpr std::size_t max_link_bytes = 4096;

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

std::unique_ptr<FileSet> no_files(ObjectFormat format) { return std::make_unique<NoFiles>(format); }

Resolution FileSet::resolve(std::string_view path) {
  using Status = Resolution::Status;
  std::vector<FileEntry> links;
  std::deque<std::string> pending;
  // False for an absolute path.
  const auto follow = [&pending](std::string_view way) {
    const std::vector<std::string_view> names = split(way, '/');
    const std::vector<std::string> copies(names.begin(), names.end());
    pending.insert(pending.begin(), copies.begin(), copies.end());
    return !way.starts_with('/');
  };
  if (!follow(path)) return {Status::outside};

  FileEntry current{"", EntryKind::folder};
  while (!pending.empty()) {
    const std::string name = std::move(pending.front());
    pending.pop_front();
    if (current.kind == EntryKind::file) return {Status::missing, {}, links};
    if (name.empty() || name == ".") continue;
    if (name == "..") {
      if (current.path.empty()) return {Status::outside, {}, links};
      current = {parent_folder(current.path), EntryKind::folder};
      continue;
    }
    const std::optional<FileEntry> next = find(child_path(current.path, name));
    if (!next) return {Status::missing, {}, links};
    if (next->kind == EntryKind::submodule) return {Status::outside, {}, links};
    if (next->kind != EntryKind::symlink) {
      current = *next;
      continue;
    }
    if (links.size() == max_links_followed) return {Status::loop, {}, links};
    links.push_back(*next);
    const std::string target = read(*next, max_link_bytes).value_or("");
    if (target.empty()) return {Status::missing, {}, links};
    if (!follow(target)) return {Status::outside, {}, links};
  }
  return {Status::found, current, links};
}

}  // namespace rcg
