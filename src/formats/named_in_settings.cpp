#include "formats/named_in_settings.hpp"

#include <fmt/format.h>

#include <set>

#include "rcg/formats/file_types.hpp"
#include "rcg/glob/glob.hpp"

namespace rcg::formats {
namespace {

std::vector<std::string> paths_matching(FileLookup& source, const std::string& pattern) {
  const auto star = pattern.find_first_of("*?[\\");
  if (star == std::string::npos) return {pattern};
  const std::string folder = folder_of(pattern.substr(0, star));
  // The hook watches a folder that was looked up before it was searched.
  source.find(folder);
  std::vector<std::string> paths;
  for (FileEntry& entry : source.below(folder, [&](std::string_view path) { return glob::matches(pattern, path); }))
    paths.push_back(std::move(entry.path));
  return paths;
}

}  // namespace

void add_named_in_settings(Gathering& corpus, Loader& loader, std::vector<Found>& all) {
  std::set<std::string> known;
  for (const Found& found : all) known.insert(found.path);
  // False if there is no such file.
  const auto add = [&](const std::string& path, const Format& format) {
    if (known.contains(path) || is_left_out(corpus.config, path)) return true;
    auto destination = follow(corpus.source, path);
    if (destination.kind != Destination::Kind::file) return false;
    known.insert(path);
    all.push_back({path, {&format}, std::move(destination)});
    return true;
  };
  for (const Profile& profile : all_profiles()) {
    const AgentSettings& settings = loader.settings_of(profile);
    const bool counts = contains(loader.profiles(), &profile);
    if (settings.problem && counts) corpus.diagnostics.push_back(*settings.problem);
    // Discovery goes by path alone, so a file of such a name is found only at the root.
    for (const std::string& name : settings.more_names) {
      if (!has_text(name, "/")) add(name, format_by_extension(name));
    }
    for (const NamedFiles& named : settings.more_files) {
      bool is_found = false;
      for (const std::string& pattern : named.globs) {
        for (const std::string& path : paths_matching(corpus.source, pattern)) {
          // Source code may be named too, as context.
          const bool is_rules = !named.format.empty() || is_prose_file(path) || extension_of(path).empty();
          is_found |=
              !is_rules || add(path, named.format.empty() ? format_by_extension(path) : *find_format(named.format));
        }
      }
      if (is_found || !counts) continue;
      corpus.diagnostics.push_back({{std::string(settings.file), named.line, named.line},
                                    "broken_import",
                                    Level::warning,
                                    fmt::format("{} loads nothing for `{}`: it is missing or ignored by git",
                                                profile.agent.title, named.written)});
    }
  }
}

}  // namespace rcg::formats
