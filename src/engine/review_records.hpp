#pragma once

#include <map>
#include <string>
#include <utility>

#include "rcg/config/reviews.hpp"
#include "rcg/engine/input.hpp"

namespace rcg::engine {

// Reads the records of reviews. The commits of a history share most of theirs, so each is parsed once.
class ReviewRecords {
 public:
  // Throws SettingsError for a mistake in one.
  config::Reviews of(const Input& input);

 private:
  void add(FileSet& files, const FileEntry& entry, const std::string& path, config::Reviews& reviews);

  std::map<std::pair<std::string, std::string>, config::Reviews> parsed_;  // by path and blob
};

}  // namespace rcg::engine
