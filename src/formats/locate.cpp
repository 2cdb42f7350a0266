#include <span>

#include "formats/format.hpp"
#include "formats/misplaced.hpp"
#include "rcg/formats/file_types.hpp"
#include "rcg/formats/resolve.hpp"
#include "rcg/support/paths.hpp"

namespace rcg::formats {
namespace {

using Segments = std::span<const std::string_view>;

// In these, "agents.md" or "claude.md" is a page about agents or about Claude.
constexpr std::string_view page_folders[] = {"agents",       "blog",      "book",          "commands",   "content",
                                             "doc",          "docs",      "documentation", "guide",      "guides",
                                             "integrations", "manual",    "pages",         "posts",      "_posts",
                                             "prompts",      "providers", "reference",     "references", "site",
                                             "skills",       "templates", "tutorials",     "website",    "wiki"};
// A rule list or a policy in one of these governs the folder above.
constexpr std::string_view holder_folders[] = {"rules", "config", "configs", "docs", "policies", "policy"};

bool same_letters(std::string_view a, std::string_view b) {
  const auto lower = [](char c) { return is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c; };
  return std::ranges::equal(a, b, {}, lower, lower);
}

bool name_matches(std::string_view pattern, std::string_view name) {
  const auto star = pattern.find('*');
  if (star == std::string_view::npos) return same_letters(pattern, name);
  const auto tail = pattern.substr(star + 1);
  return name.size() >= pattern.size() && same_letters(pattern.substr(0, star), name.substr(0, star)) &&
         same_letters(tail, name.substr(name.size() - tail.size()));
}

// If the last of `segments` match `where`, the number of segments before them.
std::optional<std::size_t> match_end(std::string_view where, Segments segments) {
  if (where.ends_with('/')) where.remove_suffix(1);
  auto count = segments.size();
  for (; !where.empty(); --count) {
    const auto name = name_of_file(where);
    if (count == 0 || !name_matches(name, segments[count - 1])) return std::nullopt;
    where.remove_suffix(name.size());
    if (where == "/" && count > 1) return std::nullopt;
    if (!where.empty()) where.remove_suffix(1);
  }
  return count;
}

std::string join_segments(Segments segments) { return join({segments.begin(), segments.end()}, "/"); }

std::optional<Location> location_at_end(const Format& format, std::string_view where, Segments segments) {
  const auto depth = match_end(where, segments);
  if (!depth) return std::nullopt;
  Location location{&format, where, join_segments(segments.first(*depth))};
  const auto name = name_of_file(where.substr(0, where.find_last_not_of('/') + 1));
  if (name.ends_with('*')) location.mode = ascii_lower(segments.back().substr(name.size() - 1));
  return location;
}

// Spares most paths the comparison with every folder.
bool starts_rule_folder(std::string_view name) {
  static const auto undotted = [] {
    Names tops;
    for (const auto& format : all_formats()) {
      for (const auto where : format.folders) {
        if (!where.starts_with('.')) tops.push_back(where.substr(0, where.find('/')));
      }
    }
    return tops;
  }();
  return name.starts_with('.') || std::ranges::any_of(undotted, [&](auto top) { return name_matches(top, name); });
}

// The rule folder that `segments` are, or are within.
std::optional<Location> rule_folder_of(Segments segments) {
  if (std::ranges::none_of(segments, starts_rule_folder)) return std::nullopt;
  for (auto size = segments.size(); size > 0; --size) {
    for (const auto& format : all_formats()) {
      for (const auto where : format.folders) {
        auto location = location_at_end(format, where, segments.first(size));
        const bool skipped =
            location && size < segments.size() && contains(format.skipped, ascii_lower(segments[size]));
        if (location && !skipped) return location;
      }
    }
  }
  return std::nullopt;
}

std::optional<Location> locate_in_folder(std::string_view path, Segments segments) {
  auto location = rule_folder_of(segments.first(segments.size() - 1));
  if (!location) return std::nullopt;
  const auto name = "/" + ascii_lower(segments.back());
  const auto ends_name = [&](std::string_view extension) { return name.ends_with(extension); };
  if (location->format->task) {
    // Whatever else lies there is the task's material, or tells people about it.
    const bool is_task = name != "/readme.md" && std::ranges::any_of(location->format->extensions, ends_name);
    if (!is_task || segments.back() == "AGENTS.md" || segments.back() == "CLAUDE.md") return std::nullopt;
  } else if (is_data_file(path)) {
    if (!location->format->holds_lists) return std::nullopt;
    location->format = find_format("rule-list");
  } else if (std::ranges::none_of(location->format->extensions, ends_name)) {
    location->unread = true;
    if (name == "/readme.md" || std::ranges::none_of(location->format->unread_extensions, ends_name))
      return std::nullopt;
  }
  return location;
}

bool is_page(std::string_view where, Segments segments) {
  if (has_text(where, "/") || !where.ends_with(".md") || segments.back() == where) return false;
  return std::ranges::any_of(segments.first(segments.size() - 1),
                             [](std::string_view name) { return contains(page_folders, ascii_lower(name)); });
}

std::string folder_of_list(Segments segments) {
  const auto holder = std::ranges::find_if(segments.first(segments.size() - 1), [](std::string_view name) {
    return name.starts_with('.') || contains(holder_folders, ascii_lower(name));
  });
  return join_segments({segments.begin(), holder});
}

std::optional<Location> locate_by_name(Segments segments) {
  for (const auto& format : all_formats()) {
    for (const auto where : format.files) {
      auto location = location_at_end(format, where, segments);
      if (!location || is_page(where, segments)) continue;
      if (format.read == read_rule_list || format.policy) location->folder = folder_of_list(segments);
      return location;
    }
  }
  return std::nullopt;
}

// Spares most files of a large repository the comparison with every name.
bool has_known_extension(std::string_view path) {
  static const auto extensions = [] {
    std::vector<std::string> all;
    for (const auto& format : all_formats()) {
      for (const auto where : format.files) {
        if (!contains(all, extension_of(where))) all.push_back(extension_of(where));
      }
    }
    return all;
  }();
  return contains(extensions, extension_of(path));
}

}  // namespace

std::optional<Location> locate(std::string_view path) {
  const auto segments = split(path, '/');
  if (auto location = locate_in_folder(path, segments)) return location;
  return has_known_extension(path) ? locate_by_name(segments) : std::nullopt;
}

bool may_hold_rules(std::string_view path) {
  if (!extension_of(path).empty() || !has_text(path, ".")) return false;
  const auto name = name_of_file(path);
  const auto is_top_of = [&](std::string_view where) { return name_matches(where.substr(0, where.find('/')), name); };
  return rule_folder_of(split(path, '/')) ||
         (name.starts_with('.') && std::ranges::any_of(all_formats(), [&](const Format& format) {
            return std::ranges::any_of(format.files, is_top_of) || std::ranges::any_of(format.folders, is_top_of);
          }));
}

bool is_candidate(std::string_view path) {
  return path.starts_with(".rcg/") || contains(config::glossary_paths, path) || locate(path) || may_hold_rules(path) ||
         may_be_misplaced(path);
}

}  // namespace rcg::formats
