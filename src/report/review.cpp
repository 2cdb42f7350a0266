#include "rcg/report/review.hpp"

#include <fmt/format.h>

#include <map>

#include "rcg/support/error.hpp"
#include "rcg/support/escape.hpp"
#include "rcg/support/text.hpp"
#include "rcg/support/utf8.hpp"
#include "report/json_parts.hpp"
#include "report/phrases.hpp"

namespace rcg::report {
namespace {

using ReviewEntry = results::ReviewResult::Entry;

Json review_json(const results::ReviewResult& result) {
  const auto side_json = [](const results::ReviewResult::Side& side) {
    Json json = place_json(side.place);
    json["text"] = side.text;
    return json;
  };
  const Json verdicts = array_of(result.entries, [&](const ReviewEntry& entry) {
    return Json{{"verdict", entry.verdict}, {"outcome", entry.outcome}, {"finding", or_null(entry.finding)},
                {"a", side_json(entry.a)},  {"b", side_json(entry.b)},  {"why", entry.why}};
  });
  return {{"reader", or_null(result.reader)},
          {"trial", result.passed_trial ? Json(*result.passed_trial ? "passed" : "failed") : Json()},
          {"tasks", result.tasks},
          {"read", result.read},
          {"unread", result.unread},
          {"verdicts", verdicts},
          {"written", result.written},
          {"removed", result.removed},
          {"diagnostics", diagnostics_json(result.diagnostics)}};
}

std::string text_of_entry(const ReviewEntry& entry) {
  static const std::map<std::string_view, std::string_view> titles{
      {"blocking", "conflict, blocking"},
      {"reported", "conflict, not blocking"},
      {"accepted", "conflict, accepted earlier"},
      {"overridden", "no conflict: one outranks the other"},
      {"apart", "no finding: they never apply together, or were ruled compatible"},
      {"cleared", "compatible"},
      {"stale", "stale fact"}};
  std::string text =
      fmt::format("{}{}\n", titles.at(entry.outcome), entry.finding.empty() ? "" : fmt::format(" [{}]", entry.finding));
  for (const auto* side : {&entry.a, &entry.b})
    text += fmt::format("  {}\n    {}\n", printable(location_of(side->place)), one_line(clipped(side->text, 300)));
  return text + fmt::format("  why: {}\n\n", one_line(entry.why));
}

}  // namespace

std::string render_task(const results::TaskResult& result, bool as_json) {
  const bool is_done = result.id.empty();
  if (as_json) {
    Json json{{"done", is_done}};
    if (!is_done) json.update({{"task", result.id}, {"prompt", result.prompt}, {"asked", result.asked}});
    if (!result.file.empty()) json["file"] = result.file;
    json["unread"] = result.unread;
    json["diagnostics"] = diagnostics_json(result.diagnostics);
    return json_document(json);
  }
  if (is_done) return result.unread == 0 ? "Nothing is unread.\n" : "Nothing is unread that a task can hold.\n";
  if (result.file.empty()) return result.prompt;
  return fmt::format(
      "Task {} asks about {} of {}. Its {} are in this file:\n\n  {}\n\n"
      "Read it to the end, answer as it says, and pass the reply to `rcg review submit -`.\n",
      result.id, result.asked, counted(result.unread, "unread statement"),
      counted(static_cast<std::size_t>(std::ranges::count(result.prompt, '\n')), "line"), printable(result.file));
}

std::string render_task_page(const results::TaskResult& result, std::size_t page) {
  // Copilot shows 20 KiB of a tool's answer, and the others more.
  constexpr std::size_t kPageBytes = 18'000;
  std::vector<std::string_view> pages;
  for (std::string_view rest = result.prompt; !rest.empty(); rest.remove_prefix(pages.back().size())) {
    const std::size_t line_end = rest.rfind('\n', kPageBytes);
    std::size_t size = line_end == std::string_view::npos ? std::min(kPageBytes, rest.size()) : line_end + 1;
    while (size < rest.size() && !first_character(rest.substr(size)).is_valid) ++size;
    pages.push_back(rest.substr(0, size));
  }
  if (page > pages.size()) throw Error(fmt::format("the task has {}", counted(pages.size(), "page")));
  const std::string next = page < pages.size()
                               ? fmt::format("Before you reply, call review_next again with page {}.", page + 1)
                               : "Pass your reply to review_submit.";
  return fmt::format("{}\n[Page {} of {} of task {}. {}]\n", pages[page - 1], page, pages.size(), result.id, next);
}

std::string render_review(const results::ReviewResult& result, bool as_json) {
  if (as_json) return json_document(review_json(result));
  std::string text;
  for (const ReviewEntry& entry : result.entries) text += text_of_entry(entry);
  std::vector<std::string> parts;
  if (result.tasks > 0) {
    parts.push_back(fmt::format("{} read {} in {}", one_line(result.reader), counted(result.read, "statement"),
                                counted(result.tasks, "task")));
  }
  if (result.tasks > 0 || !result.entries.empty()) parts.push_back(counted(result.entries.size(), "verdict"));
  if (!result.removed.empty()) parts.push_back("deleted " + counted(result.removed.size(), "record"));
  parts.push_back(result.unread == 0 ? "nothing is unread" : fmt::format("{} still unread", result.unread));
  text += join(parts, "; ") + '\n';
  const auto is_shared = [](const std::string& path) { return !path.starts_with('/'); };
  if (std::ranges::any_of(result.written, is_shared) || !result.removed.empty())
    text += "To keep this, commit it: git add .rcg/review\n";
  if (!std::ranges::all_of(result.written, is_shared)) text += "What concerns personal files stays in this clone.\n";
  return text;
}

}  // namespace rcg::report
