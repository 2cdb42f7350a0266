#include <fmt/format.h>

#include <algorithm>

#include "rcg/support/escape.hpp"
#include "rcg/support/hash.hpp"
#include "report/annotations.hpp"
#include "report/formats.hpp"
#include "report/json_parts.hpp"
#include "report/markup.hpp"

// Comments for GitHub's review API, in one list for each diagnostic, whose corrections are to be applied together.
namespace rcg::report {
namespace {

Json review_comment(const Annotation& annotation, const Correction& correction) {
  const std::string& lines = correction.corrected_lines;
  // A correction of whole lines ends at the start of the next.
  const bool ends_before_line = correction.end_line > correction.line && correction.end_column == 1;
  const int last = correction.end_line - (ends_before_line ? 1 : 0);
  Json comment{{"path", annotation.place.file}, {"line", last}, {"side", "RIGHT"}};
  if (last > correction.line) comment.update({{"start_line", correction.line}, {"start_side", "RIGHT"}});
  // The first line tells a suggestion again after the lines around it have shifted.
  comment["body"] =
      fmt::format("<!-- rcg-suggestion {} -->\nrcg: {}\n\n{}", content_hash(correction.was + '\n' + lines),
                  markdown_text(annotation.message), fenced("suggestion", lines.empty() ? "" : lines + '\n'));
  return comment;
}

}  // namespace

std::string to_suggestions(const results::Result& result, const Options& options) {
  auto lists = Json::array();
  for (const Annotation& annotation : annotations_of(result, options, "suggestions")) {
    // A suggestion replaces lines, and cannot only add some.
    if (annotation.corrections.empty() || std::ranges::count(annotation.corrections, "", &Correction::was) > 0)
      continue;
    auto& comments = lists.emplace_back();
    for (const Correction& correction : annotation.corrections)
      comments.push_back(review_comment(annotation, correction));
  }
  return json_text(lists);
}

}  // namespace rcg::report
