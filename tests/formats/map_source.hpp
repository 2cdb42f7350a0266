#pragma once

#include <map>

#include "rcg/formats/resolve.hpp"

namespace rcg::formats {

// By path. Content that starts with "->" is the target of a symlink.
using Files = std::map<std::string, std::string>;

class MapSource : public Source {
 public:
  explicit MapSource(Files files) : files_(std::move(files)) {}

  std::vector<Entry> candidates() override { return below("", is_candidate); }

  std::optional<Entry> find(const std::string& path) override {
    if (!files_.contains(path)) return std::nullopt;
    const bool is_link = files_[path].starts_with("->");
    return Entry{path, is_link ? EntryKind::symlink : EntryKind::file, files_[path].substr(is_link ? 2 : 0)};
  }

  std::vector<Entry> below(const std::string& folder, const std::function<bool(std::string_view)>& wanted) override {
    std::vector<Entry> entries;
    for (const auto& [path, content] : files_) {
      if ((folder.empty() || path.starts_with(folder + "/")) && wanted(path))
        entries.push_back(find(path).value_or(Entry{}));
    }
    return entries;
  }

  std::string read(const Entry& entry) override { return entry.blob; }

 private:
  Files files_;
};

}  // namespace rcg::formats
