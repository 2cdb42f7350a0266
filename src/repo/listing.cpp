#include "repo/listing.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace rcg {

Diagnostic unreadable_path(const std::string& path, std::string_view reason) {
  return {{path}, "unreadable_path", Level::error, std::string(reason)};
}

Diagnostic unmerged_file(const std::string& path, std::string_view consequence) {
  return {{path}, "unmerged_file", Level::warning, fmt::format("has an unresolved merge conflict, {}", consequence)};
}

Listing finish_listing(Listing listing) {
  for (const FileEntry& entry : listing.entries) {
    if (entry.kind != EntryKind::submodule) continue;
    listing.diagnostics.push_back(
        {{entry.path}, "submodule_skipped", Level::note, "is another repository, so its files were not read"});
  }
  std::erase_if(listing.entries, [](const FileEntry& entry) { return entry.kind == EntryKind::submodule; });
  std::sort(listing.entries.begin(), listing.entries.end());
  std::sort(listing.diagnostics.begin(), listing.diagnostics.end());
  return listing;
}

}  // namespace rcg
