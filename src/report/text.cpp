#include <fmt/color.h>
#include <fmt/format.h>

#include <algorithm>

#include "rcg/model/names.hpp"
#include "rcg/support/escape.hpp"
#include "rcg/support/text.hpp"
#include "report/digest.hpp"
#include "report/formats.hpp"
#include "report/outline.hpp"

namespace rcg::report {
namespace {

// Fixed, so that a report is the same on every terminal.
constexpr std::size_t kTextWidth = 100;

fmt::text_style style_of(Tone tone) {
  switch (tone) {
    case Tone::good:
      return fmt::fg(fmt::terminal_color::green);
    case Tone::caution:
      return fmt::fg(fmt::terminal_color::yellow);
    case Tone::bad:
      return fmt::fg(fmt::terminal_color::red);
    case Tone::plain:
      break;
  }
  return fmt::fg(fmt::terminal_color::cyan);
}

std::size_t characters_in(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count_if(text, [](char c) { return (c & 0xC0) != 0x80; }));
}

class TextWriter {
 public:
  explicit TextWriter(bool colour) : colour_(colour) {}

  // A terminal shows the end of a report, so the findings and the verdict come last.
  std::string write(const Outline& outline) {
    for (const Section& section : outline.sections) {
      if (section.cards.empty()) write_items(section);
    }
    std::for_each(outline.sections.rbegin(), outline.sections.rend(), [&](const Section& s) { write_cards(s); });
    for (const Diagnostic& diagnostic : outline.diagnostics) write_diagnostic(diagnostic);
    if (!outline.diagnostics.empty()) out_ += '\n';

    const std::string totals = one_line(outline.totals) + '\n';
    const std::string verdict = outline.verdict.empty() ? "" : outline.verdict + '\n';
    if (!outline.status) return std::move(out_) + totals + verdict;
    const Tone tone = outline.status == policy::Status::pass   ? Tone::good
                      : outline.status == policy::Status::warn ? Tone::caution
                                                               : Tone::bad;
    // The counts of findings matter more than the score, which a large corpus dilutes.
    out_ += paint(name_of(*outline.status), style_of(tone) | fmt::emphasis::bold) + ": " + verdict + totals;
    if (!outline.unread.empty()) out_ += "unread: " + outline.unread + '\n';
    return std::move(out_);
  }

 private:
  std::string paint(std::string_view text, fmt::text_style style) const {
    return colour_ ? fmt::format(style, "{}", text) : std::string(text);
  }

  // `first` and `rest` are the margins of the first line and of the others.
  void wrap(std::string_view first, std::string_view rest, std::string_view text, fmt::text_style style = {}) {
    const std::string safe = one_line(text);
    std::string line;
    std::string_view margin = first;
    const auto end_line = [&] {
      out_ += paint(margin, fmt::emphasis::faint) + paint(line, style) + '\n';
      line.clear();
      margin = rest;
    };
    for (const std::string_view word : split_words(safe)) {
      if (!line.empty() && margin.size() + characters_in(line) + characters_in(word) >= kTextWidth) end_line();
      line.append(line.empty() ? "" : " ").append(word);
    }
    end_line();
  }

  void write_left_out(const Section& section) {
    if (!section.left_out.empty())
      out_ += paint(fmt::format("  ({}; --all shows them)", section.left_out), fmt::emphasis::faint) + '\n';
  }

  void write_items(const Section& section) {
    out_ += paint(printable(section.title), fmt::emphasis::bold) + '\n';
    for (const Item& item : section.items) {
      out_ += fmt::format("  {}: {}\n", paint(printable(item.location), style_of(Tone::plain)), one_line(item.note));
      for (const auto& [mark, text] : item.lines) {
        const fmt::text_style style = mark == ' ' ? fmt::text_style() : style_of(mark == '+' ? Tone::good : Tone::bad);
        wrap(fmt::format("    {} ", mark == ' ' ? '|' : mark), mark == ' ' ? "    | " : "      ", text, style);
      }
    }
    write_left_out(section);
    out_ += '\n';
  }

  void write_cards(const Section& section) {
    for (const Card& card : section.cards) {
      out_ += fmt::format("{}: {}{}\n", paint(card.label, style_of(card.tone) | fmt::emphasis::bold),
                          paint(card.title, fmt::emphasis::bold),
                          card.id.empty() ? "" : ' ' + paint('[' + card.id + ']', fmt::emphasis::faint));
      for (const Quote& quote : card.quotes) {
        out_ += fmt::format("  --> {} ({})\n", paint(printable(quote.location), style_of(Tone::plain)), quote.note);
        wrap("   |  ", "   |  ", quote.text);
        if (!quote.copies.empty()) wrap("   :  ", "   :  ", quote.copies, fmt::emphasis::faint);
      }
      for (const auto& [label, text] : card.remarks) wrap("   =  ", "      ", fmt::format("{}: {}", label, text));
      out_ += '\n';
    }
    if (section.cards.empty() || section.left_out.empty()) return;
    write_left_out(section);
    out_ += '\n';
  }

  void write_diagnostic(const Diagnostic& diagnostic) {
    const Tone tone = diagnostic.level == Level::note      ? Tone::plain
                      : diagnostic.level == Level::warning ? Tone::caution
                                                           : Tone::bad;
    const std::string location = printable(location_of(diagnostic.place));
    out_ +=
        fmt::format("{}{}: {} {}\n", location.empty() ? "" : location + ": ",
                    paint(rcg::name_of(diagnostic.level), style_of(tone) | fmt::emphasis::bold),
                    one_line(diagnostic.message) + (diagnostic.corrections.empty() ? "" : "; `rcg fix` corrects it"),
                    paint('[' + diagnostic.code + ']', fmt::emphasis::faint));
  }

  bool colour_;
  std::string out_;
};

}  // namespace

std::string text_of_outline(const Outline& outline, const Options& options) {
  return TextWriter(options.colour).write(outline);
}

std::string to_text(const results::Result& result, const Options& options) {
  return text_of_outline(outline_of(result, options), options);
}

}  // namespace rcg::report
