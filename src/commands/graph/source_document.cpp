#include "commands/graph/source_document.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "commands/arguments/named_file.hpp"
#include "rcg/formats/document.hpp"
#include "rcg/support/text.hpp"

namespace rcg::commands {
namespace {

// Sections in which a document speaks of itself.
constexpr std::array kFrontAndBackMatter{"about this document", "about this policy", "background",
                                         "change log",          "changelog",         "contents",
                                         "definitions",         "document control",  "glossary",
                                         "introduction",        "overview",          "purpose",
                                         "references",          "related documents", "history",
                                         "revision history",    "table of contents", "version history"};

bool is_only_a_link(std::string_view text) {
  return text.starts_with('[') && text.ends_with(')') && text.find("](") == text.find(']') &&
         text.find(')', text.find(']')) == text.size() - 1;
}

// "Owner: Legal" and "Version 3, March 2026", between the title and the first section.
bool is_title_block(const Passage& passage) {
  return passage.headings.size() <= 1 && passage.kind == PassageKind::paragraph && !passage.text.ends_with('.') &&
         std::ranges::all_of(split(passage.text, '\n'), [](std::string_view line) {
           return split_words(line).size() <= 8 && (has_text(line, ":") || std::ranges::any_of(line, is_digit));
         });
}

// When in doubt a paragraph counts: a gap that goes unseen is the worse mistake.
std::string_view why_skipped(const Passage& passage, const graph::Paragraph& paragraph, bool introduces, bool is_led) {
  if (is_only_a_link(passage.text)) return "link";
  if (introduces) return "lead_in";
  if (paragraph.wording.demands || is_led) return "";
  const bool is_about_itself = std::ranges::any_of(passage.headings, [](const std::string& heading) {
    return contains(kFrontAndBackMatter, ascii_lower(graph::split_number(heading).rest));
  });
  if (is_about_itself || is_title_block(passage)) return "background";
  return paragraph.wording.words.size() < 2 && split_words(passage.text).size() < 3 ? "short" : "";
}

// "Staff must:" is carried by the items under it.
std::set<int> lead_ins_of(const std::vector<Passage>& passages) {
  std::set<int> lead_ins;
  for (const Passage& passage : passages) {
    if (passage.parent < 0 || passage.kind == PassageKind::code_block) continue;
    const std::string& lead = passages[passage.parent].text;
    if (lead.ends_with(':') || lead.ends_with(":**")) lead_ins.insert(passage.parent);
  }
  return lead_ins;
}

}  // namespace

SourceDocument read_source_document(const std::filesystem::path& file, const extract::BagReader& reader) {
  const formats::Document parsed = parse_named_file(file, [](const std::string& text) {
    formats::Document document = formats::parse("markdown", text);
    if (document.header.content != formats::Header::Content::rules) {
      throw config::InputError(1, "the document is larger than 1 MiB; give its parts one at a time");
    }
    return document;
  });
  SourceDocument document{.diagnostics = parsed.diagnostics};
  for (Diagnostic& diagnostic : document.diagnostics) diagnostic.place.file = file.string();

  const std::set<int> lead_ins = lead_ins_of(parsed.passages);
  for (int index = -1; const Passage& passage : parsed.passages) {
    ++index;
    if (contains(std::array{PassageKind::heading, PassageKind::code_block, PassageKind::description}, passage.kind))
      continue;
    auto [number, rest] = graph::split_number(passage.text);
    // "30 days after…" starts with a figure, not with its number.
    if (!has_text(number, ".") && is_digit(passage.text.front()))
      std::tie(number, rest) = std::pair("", std::string_view(passage.text));
    const std::string lead = lead_ins.contains(passage.parent) ? parsed.passages[passage.parent].text : "";
    graph::Paragraph paragraph{passage.line,
                               passage.end_line,
                               passage.headings,
                               std::string(number),
                               passage.text,
                               reader.read(rest),
                               reader.read((passage.headings.empty() ? "" : passage.headings.back()) + ". " + lead)};
    // A lead-in that holds a sentence of its own is more than a lead-in.
    const bool introduces = lead_ins.contains(index) && !has_text(rest, ". ") && !has_text(rest, ".\n");
    paragraph.skipped = why_skipped(passage, paragraph, introduces, !lead.empty() && paragraph.context.demands);
    document.paragraphs.push_back(std::move(paragraph));
  }
  return document;
}

}  // namespace rcg::commands
