#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "rcg/formats/agents.hpp"
#include "rcg/formats/document.hpp"

// How an agent finds its rules. The lists of names in here are separated by spaces.
namespace rcg::formats {

enum class Reach { any_folder, root };

// Files that an agent reads. The first row that fits a file counts.
struct Reads {
  std::string_view where;  // entries of a format's `files` or `folders`
  Reach reach = Reach::any_folder;
  std::string_view unless_beside;   // not if one of these governs the same folder
  std::string_view unless_at_root;  // nor if one of these governs the root
  std::string_view chain;           // among the files of one chain, the deeper wins
  bool imports = false;             // the agent follows the imports in them
  bool any_extension = false;       // in a folder, also YAML and JSON
  bool in_prompt = true;            // false for what the agent enforces but does not show the model
  std::string_view proviso;         // only some of its products do
  std::string_view doubt;           // the vendor has not confirmed it, so it blocks nothing
  std::string_view doubt_beside;    // if given, the doubt arises only where one of these governs the same folder
  // Another agent's file, read by one of this vendor's products. It counts only where this agent is in use.
  bool borrowed = false;
};

struct ImportDialect {
  enum class Base { importer, governed_folder, either };

  Import::Spelling spelling = Import::Spelling::at_path;
  Base base = Base::importer;
  std::size_t hops = 5;
  bool must_stand_alone = false;  // punctuation next to it becomes part of the path
  std::string_view proviso;
};

// Each text is a doubt, as in `Reads`, about globs that are written so.
struct GlobDialect {
  bool bare_names_at_top = false;  // "*.ts" does not match in subfolders
  std::string_view any;
  std::string_view braces;
  std::string_view yaml_list;
  std::string_view comma_list;
};

// What the agent makes of a file in its rule folder that lacks the `trigger` key.
enum class WithoutTrigger { unconfirmed, dropped };

struct SizeCap {
  enum class Unit { bytes, characters };

  std::size_t limit = 0;  // 0: none
  Unit unit = Unit::bytes;
  bool whole_chain = false;  // the files from the root down share it
  std::string_view where;    // the files that it holds for
  std::string_view advice;
};

struct Profile {
  Agent agent;
  std::string_view aliases;
  std::string_view signs;  // files that show that a project uses this agent
  bool is_product = true;  // a standard is not listed among the agents that load a file
  std::vector<Reads> reads;
  Reads named_in_settings;  // the files that the project's settings for this agent add
  ImportDialect imports;
  GlobDialect globs;
  WithoutTrigger without_trigger = WithoutTrigger::unconfirmed;
  std::string_view flat_folders;  // rule folders whose subfolders it ignores, unless `folder_index` is beside them
  std::string_view folder_index;
  std::string_view flat_skills;  // skill folders in which it looks no deeper than `NAME/SKILL.md`
  SizeCap cap;
  bool drops_comments = false;  // an HTML comment on lines of its own does not reach the model
};

// Whether `name` is in one of the lists above.
bool lists(std::string_view names, std::string_view name);

// Sorted by name.
const std::vector<Profile>& all_profiles();
// Whether `name` is one of the ways to write the agent's.
bool is_called(const Profile& profile, std::string_view name);
const Profile& profile_of(std::string_view name);

}  // namespace rcg::formats
