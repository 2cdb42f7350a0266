#pragma once

#include <optional>
#include <string>

namespace rcg::commands {

// A..B or A...B. As in git, a side that is left out is HEAD.
struct Range {
  std::string from;
  std::string to;
  bool from_merge_base = false;
  bool lacks_a_side = false;
};

// Nothing for a single revision.
inline std::optional<Range> parse_range(const std::string& text) {
  const std::size_t dots = text.find("..");
  if (dots == std::string::npos) return std::nullopt;
  const bool three = text.compare(dots, 3, "...") == 0;
  const auto or_head = [](const std::string& side) { return side.empty() ? "HEAD" : side; };
  const std::string to = text.substr(dots + (three ? 3 : 2));
  return Range{or_head(text.substr(0, dots)), or_head(to), three, dots == 0 || to.empty()};
}

}  // namespace rcg::commands
