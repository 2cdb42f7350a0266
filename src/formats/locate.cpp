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
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](char x, char y) { return lower_case(x) == lower_case(y); });
}

// One segment of a format's `files` or `folders`.
class NamePattern {
 public:
  explicit NamePattern(std::string_view pattern) : pattern_(pattern), star_(pattern.find('*')) {}

  bool matches(std::string_view name) const {
    if (star_ == std::string_view::npos) return name.size() == pattern_.size() && same_letters(pattern_, name);
    const auto tail = pattern_.substr(star_ + 1);
    return name.size() >= pattern_.size() && same_letters(tail, name.substr(name.size() - tail.size())) &&
           same_letters(pattern_.substr(0, star_), name.substr(0, star_));
  }

 private:
  std::string_view pattern_;
  std::size_t star_;
};

struct RulePlace {
  const Format* format;
  std::string_view where;
  NamePattern last_name;
};

// Where the formats' files are, in the order in which they claim a path. Every path of a repository is held against
// these, so the rest spares most of them that.
struct RulePlaces {
  std::vector<RulePlace> files;
  std::vector<RulePlace> folders;
  Names extensions;     // of `files`
  Names dotted_tops;    // the first names of both that start with a dot
  Names undotted_tops;  // the other first names of `folders`
};

// As written, with its dot.
std::string_view written_extension(std::string_view name) {
  const auto dot = name.rfind('.');
  return dot == std::string_view::npos || dot == 0 ? "" : name.substr(dot);
}

const RulePlaces& rule_places() {
  static const RulePlaces places = [] {
    RulePlaces all;
    const auto add = [](Names& names, std::string_view name) {
      if (!contains(names, name)) names.push_back(name);
    };
    for (const Format& format : all_formats()) {
      for (const auto where : format.files) {
        all.files.push_back({&format, where, NamePattern(name_of_file(where))});
        add(all.extensions, written_extension(name_of_file(where)));
        if (where.starts_with('.')) add(all.dotted_tops, where.substr(0, where.find('/')));
      }
      for (const auto where : format.folders) {
        all.folders.push_back({&format, where, NamePattern(name_of_file(where.substr(0, where.size() - 1)))});
        add(where.starts_with('.') ? all.dotted_tops : all.undotted_tops, where.substr(0, where.find('/')));
      }
    }
    return all;
  }();
  return places;
}

bool is_among(const Names& names, std::string_view name) {
  return std::ranges::any_of(
      names, [&](std::string_view each) { return each.size() == name.size() && same_letters(each, name); });
}

// If the last of `segments` match `where`, the number of segments before them.
std::optional<std::size_t> match_end(std::string_view where, Segments segments) {
  if (where.ends_with('/')) where.remove_suffix(1);
  auto count = segments.size();
  for (; !where.empty(); --count) {
    const auto name = name_of_file(where);
    if (count == 0 || !NamePattern(name).matches(segments[count - 1])) return std::nullopt;
    where.remove_suffix(name.size());
    if (where == "/" && count > 1) return std::nullopt;
    if (!where.empty()) where.remove_suffix(1);
  }
  return count;
}

// They are parts of one path.
std::string join_segments(Segments segments) {
  return segments.empty() ? "" : std::string(segments.front().data(), segments.back().data() + segments.back().size());
}

std::optional<Location> location_at_end(const RulePlace& place, Segments segments) {
  const std::string_view where = place.where;
  const auto depth = match_end(where, segments);
  if (!depth) return std::nullopt;
  Location location{place.format, where, join_segments(segments.first(*depth))};
  const auto name = name_of_file(where.substr(0, where.find_last_not_of('/') + 1));
  if (name.ends_with('*')) location.mode = ascii_lower(segments.back().substr(name.size() - 1));
  return location;
}

// Whether one of the path's names is the first of a rule folder's.
bool may_enter_rule_folder(std::string_view path) {
  const Names& undotted = rule_places().undotted_tops;
  for (std::size_t start = 0, end = 0; start < path.size(); start = end + 1) {
    end = std::min(path.find('/', start), path.size());
    if (path[start] == '.' || is_among(undotted, path.substr(start, end - start))) return true;
  }
  return false;
}

// The rule folder that `segments` are, or are within.
std::optional<Location> rule_folder_of(Segments segments) {
  for (auto size = segments.size(); size > 0; --size) {
    for (const RulePlace& place : rule_places().folders) {
      if (!place.last_name.matches(segments[size - 1])) continue;
      auto location = location_at_end(place, segments.first(size));
      const bool skipped =
          location && size < segments.size() && contains(place.format->skipped, ascii_lower(segments[size]));
      if (location && !skipped) return location;
    }
  }
  return std::nullopt;
}

std::optional<Location> locate_in_folder(std::string_view path) {
  if (!may_enter_rule_folder(path)) return std::nullopt;
  const auto segments = split(path, '/');
  auto location = rule_folder_of(Segments(segments).first(segments.size() - 1));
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

std::optional<Location> locate_by_name(std::string_view path) {
  const std::string_view name = name_of_file(path);
  if (!is_among(rule_places().extensions, written_extension(name))) return std::nullopt;
  for (const RulePlace& place : rule_places().files) {
    if (!place.last_name.matches(name)) continue;
    const auto segments = split(path, '/');
    auto location = location_at_end(place, segments);
    if (!location || is_page(place.where, segments)) continue;
    if (place.format->read == read_rule_list || place.format->policy) location->folder = folder_of_list(segments);
    return location;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Location> locate(std::string_view path) {
  if (auto location = locate_in_folder(path)) return location;
  return locate_by_name(path);
}

bool may_hold_rules(std::string_view path) {
  const auto name = name_of_file(path);
  if (!written_extension(name).empty() || !has_text(path, ".") || !may_enter_rule_folder(path)) return false;
  const auto is_it = [&](std::string_view top) { return NamePattern(top).matches(name); };
  return rule_folder_of(split(path, '/')) ||
         (name.starts_with('.') && std::ranges::any_of(rule_places().dotted_tops, is_it));
}

bool is_candidate(std::string_view path) {
  return path.starts_with(".rcg/") || contains(config::glossary_paths, path) || locate(path) || may_hold_rules(path) ||
         may_be_misplaced(path);
}

}  // namespace rcg::formats
