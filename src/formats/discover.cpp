#include "formats/discover.hpp"

#include <fmt/format.h>

#include <map>

#include "formats/stand_ins.hpp"
#include "rcg/formats/file_types.hpp"
#include "rcg/support/paths.hpp"

namespace rcg::formats {
namespace {

// Their rule files belong to another project, or to a test.
constexpr std::string_view foreign_folders[] = {
    "node_modules",  "bower_components", "vendor",   "vendored",  "third_party", "third-party",  "thirdparty",
    "3rdparty",      "site-packages",    ".venv",    "venv",      "pods",        "fixtures",     "__fixtures__",
    "test-fixtures", "test_fixtures",    "testdata", "test-data", "test_data",   "__snapshots__"};
// Links to folders that hold links to folders can multiply paths without end.
constexpr std::size_t most_links_to_a_folder = 4;
constexpr int most_linked_folders = 1000;

bool is_in_foreign_folder(std::string_view folder) {
  return std::ranges::any_of(split(folder, '/'),
                             [](std::string_view name) { return contains(foreign_folders, ascii_lower(name)); });
}

// The folder that holds everything `pattern` can match.
std::string fixed_folder(const std::string& pattern) {
  return folder_of(pattern.substr(0, pattern.find_first_of("*?[\\")));
}

class Discovery {
 public:
  Discovery(FileLookup& source, const config::Config& config, std::vector<Diagnostic>& diagnostics)
      : source_(source), config_(config), diagnostics_(diagnostics) {}

  std::vector<Found> run(const std::vector<FileEntry>& candidates) && {
    for (const auto& entry : candidates) consider(entry.path, entry, {});
    for (const auto& pattern : config_.include) include(pattern, "include");
    for (const auto& pattern : config_.constitution) include(pattern, "constitution");
    std::vector<Found> all;
    for (auto& [path, found] : found_) {
      found.standing = standing_of(path, found.location.folder);
      if (config::matches(config_.exclude, found.destination.entry.path)) found.standing = Found::Standing::excluded;
      all.push_back(std::move(found));
    }
    return all;
  }

 private:
  Destination destination_of(const FileEntry& entry, const std::vector<FileEntry>& links) {
    auto destination =
        entry.kind == EntryKind::file ? Destination{Destination::Kind::file, entry, {}} : follow(source_, entry.path);
    destination.links.insert(destination.links.begin(), links.begin(), links.end());
    return destination;
  }

  // `entry` is seen at `path`, through the symlinks to folders in `links`.
  void consider(const std::string& path, const FileEntry& entry, const std::vector<FileEntry>& links) {
    const auto location = locate(path);
    const bool may_be_folder = entry.kind == EntryKind::symlink && may_hold_rules(path);
    if (!location && !may_be_folder) return report_if_flattened(path, entry);
    auto destination = destination_of(entry, links);
    if (may_be_folder && destination.kind != Destination::Kind::file && look_into(path, destination)) return;
    if (location) {
      found_[path] = {path, *location, std::move(destination)};
    } else if (destination.kind != Destination::Kind::file &&
               standing_of(path, folder_of(path)) <= Found::Standing::included) {
      diagnostics_.push_back(dead_end_of_link(entry.path, destination, Level::warning));
    }
  }

  void report_if_flattened(const std::string& path, const FileEntry& entry) {
    if (!may_hold_rules(path) || standing_of(path, folder_of(path)) > Found::Standing::included) return;
    if (auto flattened = flattened_symlink(source_.read(entry)))
      diagnostics_.emplace_back(std::move(*flattened)).place.file = entry.path;
  }

  // False if there is no folder to look into.
  bool look_into(const std::string& path, Destination& destination) {
    const auto& folder = destination.entry.path;
    if (destination.kind != Destination::Kind::no_file) return false;
    if (folder.empty() || path.starts_with(folder + "/") || destination.links.size() > most_links_to_a_folder ||
        ++linked_folders_ > most_linked_folders) {
      destination.kind = Destination::Kind::loop;
      return false;
    }
    auto entries = source_.below(folder, [](std::string_view) { return true; });
    std::ranges::sort(entries, {}, &FileEntry::path);
    for (const auto& entry : entries) consider(path + entry.path.substr(folder.size()), entry, destination.links);
    return !entries.empty();
  }

  void include(const config::PathPattern& pattern, std::string_view key) {
    std::vector<FileEntry> entries;
    // Of a folder only the documents are taken; a file that is named in full is taken whatever its extension.
    const auto wanted = [&](std::string_view path) {
      const bool is_document = is_prose_file(path) || is_data_file(path) || is_candidate(path) ||
                               (pattern.written.ends_with(extension_of(path)) && !extension_of(path).empty());
      return is_document && !path.starts_with(".rcg/config.") && !path.starts_with(".rcg/accepted.") &&
             !path.starts_with(".rcg/decisions/") && !contains(config::glossary_paths, path) &&
             config::matches(pattern, path);
    };
    std::vector<std::string> searched;
    for (const auto& glob : pattern.globs) {
      if (glob.find_first_of("*?[\\") == std::string::npos) {
        if (auto entry = source_.find(glob)) entries.push_back(*entry);
      } else if (const auto folder = fixed_folder(glob); !contains(searched, folder)) {
        searched.push_back(folder);
        for (auto& entry : source_.below(folder, wanted)) entries.push_back(std::move(entry));
      }
    }
    if (entries.empty()) {
      diagnostics_.push_back({{config_.file},
                              "unmatched_glob",
                              Level::warning,
                              fmt::format("`{}` under `{}` matches no file", pattern.written, key)});
    }
    for (const auto& entry : entries) {
      auto destination = destination_of(entry, {});
      if (destination.kind != Destination::Kind::file && may_hold_rules(entry.path)) continue;
      found_.try_emplace(entry.path, Found{entry.path, {&format_by_extension(entry.path)}, std::move(destination)});
    }
  }

  Found::Standing standing_of(const std::string& path, const std::string& folder) const {
    if (config::matches(config_.exclude, path)) return Found::Standing::excluded;
    if (config::matches(config_.include, path) || config::matches(config_.constitution, path))
      return Found::Standing::included;
    const bool is_foreign = config_.default_excludes && is_in_foreign_folder(folder);
    return is_foreign ? Found::Standing::excluded_by_default : Found::Standing::wanted;
  }

  FileLookup& source_;
  const config::Config& config_;
  std::vector<Diagnostic>& diagnostics_;
  std::map<std::string, Found> found_;
  int linked_folders_ = 0;
};

}  // namespace

std::vector<Found> discover(FileLookup& source, const std::vector<FileEntry>& candidates, const config::Config& config,
                            std::vector<Diagnostic>& diagnostics) {
  return Discovery(source, config, diagnostics).run(candidates);
}

bool is_left_out(const config::Config& config, const std::string& path) {
  return config::matches(config.exclude, path) ||
         (config.default_excludes && is_in_foreign_folder(folder_of(path)) && !config::matches(config.include, path));
}

const Format& format_of(std::string_view path, const Format& reached_as) {
  const auto own = locate(path);
  const Format& format = own ? *own->format : reached_as;
  return is_data_file(path) && format.read == read_markdown ? format_by_extension(path) : format;
}

const Format& format_by_extension(std::string_view path) {
  if (ascii_lower(name_of_file(path)) == "skill.md") return *find_format("skill");
  return *find_format(is_data_file(path) ? "rule-list" : "markdown");
}

}  // namespace rcg::formats
