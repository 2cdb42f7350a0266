#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <span>

#include "rcg/model/outside.hpp"
#include "rcg/support/encoding.hpp"
#include "rcg/support/escape.hpp"
#include "rcg/support/paths.hpp"
#include "rcg/support/text.hpp"
#include "report/agenda.hpp"
#include "report/change_graph.hpp"
#include "report/digest.hpp"
#include "report/formats.hpp"
#include "report/markup.hpp"

// Users' text always follows words of rcg's own on its line, where it cannot open a block, and never sits in a table.
namespace rcg::report {
namespace {

// The cards of a comment that are not folded away.
constexpr std::size_t kCardsInView = 5;

std::string capitalised(std::string_view words) {
  std::string text(words);
  if (!text.empty() && is_lower(text.front())) text.front() = static_cast<char>(text.front() - 'a' + 'A');
  return text;
}

std::string left_out_markdown(const std::string& left_out) {
  return left_out.empty() ? "" : fmt::format("Not shown: {}. `--all` shows them.\n\n", markdown_text(left_out));
}

// `summary` holds none of the users' text.
std::string folded(std::string_view summary, std::string_view body) {
  return body.empty() ? "" : fmt::format("<details><summary>{}</summary>\n\n{}</details>\n\n", summary, body);
}

class MarkdownWriter {
 public:
  explicit MarkdownWriter(const Options& options) : options_(options) {}

  std::string page(const Outline& outline) const {
    std::string out = "## Rule coherence\n\n";
    if (!outline.verdict.empty()) out += fmt::format("- **score:** {}\n", markdown_text(outline.verdict));
    out += fmt::format("- **totals:** {}\n\n", markdown_text(outline.totals));
    for (const Section& each : outline.sections) out += section(each);
    out += ruled_off(diagnostic_cards(outline.diagnostics, nullptr, options_));
    out.pop_back();
    return out;
  }

  // Hints are in view only where nothing graver is.
  std::string comment(const Outline& outline, const std::string& graph) const {
    const std::span<const Card> cards = outline.agenda.cards;
    const auto graver = static_cast<std::size_t>(
        std::ranges::count_if(cards, [](const Card& card) { return card.priority.weight != Weight::hint; }));
    const std::size_t in_view = std::min(graver > 0 ? graver : cards.size(), kCardsInView);

    std::string out =
        fmt::format("## Rule coherence: {}\n\n{}.\n\n", name_of(outline.status.value_or(policy::Status::pass)),
                    markdown_text(capitalised(outline.verdict)));
    out += ruled_off(cards.first(in_view));
    if (!outline.advice.empty()) out += fmt::format("### If a conflict is intended\n\n{}\n\n", outline.advice);
    std::string background;
    for (const Section& each : outline.sections) (each.is_background ? background : out) += section(each);
    if (!graph.empty()) background += fenced("mermaid", graph) + '\n';

    const std::string left_out = left_out_markdown(outline.agenda.left_out);
    if (in_view < cards.size()) {
      const std::size_t rest = cards.size() - in_view;
      out += folded(graver > in_view ? fmt::format("{} more to look at", rest) : counted(rest, "hint"),
                    ruled_off(cards.subspan(in_view)) + left_out);
    } else {
      (background.empty() ? out : background) += left_out;
    }
    out += folded("The rules that changed", background);
    out += fmt::format("<sub>{}", markdown_text(outline.totals));
    if (!outline.unread.empty()) out += "<br>Unread: " + outline.unread;
    if (!outline.help.empty()) out += "<br>" + outline.help;
    return out + "</sub>\n";
  }

 private:
  std::string location(const Quote& quote) const {
    const auto& [file, line, end_line] = quote.place;
    std::string code = markdown_code(quote.location);
    if (quote.commit.empty() || file.empty() || is_outside(file) || options_.links.empty()) return code;
    // A forge shows lines only in the plain view of Markdown.
    const std::string anchor = line > 0 ? fmt::format("?plain=1#L{}", line) : "";
    return fmt::format("[{}]({}/{}/{}{})", code, options_.links, quote.commit,
                       percent_encode(in_folder(options_.root, file), "/"), anchor);
  }

  static std::string edit(const Quote& quote, std::string_view margin) {
    if (quote.edit.empty()) return "";
    std::string lines;
    for (const auto& [mark, text] : quote.edit) lines += fmt::format("{} {}\n", mark, printable(text));
    const std::string block = fenced("diff", lines);
    std::string out;
    for (const std::string_view line : split(trim(block), '\n')) out += fmt::format("{}{}\n", margin, line);
    return out;
  }

  static std::string words(const Quote& quote) {
    std::string out;
    if (!quote.message.empty()) out += ": " + markdown_text(quote.message);
    if (!quote.text.empty()) out += fmt::format(": “{}”", markdown_text(quote.text));
    if (!quote.copies.empty()) out += fmt::format(" ({})", markdown_text(quote.copies));
    return out;
  }

  std::string quote(const Quote& quote) const {
    return fmt::format("- {}{}{}\n{}", quote.location.empty() ? "Everywhere" : location(quote),
                       quote.note.empty() ? "" : " (" + quote.note + ')', words(quote), edit(quote, "  "));
  }

  std::string card(const Card& card) const {
    const std::string title =
        markdown_text(card.title) + (card.id.empty() ? "" : fmt::format(" ({})", markdown_code(card.id)));
    std::string out = fmt::format("**{}:** ", capitalised(card.label));
    if (card.is_about_one_place) {
      const Quote& only = card.quotes.front();
      out += fmt::format("{}: {}{}\n{}\n", location(only), title, words(only), edit(only, ""));
    } else {
      out += title + "\n\n";
      for (const Quote& each : card.quotes) out += quote(each);
      if (!card.quotes.empty()) out += '\n';
    }
    out += left_out_markdown(card.left_out);
    std::vector<std::string> lines;
    std::vector<std::string> small_print;
    for (const auto& [label, text, is_small_print] : card.remarks) {
      if (is_small_print) {
        small_print.push_back(fmt::format("{}: {}", capitalised(label), markdown_text(text)));
      } else {
        lines.push_back(fmt::format("**{}:** {}", capitalised(label), markdown_text(text)));
      }
    }
    if (!small_print.empty()) lines.push_back(fmt::format("<sub>{}</sub>", join(small_print, " · ")));
    return lines.empty() ? out : fmt::format("{}{}\n\n", out, join(lines, "<br>"));
  }

  std::string ruled_off(std::span<const Card> cards) const {
    std::string out;
    for (const Card& each : cards) out += "---\n\n" + card(each);
    return out;
  }

  static std::string item(const Item& item) {
    std::string out = fmt::format("- {}: {}\n", markdown_code(item.location), markdown_text(item.note));
    for (const auto& [mark, text] : item.lines) {
      const char* label = item.lines.size() == 1 || mark == ' ' ? "" : mark == '-' ? "was: " : "now: ";
      out += fmt::format("  - {}“{}”\n", label, markdown_text(text));
    }
    return out;
  }

  std::string section(const Section& section) const {
    std::string out = fmt::format("### {}\n\n", markdown_text(section.title));
    for (const Card& each : section.cards) out += card(each);
    for (const Item& each : section.items) out += item(each);
    if (!section.items.empty()) out += '\n';
    return out + left_out_markdown(section.left_out);
  }

  const Options& options_;
};

template <class Entry>
void cut_down(std::vector<Entry>& entries, std::size_t limit, std::string& left_out) {
  if (entries.size() <= limit) return;
  left_out = fmt::format("{} more{}", entries.size() - limit, left_out.empty() ? "" : ", besides " + left_out);
  entries.resize(limit);
}

void abridge(std::vector<Item::Line>& lines, std::size_t limit) {
  if (lines.size() > limit) {
    lines.resize(limit);
    lines.push_back({' ', "…"});
  }
  for (Item::Line& line : lines) line.text = clipped(line.text);
}

// Keeps the first `limit` entries, a few parts of each, and the start of each long text.
void abridge(Section& section, std::size_t limit) {
  constexpr std::size_t kParts = 6;
  const auto clip = [](std::string& text) { text = clipped(text); };
  cut_down(section.cards, limit, section.left_out);
  cut_down(section.items, limit, section.left_out);
  for (Card& card : section.cards) {
    clip(card.title);
    cut_down(card.quotes, kParts, card.left_out);
    for (Quote& quote : card.quotes) {
      for (std::string* text : {&quote.text, &quote.message, &quote.copies}) clip(*text);
      abridge(quote.edit, kParts);
    }
    std::map<std::string, std::size_t> seen;
    std::erase_if(card.remarks, [&](const Remark& remark) { return ++seen[remark.label] > kParts; });
    for (Remark& remark : card.remarks) clip(remark.text);
  }
  for (Item& item : section.items) {
    clip(item.note);
    abridge(item.lines, kParts);
  }
}

}  // namespace

std::string markdown_of_outline(const Outline& outline) { return MarkdownWriter({.all = true}).page(outline); }

std::string to_markdown(const results::Result& result, const Options& options) {
  constexpr std::size_t kCommentBytes = 16'000;
  constexpr std::size_t kMostCards = 15;
  const Outline whole = outline_of(result, options);
  const MarkdownWriter writer(options);
  if (!whole.status) return writer.page(whole);
  const auto* change = std::get_if<results::DiffResult>(&result);
  const std::string graph = change != nullptr ? change_graph(*change) : "";
  if (options.all) return writer.comment(whole, graph);
  // The lists give way before the things to do.
  for (std::size_t limit = kMostCards;; --limit) {
    Outline outline = whole;
    outline.totals = clipped(outline.totals);
    outline.verdict = clipped(outline.verdict);
    abridge(outline.agenda, limit);
    for (Section& section : outline.sections) abridge(section, limit / (section.is_background ? 3 : 2));
    std::string out = writer.comment(outline, limit < kCardsInView ? "" : graph);
    if (out.size() <= kCommentBytes || limit == 0) return out;
  }
}

}  // namespace rcg::report
