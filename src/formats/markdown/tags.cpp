#include "formats/markdown/tags.hpp"

#include <optional>

#include "rcg/support/text.hpp"

namespace rcg::formats {
namespace {

constexpr std::string_view block_elements[] = {
    "article", "aside",  "blockquote", "body", "caption", "center", "dd", "details",   "div",     "dl",
    "dt",      "figure", "footer",     "h1",   "h2",      "h3",     "h4", "h5",        "h6",      "header",
    "hr",      "html",   "li",         "main", "nav",     "ol",     "p",  "section",   "summary", "table",
    "tbody",   "td",     "tfoot",      "th",   "thead",   "tr",     "ul", "figcaption"};
constexpr std::string_view inline_elements[] = {"a",      "b",    "br",     "code", "del",     "em", "i",
                                                "img",    "ins",  "kbd",    "mark", "picture", "s",  "small",
                                                "source", "span", "strong", "sub",  "sup",     "u",  "video"};
// These hold no prose, and cmark reads them whole.
constexpr std::string_view raw_elements[] = {"pre", "script", "style", "textarea"};
constexpr std::size_t longest_tag = 500;
constexpr int most_closing_tags = 16;

struct WrittenTag {
  SectionTag section;
  std::size_t size = 0;
  bool is_empty = false;  // <tag/>
};

std::optional<WrittenTag> tag_at_start(std::string_view text) {
  if (!text.starts_with('<')) return std::nullopt;
  const auto end = text.substr(0, longest_tag).find('>');
  if (end == std::string_view::npos) return std::nullopt;
  auto inner = text.substr(1, end - 1);
  WrittenTag tag{{}, end + 1, inner.ends_with('/')};
  tag.section.closes = inner.starts_with('/');
  if (tag.section.closes) inner.remove_prefix(1);
  const auto name = inner.substr(0, inner.find_first_of(" \t/"));
  const auto is_name_part = [](char c) { return is_alnum(c) || c == '_' || c == '-'; };
  if (name.empty() || !is_alpha(name[0]) || !std::ranges::all_of(name, is_name_part)) return std::nullopt;
  tag.section.name = ascii_lower(name);
  tag.section.title = trim(inner);
  if (contains(raw_elements, tag.section.name)) return std::nullopt;
  return tag;
}

bool holds_only_tags(std::string_view text) {
  while (const auto tag = tag_at_start(text)) text = trim(text.substr(tag->size));
  return text.empty();
}

bool is_html(const std::string& name) { return contains(block_elements, name) || contains(inline_elements, name); }

std::string marker_for(const SectionTag& tag) {
  if (tag.closes) return "";
  if (tag.name == "li") return "- ";
  if (tag.name.size() != 2 || tag.name[0] != 'h' || !is_digit(tag.name[1])) return "";
  return std::string(static_cast<std::size_t>(tag.name[1] - '0'), '#') + " ";
}

}  // namespace

TagPeeler::TagPeeler(std::span<const Line> lines) {
  for (const auto& line : lines) {
    for (auto at = line.text.find("</"); at != std::string::npos; at = line.text.find("</", at + 2)) {
      if (const auto tag = tag_at_start(std::string_view(line.text).substr(at))) closed_.insert(tag->section.name);
    }
  }
}

PeeledLine TagPeeler::peel(std::string_view text) const {
  PeeledLine line;
  std::string marker;
  const bool only_tags = holds_only_tags(text);
  while (auto tag = tag_at_start(text)) {
    auto& section = tag->section;
    section.paired = closed_.contains(section.name);
    // An unpaired tag beside words is a placeholder, as in "<name> must be unique".
    const bool is_bare = section.title.size() == section.name.size() || has_text(section.title, "=") || tag->is_empty;
    const bool is_structure = contains(block_elements, section.name) || (section.paired && !is_html(section.name));
    if (!is_structure && !(only_tags && (is_bare || is_html(section.name)))) break;
    if (!is_html(section.name) && !tag->is_empty) line.before.push_back(section);
    if (contains(block_elements, section.name) && marker.empty()) marker = marker_for(section);
    line.starts_block = true;
    text = trim(text.substr(tag->size));
  }
  for (int count = 0; count < most_closing_tags && text.ends_with('>'); ++count) {
    const auto at = text.rfind("</");
    const auto tag = at == std::string_view::npos ? std::nullopt : tag_at_start(text.substr(at));
    if (!tag || at + tag->size != text.size() || contains(inline_elements, tag->section.name)) break;
    // "Wrap it in <Card>…</Card>" is a sentence about a tag.
    if (has_text(ascii_lower(text.substr(0, at)), "<" + tag->section.name) && !line.starts_block) break;
    if (!is_html(tag->section.name)) line.after.push_back(tag->section);
    line.ends_block = true;
    text = trim(text.substr(0, at));
  }
  if (!text.empty()) line.text = marker.append(text);
  return line;
}

}  // namespace rcg::formats
