#include "rcg/report/garbage.hpp"

#include <fmt/format.h>

#include "report/json_parts.hpp"

namespace rcg::report {

std::string render_collection(const Collection& collection, bool as_json) {
  Json json{{"removed", Json::object()}, {"kept", Json::object()}};
  constexpr std::string_view kRow = "{:<16}{:>9}{:>9}\n";
  std::string text = fmt::format(kRow, "", "removed", "kept");
  const auto add = [&](const char* key, const char* title, const Collection::Tally& tally) {
    json["removed"][key] = tally.removed;
    json["kept"][key] = tally.kept;
    text += fmt::format(kRow, title, tally.removed, tally.kept);
  };
  add("commits", "commits", collection.commits);
  add("snapshots", "snapshots", collection.snapshots);
  add("extractions", "parsed files", collection.extractions);
  add("subtrees", "git trees", collection.subtrees);
  add("log_steps", "log steps", collection.log_steps);
  add("replies", "model replies", {.kept = collection.replies_kept});
  json["bytes_before"] = collection.bytes_before;
  json["bytes_after"] = collection.bytes_after;
  if (as_json) return json_document(json);
  return text + fmt::format("\nThe store took {} KiB and now takes {} KiB.\n", collection.bytes_before / 1024,
                            collection.bytes_after / 1024);
}

}  // namespace rcg::report
