#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/trigger.hpp"
#include "rcg/formats/document.hpp"

namespace rcg::formats {

using Names = std::vector<std::string_view>;

// Gives the passages of decoded text. Throws config::InputError if the file cannot be read at all.
using Reader = Document (*)(std::string_view text);
Document read_markdown(std::string_view text);
Document read_rule_list(std::string_view text);

// One kind of rule file. Names match in any letter case and at any depth, and may hold one `*` in each segment.
struct Format {
  std::string_view name;
  Names files;              // how its paths end, the longest first; a leading '/' allows only the root
  Names folders;            // its files are at any depth below these; each ends in '/'
  Names extensions;         // of the files in `folders` that the agent loads; or "/name", a whole name
  Names unread_extensions;  // of files there that are meant as rules, but that the agent ignores
  Names skipped;            // subfolders of `folders` that hold something else
  std::string_view seat;    // the chain of `files`, in which a deeper one outranks a shallower
  Trigger (*trigger)(FrontMatter& front_matter) = nullptr;  // of the files in `folders`; none: always
  Reader read = read_markdown;
  bool constitution = false;  // no rule outranks its principles
  bool task = false;          // each file is loaded for a task of its own, and its imports are not followed
  bool binds_all = false;     // it holds whichever agent is at work, though none loads it
  bool policy = false;        // a file of it may be about anything, and counts only if it seems to be about agents
  bool holds_lists = true;    // YAML and JSON in its `folders` are meant as rule lists
};

// In the order in which they claim a path.
const std::vector<Format>& all_formats();
const Format* find_format(std::string_view name);

// The formats that no path implies, or that several do.
Format included_format();
Format rule_list_format();

// What a path says about a rule file.
struct Location {
  const Format* format = nullptr;
  std::string_view where;  // the entry of `files` or `folders` that matched
  std::string folder;      // what the file governs: "" at the root, else "a/b"
  std::string mode;        // what a final `*` of `where` stood for
  bool unread = false;

  bool is_named_file() const { return !where.empty() && !where.ends_with('/'); }
};

std::optional<Location> locate(std::string_view path);
// Whether a symlink at `path` would bring in rule files, if it led to a folder.
bool may_hold_rules(std::string_view path);

}  // namespace rcg::formats
