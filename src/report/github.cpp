#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "rcg/support/text.hpp"
#include "report/annotations.hpp"
#include "report/formats.hpp"

namespace rcg::report {
namespace {

// GitHub shows this many of each level for a step, and drops the rest without a word.
constexpr std::size_t kAnnotationsPerLevel = 10;

std::string command_escaped(std::string_view text, std::string_view special) {
  std::string escaped;
  for (const char c : text) escaped += contains(special, c) ? fmt::format("%{:02X}", c) : std::string(1, c);
  return escaped;
}

std::string workflow_command(const Annotation& annotation) {
  constexpr std::array kCommands{"notice", "warning", "error"};
  const Place& place = annotation.place;
  std::string properties;
  if (!place.file.empty()) properties += "file=" + command_escaped(place.file, "%\r\n:,") + ',';
  if (place.line > 0)
    properties += fmt::format("line={},endLine={},", place.line, std::max(place.line, place.end_line));
  std::string message = annotation.message;
  if (annotation.corrections.size() == 1 && !annotation.corrections.front().corrected_lines.empty())
    message += "\nSuggestion: " + one_line(clipped(annotation.corrections.front().corrected_lines));
  if (!annotation.corrections.empty()) message += "\n`rcg fix` corrects this.";
  return fmt::format("::{} {}title=rcg {}::{}\n", kCommands.at(static_cast<std::size_t>(annotation.level)), properties,
                     annotation.check, command_escaped(message, "%\r\n"));
}

}  // namespace

std::string to_github(const results::Result& result, const Options& options) {
  const std::vector<Annotation> annotations = annotations_of(result, options, "github");
  std::string out;
  for (const Level level : {Level::error, Level::warning, Level::note}) {
    std::vector<Annotation> same = annotations;
    std::erase_if(same, [&](const Annotation& annotation) { return annotation.level != level; });
    const std::size_t shown =
        options.all || same.size() <= kAnnotationsPerLevel ? same.size() : kAnnotationsPerLevel - 1;
    for (std::size_t i = 0; i < shown; ++i) out += workflow_command(same[i]);
    if (shown == same.size()) continue;
    out += workflow_command(
        {.check = "more",
         .level = level,
         .message = fmt::format("{} more are not annotated; run rcg with --all to see them", same.size() - shown)});
  }
  return out;
}

}  // namespace rcg::report
