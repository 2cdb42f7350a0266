#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace rcg::formats {

struct Appended {
  std::string bytes;
  int line = 0;  // at which the addition starts; all that the file held before is above it
};

// A rule file with one more rule at its end, under no heading. Nothing if the format has no place for prose.
std::optional<Appended> append_rule(std::string_view format, std::string_view bytes, std::string_view rule);
// The same for blocks of Markdown.
std::optional<Appended> append_markdown(std::string_view format, std::string_view bytes, std::string_view markdown);

// The format in which a file at `path` would be read, if `include` named it.
std::string_view format_of_path(std::string_view path);

}  // namespace rcg::formats
