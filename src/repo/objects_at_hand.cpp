#include "repo/objects_at_hand.hpp"

namespace rcg {

std::optional<std::string> ObjectsAtHand::read(const std::string& id, std::string_view type, std::size_t max_bytes) {
  const auto give_back = [this](Readers* used) {
    const std::lock_guard lock(mutex_);
    idle_.emplace_back(used);
  };
  std::unique_ptr<Readers, decltype(give_back)> readers(nullptr, give_back);
  if (const std::lock_guard lock(mutex_); !idle_.empty()) {
    readers.reset(idle_.back().release());
    idle_.pop_back();
  }
  if (!readers) readers.reset(new Readers{ObjectReader(git_)});
  if (const Shortcuts* const shortcuts = backend_->shortcuts()) {
    try {
      if (!readers->libgit2) readers->libgit2 = shortcuts->open_objects();
      return readers->libgit2->read(id, type, max_bytes);
    } catch (const Error&) {
      // Git has the last word.
    }
  }
  return readers->git.read(id, type, max_bytes);
}

}  // namespace rcg
