#include "formats/stand_ins.hpp"

#include <fmt/format.h>

#include "formats/format.hpp"
#include "rcg/formats/file_types.hpp"
#include "rcg/support/text.hpp"

namespace rcg::formats {

bool is_large_file_pointer(std::string_view text) {
  return text.starts_with("version https://git-lfs.github.com/spec/") || text.starts_with("/annex/objects/");
}

std::optional<Diagnostic> flattened_symlink(std::string_view text) {
  const std::string_view path = trim(text);
  // An import, a link, a heading and a list all start otherwise.
  if (path.empty() || !(is_alnum(path[0]) || contains(std::string_view("./_"), path[0])) || has_text(path, "\n"))
    return std::nullopt;
  const bool is_one_word = !has_text(path, " ") && !has_text(path, ":");
  const bool is_path =
      path.starts_with("../") || path.starts_with("./") ||
      (is_one_word && (is_prose_file(path) || is_data_file(path) || locate(path) || may_hold_rules(path)));
  if (!is_path) return std::nullopt;
  return Diagnostic{{"", 1, 1},
                    "flattened_symlink",
                    Level::warning,
                    fmt::format("this file holds only the path `{:.200}`, as a symlink does once it is copied as text, "
                                "so agents get no rules from it. Make it a symlink again, or an import",
                                path)};
}

void report_conflict_markers(std::string_view text, Document& document) {
  if (!has_text(text, "<<<<<<<")) return;
  const auto is_in_code = [&](int line) {
    return std::ranges::any_of(document.passages, [&](const Passage& passage) {
      return passage.kind == PassageKind::code_block && passage.line <= line && line <= passage.end_line;
    });
  };
  int number = 0;
  int opened = 0;
  for (const std::string_view line : split(text, '\n')) {
    ++number;
    if (line.starts_with("<<<<<<<")) opened = number;
    if (opened == 0 || !line.starts_with(">>>>>>>")) continue;
    if (!is_in_code(opened) || !is_in_code(number)) {
      document.diagnostics.push_back(
          {{"", opened, number},
           "conflict_markers",
           Level::error,
           "git's conflict markers are still in this file, so its rules cannot be read as they are meant"});
      return;
    }
    opened = 0;
  }
}

}  // namespace rcg::formats
