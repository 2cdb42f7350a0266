#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "rcg/model/file_set.hpp"

namespace rcg::engine {

// The rule files below each tree that this run has listed.
class SubtreeMap : public SubtreeMemo {
 public:
  std::optional<std::vector<FileEntry>> get(const std::string& tree, const std::string& path) override {
    const auto known = entries_.find(tree + path);
    return known == entries_.end() ? std::nullopt : std::optional(known->second);
  }

  void put(const std::string& tree, const std::string& path, const std::vector<FileEntry>& entries) override {
    entries_[tree + path] = entries;
  }

 private:
  std::unordered_map<std::string, std::vector<FileEntry>> entries_;
};

}  // namespace rcg::engine
