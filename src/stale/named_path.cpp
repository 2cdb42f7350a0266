#include "stale/named_path.hpp"

#include <algorithm>

#include "rcg/mentions/mentions.hpp"
#include "rcg/support/paths.hpp"

namespace rcg::stale {

std::vector<std::string> NamedPath::readings_of(std::string_view path) const {
  std::vector<std::string> readings;
  for (const std::string& base : bases) {
    if (const auto full = resolved(base, path); full && !contains(readings, *full)) readings.push_back(*full);
  }
  return readings;
}

std::vector<std::string> bases_of(const Source& source, const Mention& mention) {
  std::vector<std::string> own;
  for (std::string folder = source.path; !folder.empty();) own.push_back(folder = folder_of(folder));
  if (mention.form == Mention::Form::link && mention.name.starts_with("../")) return {own.front()};
  std::vector<std::string> bases = own;
  for (const std::string& named : mention.folders) {
    for (const std::string& base : own) {
      if (const auto folder = resolved(base, named); folder && !contains(bases, *folder)) bases.push_back(*folder);
    }
  }
  return bases;
}

bool is_module(facts::Tree& tree, const std::string& name) {
  const bool is_compiled = name.ends_with(".js");
  if (!is_compiled && mentions::has_known_extension(name)) return false;
  const std::string stem = is_compiled ? name.substr(0, name.size() - 3) : name;
  if (is_compiled) return has_text(stem, "./") && !tree.paths_ending(std::string(name_of_file(stem)) + ".ts").empty();
  return std::ranges::any_of(tree.files_named(std::string(name_of_file(name)) + ".*"), [&](const std::string& file) {
    return !has_text(name, "/") || facts::ends_in_path(folder_of(file), folder_of(name));
  });
}

std::optional<std::string> true_place_of(facts::Tree& tree, const NamedPath& path) {
  const std::vector<std::string> namesakes = tree.paths_ending(name_of_file(path.name));
  if (path.is_bare() || namesakes.size() != 1 || !is_below(namesakes.front(), path.source.home)) return std::nullopt;
  const std::string& found = namesakes.front();
  // It may start with the name of this project, or of another.
  if (!path.climbs() && facts::ends_in_path(path.name, found)) return std::nullopt;
  const std::string folder = folder_of(path.name);
  const std::vector<std::string_view> parts = split(found, '/');
  const bool is_related =
      std::ranges::any_of(split(folder, '/'), [&](std::string_view part) { return contains(parts, part); });
  // Outside a link, code that climbs is an import, which starts from some other file.
  const bool is_it = !mentions::has_known_extension(path.name)
                         ? path.name.starts_with('.') && has_text(name_of_file(path.name), "-")
                     : path.climbs() ? path.mention.form == Mention::Form::link || !mentions::is_source_code(path.name)
                                     : is_related;
  return is_it ? std::optional(found) : std::nullopt;
}

}  // namespace rcg::stale
