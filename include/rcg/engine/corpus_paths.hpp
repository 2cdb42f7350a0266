#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "rcg/config/config.hpp"
#include "rcg/engine/subtree_map.hpp"
#include "rcg/formats/document.hpp"
#include "rcg/formats/file_lookup.hpp"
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

using ReadHeader = std::function<formats::Header(std::string_view format, const FileEntry&, formats::FileLookup&)>;

// Finds rule files as an analysis does, but extracts nothing.
CorpusPaths corpus_paths_of(FileSet& files, SubtreeMemo& memo, const ReadHeader& header_of);

// The same with a memory of its own, where there is no engine.
class CorpusPathFinder {
 public:
  CorpusPaths paths_of(FileSet& files);

 private:
  SubtreeMap subtrees_;
  std::map<std::pair<std::string, std::string>, formats::Header> headers_;  // by blob and format
};

}  // namespace rcg::engine
