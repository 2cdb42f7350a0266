#include <fmt/format.h>

#include <algorithm>

#include "rcg/model/names.hpp"
#include "rcg/support/escape.hpp"
#include "rcg/support/text.hpp"
#include "report/digest.hpp"
#include "report/formats.hpp"
#include "report/mermaid.hpp"
#include "report/outline.hpp"

// Users' text always follows words of rcg's own on its line, where it cannot open a block, and never sits in a table.
namespace rcg::report {
namespace {

std::string card_markdown(const Card& card) {
  std::string out =
      fmt::format("**{}: {}**{}\n\n", card.label, card.title, card.id.empty() ? "" : ' ' + markdown_code(card.id));
  for (const Quote& quote : card.quotes) {
    out += fmt::format("> {} ({}): {}{}\n>\n", markdown_code(quote.location), quote.note, markdown_text(quote.text),
                       quote.copies.empty() ? "" : " (" + markdown_text(quote.copies) + ")");
  }
  out.replace(out.size() - 2, 2, "\n");
  for (const auto& [label, text] : card.remarks) out += fmt::format("- **{}:** {}\n", label, markdown_text(text));
  return card.remarks.empty() ? out : out + '\n';
}

std::string item_markdown(const Item& item) {
  std::string out = fmt::format("- {}: {}\n", markdown_code(item.location), markdown_text(item.note));
  for (const auto& [mark, text] : item.lines) {
    const char* label = item.lines.size() == 1 || mark == ' ' ? "" : mark == '-' ? "was: " : "now: ";
    out += fmt::format("  - {}“{}”\n", label, markdown_text(text));
  }
  return out;
}

std::string section_markdown(const Section& section) {
  std::string out = fmt::format("### {}\n\n", markdown_text(section.title));
  for (const Card& card : section.cards) out += card_markdown(card);
  for (const Item& item : section.items) out += item_markdown(item);
  if (!section.items.empty()) out += '\n';
  if (!section.left_out.empty()) out += fmt::format("_{}; `--all` shows them._\n\n", section.left_out);
  return out;
}

// The fence is longer than any run of backticks within, so the text cannot close it.
std::string suggestion_markdown(const Correction& correction) {
  const std::string text = clipped(correction.corrected_lines, 2000);
  std::string fence = "```";
  while (has_text(text, fence)) fence += '`';
  std::string out = fmt::format("\n  {}suggestion\n", fence);
  for (const std::string_view line : text.empty() ? std::vector<std::string_view>() : split(text, '\n'))
    out += fmt::format("  {}\n", printable(line));
  return out + fmt::format("  {}\n", fence);
}

std::string diagnostic_markdown(const Diagnostic& diagnostic) {
  const std::string location = location_of(diagnostic.place);
  std::string out = fmt::format("- **{}**{}: {} ({})\n", rcg::name_of(diagnostic.level),
                                location.empty() ? "" : " in " + markdown_code(location),
                                markdown_text(diagnostic.message), markdown_code(diagnostic.code));
  if (diagnostic.corrections.size() == 1) out += suggestion_markdown(diagnostic.corrections.front());
  if (diagnostic.corrections.size() > 1) out += "  `rcg fix` corrects them all.\n";
  return out;
}

std::string outline_markdown(const Outline& outline, const std::string& graph, std::size_t diagnostics_shown) {
  std::string out =
      fmt::format("## Rule coherence{}\n\n", outline.status ? fmt::format(": {}", name_of(*outline.status)) : "");
  if (!outline.verdict.empty())
    out += fmt::format("- **{}:** {}\n", outline.status ? "verdict" : "score", markdown_text(outline.verdict));
  if (!outline.unread.empty()) out += fmt::format("- **unread:** {}\n", outline.unread);
  out += fmt::format("- **totals:** {}\n\n", markdown_text(outline.totals));
  if (!graph.empty()) out += "```mermaid\n" + graph + "```\n\n";
  for (const Section& section : outline.sections) out += section_markdown(section);
  if (!outline.diagnostics.empty()) out += "### Diagnostics\n\n";
  const std::size_t shown = std::min(diagnostics_shown, outline.diagnostics.size());
  for (std::size_t i = 0; i < shown; ++i) out += diagnostic_markdown(outline.diagnostics[i]);
  if (shown < outline.diagnostics.size())
    out += fmt::format("\n_{} more; `--all` shows them._\n", outline.diagnostics.size() - shown);
  if (out.ends_with("\n\n")) out.pop_back();
  return out;
}

// Keeps the first `limit` entries of each section, and the start of each long text.
Outline abridged(Outline outline, std::size_t limit) {
  const auto clip = [](std::string& text) { text = clipped(text); };
  clip(outline.totals);
  for (Section& section : outline.sections) {
    if (const std::size_t size = section.cards.size() + section.items.size(); size > limit) {
      section.left_out = fmt::format("{} more {} not fit{}", size - limit, size - limit == 1 ? "does" : "do",
                                     section.left_out.empty() ? "" : ", besides " + section.left_out);
    }
    section.cards.resize(std::min(section.cards.size(), limit));
    section.items.resize(std::min(section.items.size(), limit));
    for (Card& card : section.cards) {
      for (Quote& quote : card.quotes) clip(quote.text);
      for (Remark& remark : card.remarks) clip(remark.text);
    }
    for (Item& item : section.items) {
      clip(item.note);
      for (Item::Line& line : item.lines) clip(line.text);
    }
  }
  std::ranges::stable_sort(outline.diagnostics, std::greater{}, &Diagnostic::level);
  for (Diagnostic& diagnostic : outline.diagnostics) clip(diagnostic.message);
  return outline;
}

}  // namespace

std::string markdown_of_outline(const Outline& outline) {
  return outline_markdown(outline, "", outline.diagnostics.size());
}

std::string to_markdown(const results::Result& result, const Options& options) {
  // GitHub refuses a comment of more than 65,536 characters. The rest is for whoever posts it.
  constexpr std::size_t kCommentBytes = 60'000;
  constexpr std::size_t kFirstLimit = 128;
  const Outline outline = outline_of(result, options);
  const auto* change = std::get_if<results::DiffResult>(&result);
  const std::string graph = change != nullptr ? change_graph(*change) : "";
  std::string out = outline_markdown(outline, graph, outline.diagnostics.size());
  if (options.all || !outline.status) return out;
  for (std::size_t limit = kFirstLimit; out.size() > kCommentBytes && limit > 0;) {
    limit = limit * 3 / 4;
    out = outline_markdown(abridged(outline, limit), graph, limit);
  }
  return out;
}

}  // namespace rcg::report
