#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "mentions/cues.hpp"
#include "mentions/markup.hpp"
#include "rcg/model/mention.hpp"

namespace rcg::mentions {

// What the headings and lead-ins of a passage say of it.
struct Surroundings {
  Mention::Stance stance = Mention::Stance::asserted;
  bool tells_of_making = false;
  bool lists_requirements = false;
  std::vector<std::string> folders;

  // `prose` has its code blanked.
  void add(std::string_view prose);
};

// One sentence, table row or line of code, and where its mentions go.
struct Site {
  std::string_view text;
  std::string_view prose;  // as long as `text`, with its code blanked
  int line = 0;
  int group = 0;
  const Surroundings& around;
  std::vector<Mention>& found;
  Cues cues{prose};

  // `written` points into `text`. The words around it set the stance.
  Mention& add(Mention::Kind kind, Mention::Form form, std::string_view name, std::string_view written) const;
  std::string_view prose_before(std::string_view written) const;
  std::string_view prose_after(std::string_view written) const;
};

// Lowers its stance, and never raises it.
inline void doubt(Mention& mention, Mention::Stance stance = Mention::Stance::illustrative) {
  mention.stance = std::max(mention.stance, stance);
}

// "path/to/file.ts", "src/components/MyComponent.tsx", "docs/YYYY-MM-DD.md"
bool is_stand_in(std::string_view path);
// "/home/ann/notes", "/etc/hosts"
bool is_on_the_machine(std::string_view path);

// The readers. What they are given points into the site's text.

// Null unless `word` may be a path within the project.
Mention* read_path(const Site& site, std::string_view word, Mention::Form form);
// `folder` is where the shell stands, which a `cd` changes.
void read_commands(const Site& site, std::string_view line, std::string& folder);
void read_symbol(const Site& site, std::string_view span);
void read_source_line(const Site& site, std::string_view code);
void read_tools(const Site& site);
void read_versions(const Site& site);
void read_setting(const Site& site);
void read_default_branch(const Site& site);

// For each line of a block that draws a tree of folders, the entry and its path from the top. Empty for another block.
struct DiagramEntry {
  std::size_t row = 0;
  std::string_view written;
  std::string path;
};
std::vector<DiagramEntry> entries_of_diagram(const std::vector<std::string_view>& lines);

}  // namespace rcg::mentions
