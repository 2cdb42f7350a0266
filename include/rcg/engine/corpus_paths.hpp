#pragma once

#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "rcg/config/config.hpp"
#include "rcg/formats/document.hpp"
#include "rcg/repo/file_set.hpp"
#include "rcg/stale/watch.hpp"

namespace rcg::engine {

// Every path that was looked at, or looked for, to find one state's rules. A change elsewhere cannot alter them.
struct CorpusPaths {
  std::set<std::string> paths;    // settings, imports and the steps of symlinks, whether they exist or not
  std::set<std::string> folders;  // that symlinks lead to
  config::PathPattern included;
  stale::Watch named;  // what the rules name, which a change elsewhere can make them wrong about

  bool cover(const std::string& path) const;
  bool cover_any(const std::vector<std::string>& changed) const;
};

// Finds rule files as an analysis does, but extracts nothing and needs no store.
class CorpusPathFinder : private SubtreeMemo {
 public:
  CorpusPaths paths_of(FileSet& files);

 private:
  std::optional<std::vector<FileEntry>> get(const std::string& tree, const std::string& path) override;
  void put(const std::string& tree, const std::string& path, const std::vector<FileEntry>& entries) override;

  std::map<std::pair<std::string, std::string>, std::vector<FileEntry>> subtrees_;
  std::map<std::pair<std::string, std::string>, formats::Header> headers_;  // by blob and format
};

}  // namespace rcg::engine
