#include <fmt/format.h>

#include "commands/arguments/finding_id.hpp"
#include "commands/review/occasion.hpp"
#include "commands/review/record_files.hpp"
#include "rcg/commands/review.hpp"
#include "rcg/support/escape.hpp"

namespace rcg::commands {

results::ReviewResult rule_compatible(engine::Workspace& workspace, const std::vector<std::string>& ids,
                                      const std::string& reason, const std::optional<std::string>& reader) {
  require_place_for_records(workspace);
  const std::string why = one_line(reason);
  if (why.empty()) throw Error("say why the two statements do not clash, with --reason");
  const auto has_all = [&](const ReadingRoom& room) {
    return std::ranges::all_of(ids, [&](const std::string& id) { return find_by_id(room.subject(), typed_id(id)); });
  };
  std::unique_ptr<ReadingRoom> room = Occasion().open(workspace);
  // The hook names findings of the index, which the files on disk may not have.
  if (!has_all(*room) && workspace.has_work_tree()) {
    std::unique_ptr<ReadingRoom> staged = Occasion{.head = "index"}.open(workspace);
    if (has_all(*staged)) room = std::move(staged);
  }
  const std::string signature = signature_of(reader, "a person");
  for (const std::string& id : ids) {
    const Finding* finding = find_by_id(room->subject(), typed_id(id));
    if (finding == nullptr)
      throw Error(fmt::format("no finding in the work tree has the id '{}'; `rcg check --all` lists them", id));
    room->take({review::compatible_verdict(room->keyed(), *finding, why)}, signature);
  }
  results::ReviewResult result = room->summary();
  result.reader = signature;
  result.written = write_review_records(workspace, room->records());
  return result;
}

}  // namespace rcg::commands
