#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "rcg/facts/symbols.hpp"
#include "rcg/model/mention.hpp"
#include "rcg/repo/change_log.hpp"

namespace rcg::stale {

// What a change to other files than the rules must touch to make a statement false. It errs towards yes.
struct Watch {
  bool minds_manifests = false;
  facts::Names path_ends;  // the last part of each path that is named
  facts::Names symbols;

  void add(const std::vector<Mention>& mentions);

  // Gives the texts of these blobs as one, or nothing if it cannot.
  using ReadBlobs = std::function<std::optional<std::string>(const std::vector<std::string>&)>;
  // Without `read`, any edit to code may take a symbol away.
  bool is_touched_by(const std::vector<ChangedFile>& changes, const ReadBlobs& read = {}) const;
};

}  // namespace rcg::stale
