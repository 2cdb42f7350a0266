#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "rcg/repo/change_log.hpp"
#include "repo/objects.hpp"

namespace rcg {

// What spares starting git. An empty result means "ask git": libgit2 cannot tell, or would be slower.
class Shortcuts {
 public:
  virtual ~Shortcuts() = default;

  virtual std::optional<bool> is_partial_clone() = 0;
  // Without one, the next three cannot tell.
  virtual bool has_quick_index() = 0;
  // From a tree to the index, as `git diff-index --cached` lists them.
  virtual std::optional<std::vector<ChangedFile>> staged_changes(const std::string& tree) = 0;
  // The tracked files whose size, times or inode do not show them to be as the index has them.
  virtual std::optional<std::vector<std::string>> touched_files() = 0;
  // Whether the work tree surely has no untracked file, ignored or not, as in a fresh clone.
  virtual bool has_only_tracked_files() = 0;
  // For another thread. It never fetches. Any thread may call this.
  virtual std::unique_ptr<Objects> open_objects() const = 0;
};

}  // namespace rcg
