#include <fmt/format.h>

#include "rcg/model/names.hpp"
#include "report/digest.hpp"
#include "report/escape.hpp"
#include "report/formats.hpp"
#include "report/outline.hpp"

// Users' text always follows words of rcg's own on its line, where it cannot open a block, and never sits in a table.
namespace rcg::report {
namespace {

std::string card_markdown(const Card& card) {
  std::string out = fmt::format("**{}: {}** {}\n\n", card.label, card.title, markdown_code(card.id));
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

std::string diagnostic_markdown(const Diagnostic& diagnostic) {
  const std::string location = location_of(diagnostic.place);
  return fmt::format("- **{}**{}: {} ({})\n", rcg::name_of(diagnostic.level),
                     location.empty() ? "" : " in " + markdown_code(location), markdown_text(diagnostic.message),
                     markdown_code(diagnostic.code));
}

}  // namespace

std::string to_markdown(const Result& result, const Options& options) {
  const Outline outline = outline_of(result, options);
  std::string out =
      fmt::format("## Rule coherence{}\n\n", outline.status ? fmt::format(": {}", name_of(*outline.status)) : "");
  if (!outline.verdict.empty())
    out += fmt::format("- **{}:** {}\n", outline.status ? "verdict" : "score", markdown_text(outline.verdict));
  out += fmt::format("- **totals:** {}\n\n", markdown_text(outline.totals));
  for (const Section& section : outline.sections) out += section_markdown(section);
  if (!outline.diagnostics.empty()) out += "### Diagnostics\n\n";
  for (const Diagnostic& diagnostic : outline.diagnostics) out += diagnostic_markdown(diagnostic);
  if (out.ends_with("\n\n")) out.pop_back();
  return out;
}

}  // namespace rcg::report
