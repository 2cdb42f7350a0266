#include "lsp/actions.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "lsp/accept_comment.hpp"
#include "rcg/model/location.hpp"
#include "rcg/stale/corrections.hpp"
#include "rcg/support/escape.hpp"
#include "rcg/support/text.hpp"

namespace rcg::lsp {
namespace {

constexpr std::size_t kLongestInTitle = 80;

// Replacements, in the order of the text.
using Edits = std::map<Span, std::string>;

Json action_of(View& view, const std::string& title, const char* kind, const std::string& path, const Edits& edits) {
  Json list = Json::array();
  for (const auto& [span, text] : edits)
    list.push_back({{"range", view.text_of(path).range_of(span)}, {"newText", text}});
  return {{"title", one_line(title)}, {"kind", kind}, {"edit", {{"changes", {{view.uri_of(path), list}}}}}};
}

// What `rcg fix` would do about these. Returns how many it corrects.
std::size_t correct(const Text& text, std::vector<const Diagnostic*> diagnostics, Edits& edits) {
  std::stable_partition(diagnostics.begin(), diagnostics.end(),
                        [](const Diagnostic* each) { return stale::is_corrected_first(*each); });
  stale::CorrectedFile file(text.bytes());
  std::size_t corrected = 0;
  for (const Diagnostic* diagnostic : diagnostics) {
    if (diagnostic->corrections.empty() || !file.apply(diagnostic->corrections)) continue;
    ++corrected;
    for (const Correction& correction : diagnostic->corrections) {
      const std::vector<std::string_view> lines = split(correction.replacement, '\n');
      edits[{text.offset_of(correction.line, correction.column),
             text.offset_of(correction.end_line, correction.end_column)}] =
          join({lines.begin(), lines.end()}, text.line_break());
    }
  }
  return corrected;
}

std::string title_of(const Diagnostic& diagnostic) {
  if (diagnostic.kind == "mirror") return "Bring this copy up to date with " + diagnostic.evidence.file;
  const Correction& first = diagnostic.corrections.front();
  return fmt::format("Change “{}” to “{}”", clipped(first.was, kLongestInTitle),
                     clipped(first.replacement, kLongestInTitle));
}

// Null if neither file can hold the comment.
Json accept_action(View& view, const Problem& problem) {
  for (const auto& [rule, rival] : {std::pair(problem.rule, problem.rival), std::pair(problem.rival, problem.rule)}) {
    const std::string& path = rule->place.file;
    const auto comment = accept_comment(view.text_of(path), view.corpus().file(path)->format, *rule, *rival);
    if (!comment) continue;
    const std::string title = fmt::format("Accept the conflict with {}{}", location_of(problem.rival->place),
                                          rule == problem.rule ? "" : ", by a comment there");
    return action_of(view, title, kQuickFix, path, {{{comment->offset, comment->offset}, comment->text}});
  }
  return nullptr;
}

Json quick_fix(View& view, const std::string& path, const Problem& problem) {
  if (problem.rule != nullptr) return accept_action(view, problem);
  Edits edits;
  if (problem.diagnostic == nullptr || correct(view.text_of(path), {problem.diagnostic}, edits) == 0) return nullptr;
  Json action = action_of(view, title_of(*problem.diagnostic), kQuickFix, path, edits);
  action["isPreferred"] = true;
  return action;
}

// A kind is also asked for by any of its leading parts. Editors ask for source actions by name.
bool is_asked_for(const Json& request, std::string_view kind) {
  const Json::json_pointer only("/context/only");
  if (!request.contains(only) || request.at(only).empty()) return kind == kQuickFix;
  return std::ranges::any_of(request.at(only), [&](const Json& wanted) {
    return (std::string(kind) + '.').starts_with(wanted.get<std::string>() + '.');
  });
}

}  // namespace

Json actions_for(View& view, const std::string& path, const std::vector<Problem>& problems, const Json& request) {
  const Text& text = view.text_of(path);
  const Span asked = text.span_of_range(request.at("range"));
  // The cursor may be anywhere on the problem's lines.
  const Span lines{text.line(text.line_at(asked.start)).start,
                   text.line(text.line_at(asked.end > asked.start ? asked.end - 1 : asked.end)).end};
  Json actions = Json::array();
  std::vector<const Diagnostic*> diagnostics;
  bool offers_correction = false;
  for (const Problem& problem : problems) {
    if (problem.diagnostic != nullptr) diagnostics.push_back(problem.diagnostic);
    if (problem.span.end < lines.start || problem.span.start > lines.end || !is_asked_for(request, kQuickFix)) continue;
    Json action = quick_fix(view, path, problem);
    if (action.is_null()) continue;
    offers_correction |= problem.diagnostic != nullptr;
    action["diagnostics"].push_back(problem.published);
    actions.push_back(std::move(action));
  }
  const bool wants_all = is_asked_for(request, kFixAll);
  Edits edits;
  const std::size_t corrected = wants_all || offers_correction ? correct(text, diagnostics, edits) : 0;
  if (corrected > (wants_all ? 0 : 1))
    actions.push_back(
        action_of(view, "Make every correction in this file", wants_all ? kFixAll : kQuickFix, path, edits));
  return actions;
}

}  // namespace rcg::lsp
