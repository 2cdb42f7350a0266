// People leave folders out of a path.

#include <algorithm>

#include "rcg/mentions/mentions.hpp"
#include "rcg/support/paths.hpp"
#include "stale/named_path.hpp"

namespace rcg::stale {
namespace {

// What `real` has between the `head` and the `tail` of a name; with no head, all that precedes the tail.
std::optional<std::string> folders_between(const std::string& head, const std::string& tail, const std::string& real) {
  if (!facts::ends_in_path(real, tail)) return std::nullopt;
  const std::string above = '/' + real.substr(0, real.size() - tail.size());
  const std::size_t at = above.find(head.empty() ? "/" : '/' + head + '/');
  if (at == std::string::npos) return std::nullopt;
  return without_slash(above.substr(at + (head.empty() ? 1 : head.size() + 2)));
}

// "app/ui/Main.kt" leaves out the source root and the package. "repositories/queries/" stands for the folder of that
// name in each of them.
bool is_short_within(facts::Tree& tree, const NamedPath& path, std::size_t slash) {
  const std::string tail = path.name.substr(slash + 1);
  std::size_t places = 0;
  for (const std::string& real : tree.paths_ending(tail)) {
    const std::optional<std::string> left_out = folders_between(path.name.substr(0, slash), tail, real);
    if (left_out && is_below(*left_out + '/', "src/main")) return true;
    places += left_out ? 1 : 0;
  }
  return places > 1 && !mentions::has_known_extension(path.name);
}

}  // namespace

bool is_short_for_a_real_path(facts::Tree& tree, const NamedPath& path) {
  if (!tree.paths_ending(path.name).empty()) return true;
  for (std::size_t slash = path.name.find('/'); slash != std::string::npos; slash = path.name.find('/', slash + 1)) {
    if (is_short_within(tree, path, slash)) return true;
  }
  return false;
}

bool is_plainly_short_for(const NamedPath& path, const std::string& real) {
  const std::optional<std::string> left_out = folders_between("", path.name, real);
  const auto names_it = [&](const Mention& other) {
    return other.kind == Mention::Kind::path && facts::ends_in_path(*left_out, without_slash(other.name));
  };
  return left_out && (name_of_file(*left_out) == "src" || std::ranges::any_of(path.source.file.mentions, names_it));
}

}  // namespace rcg::stale
