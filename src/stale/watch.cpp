#include "rcg/stale/watch.hpp"

#include <algorithm>

#include "rcg/facts/fact.hpp"
#include "rcg/mentions/mentions.hpp"
#include "rcg/support/paths.hpp"
#include "rcg/support/wildcard.hpp"

namespace rcg::stale {
namespace {

bool gives_a_tool_away(std::string_view path) {
  return std::ranges::any_of(mentions::known_tools(),
                             [&](const mentions::Tool& tool) { return fits_any(tool.files, name_of_file(path)); });
}

}  // namespace

void Watch::add(const std::vector<Mention>& mentions) {
  for (const Mention& mention : mentions) {
    if (mention.stance == Mention::Stance::dismissed) continue;
    const std::string_view name = mention.name;
    minds_manifests |= mention.kind != Mention::Kind::symbol && mention.kind != Mention::Kind::path;
    if (mention.kind == Mention::Kind::symbol) symbols.emplace(name);
    if (mention.kind == Mention::Kind::path)
      path_ends.emplace(name_of_file(name.substr(0, name.find_last_not_of('/') + 1)));
  }
}

bool Watch::is_touched_by(const std::vector<ChangedFile>& changes, const ReadBlobs& read) const {
  std::vector<std::string> old_code;
  std::vector<std::string> new_code;
  for (const ChangedFile& file : changes) {
    const auto is_named = [&](std::string_view part) { return path_ends.contains(part); };
    const bool comes_or_goes = file.new_blob.empty() || file.old_blob.empty();
    if (minds_manifests && (facts::is_manifest(file.path) || (comes_or_goes && gives_a_tool_away(file.path))))
      return true;
    if (file.new_blob.empty() && std::ranges::any_of(split(file.path, '/'), is_named)) return true;
    if (symbols.empty() || file.old_blob.empty() || !mentions::is_source_code(file.path)) continue;
    old_code.push_back(file.old_blob);
    if (!file.new_blob.empty()) new_code.push_back(file.new_blob);
  }
  if (old_code.empty()) return false;
  const std::optional<std::string> before = read ? read(old_code) : std::nullopt;
  if (!before) return true;
  const facts::NameScanner scanner(symbols);
  const facts::Names named = scanner.named_in(*before);
  if (named.empty()) return false;
  return new_code.empty() || !std::ranges::includes(scanner.named_in(read(new_code).value_or("")), named);
}

}  // namespace rcg::stale
