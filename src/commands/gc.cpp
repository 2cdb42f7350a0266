#include "rcg/commands/gc.hpp"

#include "rcg/repo/reachability.hpp"
#include "rcg/store/store.hpp"
#include "rcg/support/error.hpp"

namespace rcg::commands {

Collection collect_garbage(engine::Workspace& workspace) {
  store::Store::ObjectIds gone = workspace.store().git_objects();
  if (const auto repository = Repository::open(workspace.root_on_disk())) {
    gone = unreachable_among(*repository, std::move(gone));
  }
  if (const auto collection = workspace.store().collect_garbage(gone)) return *collection;
  throw Error("cannot shrink the store, because it cannot be written");
}

}  // namespace rcg::commands
