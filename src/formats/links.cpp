#include "formats/links.hpp"

#include <fmt/format.h>

#include "rcg/support/paths.hpp"

namespace rcg::formats {
namespace {

// As in Linux. Git stores a link of any length.
constexpr std::size_t most_links = 40;
constexpr std::size_t longest_target = 4096;

void push_segments(std::string_view path, std::vector<std::string>& pending) {
  const auto segments = split(path, '/');
  pending.insert(pending.end(), segments.rbegin(), segments.rend());
}

}  // namespace

Destination follow(FileLookup& source, std::string_view path) {
  Destination destination;
  const auto stop = [&](Destination::Kind kind) {
    destination.kind = kind;
    return std::move(destination);
  };
  std::string reached;
  std::vector<std::string> pending;  // the next segment is last
  push_segments(path, pending);
  while (!pending.empty()) {
    const auto name = std::move(pending.back());
    pending.pop_back();
    if (name.empty() || name == ".") continue;
    if (name == "..") {
      if (reached.empty()) return stop(Destination::Kind::outside);
      reached = folder_of(reached);
      continue;
    }
    reached = in_folder(reached, name);
    auto entry = source.find(reached);
    if (entry && entry->kind == EntryKind::symlink) {
      const auto target = source.read(*entry);
      destination.links.push_back(*entry);
      if (destination.links.size() > most_links) return stop(Destination::Kind::loop);
      if (target.starts_with('/') || target.size() > longest_target) return stop(Destination::Kind::outside);
      push_segments(trim(target), pending);
      reached = folder_of(reached);
    } else if (entry && pending.empty()) {
      destination.entry = *entry;
      return stop(Destination::Kind::file);
    }
  }
  destination.entry.path = reached;
  for (std::string folder = reached; !folder.empty(); folder = folder_of(folder)) {
    if (source.is_submodule(folder)) return stop(Destination::Kind::submodule);
  }
  return destination;
}

std::string describe_dead_end(const Destination& destination) {
  if (destination.kind == Destination::Kind::outside)
    return "leads outside the folder being checked, where rcg never reads";
  if (destination.kind == Destination::Kind::loop) return "leads round in a circle";
  if (destination.kind == Destination::Kind::submodule)
    return fmt::format("leads to `{}`, in a submodule, where rcg does not read", destination.entry.path);
  return fmt::format("leads to `{}`, which is missing or ignored by git", destination.entry.path);
}

Diagnostic dead_end_of_link(const std::string& link, const Destination& destination, Level level) {
  const std::string message = "this symlink " + describe_dead_end(destination);
  if (destination.kind == Destination::Kind::submodule) return {{link}, "submodule_skipped", Level::warning, message};
  return {{link}, "broken_symlink", level, message};
}

}  // namespace rcg::formats
