#include "formats/import_target.hpp"

#include <fmt/format.h>

#include "formats/format.hpp"
#include "rcg/formats/file_types.hpp"
#include "rcg/support/paths.hpp"

namespace rcg::formats {
namespace {

std::string path_of(const Import& import) { return import.target.substr(0, import.target.find('#')); }

}  // namespace

bool may_name_a_document(const Import& import) {
  const auto target = path_of(import);
  if (target.empty() || has_text(target, "://") || target.find_first_of("*<{$") != std::string::npos) return false;
  return is_prose_file(target) || locate(target) || ascii_lower(name_of_file(target)) == "readme";
}

std::optional<Destination> find_import_target(FileLookup& source, const Import& import, const std::string& importer,
                                              const std::vector<std::string>& folders,
                                              std::vector<Diagnostic>& diagnostics) {
  const auto target = path_of(import);
  const Place place{importer, import.line, import.line};
  bool outside = target.starts_with('~');
  if (!outside) {
    // A leading '/' is tried as the root, as editors write it.
    const auto tried = target.starts_with('/') ? std::vector<std::string>{""} : folders;
    for (const auto& folder : tried) {
      auto destination = follow(source, in_folder(folder, target));
      if (destination.kind == Destination::Kind::file) return destination;
      if (destination.kind == Destination::Kind::submodule) {
        diagnostics.push_back(
            {place, "submodule_skipped", Level::warning, "this import " + describe_dead_end(destination)});
        return std::nullopt;
      }
      if (&folder == &tried.front()) outside = destination.kind == Destination::Kind::outside;
    }
  }
  if (outside || target.starts_with('/')) {
    diagnostics.push_back({place, "outside_import", Level::note,
                           fmt::format("`{}` is outside the folder being checked, so rcg does not read it", target)});
  } else if (is_prose_file(target)) {
    diagnostics.push_back({place, "broken_import", Level::warning,
                           fmt::format("the imported file `{}` is missing or ignored by git", target)});
  }
  return std::nullopt;
}

}  // namespace rcg::formats
