#include <fmt/format.h>

#include <algorithm>

#include "rcg/support/escape.hpp"
#include "rcg/support/text.hpp"
#include "rcg/support/utf8.hpp"
#include "report/agenda.hpp"
#include "report/colour.hpp"
#include "report/digest.hpp"
#include "report/formats.hpp"
#include "report/outline.hpp"

namespace rcg::report {
namespace {

// Fixed, so that a report is the same on every terminal.
constexpr std::size_t kTextWidth = 100;
constexpr std::ptrdiff_t kScreenLines = 36;
constexpr std::size_t kRecapped = 3;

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

class TextWriter {
 public:
  explicit TextWriter(const Options& options) : options_(options) {}

  std::string write(const Outline& outline) {
    // A report does not open with what it leaves out.
    if (!outline.agenda.cards.empty()) write_cards(outline.agenda);
    for (const Section& section : outline.sections) {
      if (section.cards.empty()) {
        write_items(section);
      } else {
        write_cards(section);
      }
    }
    write_cards({.cards = diagnostic_cards(outline.diagnostics, nullptr, options_)});
    if (outline.agenda.cards.empty()) write_cards(outline.agenda);
    if (std::ranges::count(out_, '\n') > kScreenLines) write_recap(outline.agenda);
    if (!outline.advice.empty()) {
      wrap("", "", outline.advice);
      out_ += '\n';
    }

    const std::string totals = one_line(outline.totals) + '\n';
    if (!outline.status) return std::move(out_) + totals + (outline.verdict.empty() ? "" : outline.verdict + '\n');
    const Tone tone = outline.status == policy::Status::pass   ? Tone::good
                      : outline.status == policy::Status::warn ? Tone::caution
                                                               : Tone::bad;
    // The counts of findings matter more than the score, which a large corpus dilutes.
    out_ += paint(name_of(*outline.status), style_of(tone) | fmt::emphasis::bold) + ": " + one_line(outline.verdict) +
            '\n' + totals;
    if (!outline.unread.empty()) out_ += "unread: " + outline.unread + '\n';
    if (!outline.help.empty()) out_ += "help: " + outline.help + '\n';
    return std::move(out_);
  }

  std::string write(const Section& section) {
    write_cards(section);
    return std::move(out_);
  }

 private:
  std::string paint(std::string_view text, fmt::text_style style) const { return styled(text, style, options_); }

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
      const int width = count_code_points(line) + count_code_points(word);
      if (!line.empty() && margin.size() + static_cast<std::size_t>(width) >= kTextWidth) end_line();
      line.append(line.empty() ? "" : " ").append(word);
    }
    end_line();
  }

  void write_left_out(const std::string& left_out) {
    if (!left_out.empty())
      out_ += paint(fmt::format("  ({}; --all shows them)", printable(left_out)), fmt::emphasis::faint) + '\n';
  }

  static fmt::text_style style_of_mark(char mark) {
    return mark == ' ' ? fmt::text_style() : style_of(mark == '+' ? Tone::good : Tone::bad);
  }

  void write_items(const Section& section) {
    out_ += paint(printable(section.title), fmt::emphasis::bold) + '\n';
    for (const Item& item : section.items) {
      out_ += fmt::format("  {}: {}\n", paint(printable(item.location), style_of(Tone::plain)), one_line(item.note));
      for (const auto& [mark, text] : item.lines)
        wrap(fmt::format("    {} ", mark == ' ' ? '|' : mark), mark == ' ' ? "    | " : "      ", text,
             style_of_mark(mark));
    }
    write_left_out(section.left_out);
    out_ += '\n';
  }

  std::string headline_of(const Card& card, std::string_view title) const {
    return fmt::format("{}: {}{}", paint(card.label, style_of(card.tone) | fmt::emphasis::bold),
                       card.is_about_one_place ? location_in(card.quotes.front()) + ": " : "",
                       paint(one_line(title), fmt::emphasis::bold));
  }

  std::string location_in(const Quote& quote) const { return paint(printable(quote.location), style_of(Tone::plain)); }

  void write_pointer(const Quote& quote) {
    std::vector<std::string> parts;
    if (!quote.location.empty())
      parts.push_back(location_in(quote) + (quote.note.empty() ? "" : " (" + quote.note + ')'));
    if (!quote.message.empty()) parts.push_back(one_line(quote.message));
    out_ += fmt::format("  --> {}\n", join(parts, ": "));
  }

  void write_quote(const Quote& quote) {
    if (!quote.text.empty()) wrap("   |  ", "   |  ", quote.text);
    for (const auto& [mark, text] : quote.edit) wrap(fmt::format("   {}  ", mark), "      ", text, style_of_mark(mark));
    if (!quote.copies.empty()) wrap("   :  ", "   :  ", quote.copies, fmt::emphasis::faint);
  }

  void write_cards(const Section& section) {
    for (const Card& card : section.cards) {
      out_ += fmt::format("{}{}\n", headline_of(card, card.title),
                          card.id.empty() ? "" : ' ' + paint('[' + card.id + ']', fmt::emphasis::faint));
      for (const Quote& quote : card.quotes) {
        if (!card.is_about_one_place) write_pointer(quote);
        write_quote(quote);
      }
      write_left_out(card.left_out);
      for (const Remark& remark : card.remarks)
        wrap("   =  ", "      ", fmt::format("{}: {}", remark.label, remark.text));
      out_ += '\n';
    }
    write_left_out(section.left_out);
    if (!section.left_out.empty()) out_ += '\n';
  }

  // A terminal shows the end of a long report, so that says again where to begin.
  void write_recap(const Section& agenda) {
    std::size_t count = 0;
    for (const Card& card : agenda.cards) {
      if (card.priority.weight == Weight::hint || count == kRecapped) break;
      if (count++ == 0) out_ += paint("Start with", fmt::emphasis::bold) + '\n';
      std::vector<std::string> places;
      for (const Quote& quote : card.quotes) {
        if (places.size() < 2 && !quote.location.empty()) places.push_back(printable(quote.location));
      }
      out_ += fmt::format("  {}\n", headline_of(card, clipped(card.title, kTextWidth)));
      if (!places.empty() && !card.is_about_one_place)
        out_ += fmt::format("    {}\n", paint(join(places, ", "), style_of(Tone::plain)));
    }
    if (count > 0) out_ += '\n';
  }

  const Options& options_;
  std::string out_;
};

}  // namespace

std::string text_of_outline(const Outline& outline, const Options& options) {
  return TextWriter(options).write(outline);
}

std::string text_of_cards(const Section& section, const Options& options) { return TextWriter(options).write(section); }

std::string to_text(const results::Result& result, const Options& options) {
  return text_of_outline(outline_of(result, options), options);
}

}  // namespace rcg::report
