#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rcg/support/text.hpp"
#include "stale/inquiry.hpp"

// What the check of single paths and that of diagrams share.
namespace rcg::stale {

inline std::string without_slash(std::string_view path) {
  return std::string(path.substr(0, path.find_last_not_of('/') + 1));
}

// One mention of a path, and the folders that it may start from, the likeliest first.
struct NamedPath {
  const Source& source;
  const Mention& mention;
  std::string name;  // without a closing slash
  std::vector<std::string> bases;

  std::vector<std::string> readings_of(std::string_view path) const;
  bool climbs() const { return name.starts_with("../"); }
  bool is_bare() const { return !has_text(name, "/"); }
};

std::vector<std::string> bases_of(const Source& source, const Mention& mention);
// Code names a module without its extension, and TypeScript names one by what it compiles to.
bool is_module(facts::Tree& tree, const std::string& name);
// The one file of that name, if it is in another folder whose path has something in common with this one.
std::optional<std::string> true_place_of(facts::Tree& tree, const NamedPath& path);
// Whether it is some path of the tree with folders left out: any at its start, or such as go without saying.
bool is_short_for_a_real_path(facts::Tree& tree, const NamedPath& path);
// Whether it leaves out of `real` only a start that goes without saying, or that its file names.
bool is_plainly_short_for(const NamedPath& path, const std::string& real);

void report_absence(Inquiry& inquiry, const NamedPath& path, const char* code);
// `is_proved`: the tree alone shows that the line is wrong.
void report_loss(Inquiry& inquiry, const NamedPath& path, const Loss& loss, bool is_proved);

void check_diagram(Inquiry& inquiry, const Source& source, const std::vector<const Mention*>& entries);

}  // namespace rcg::stale
