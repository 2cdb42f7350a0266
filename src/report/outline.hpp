#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rcg/report/report.hpp"
#include "report/phrases.hpp"
#include "report/priority.hpp"

// A report for people: what it shows and in which order, before a format lays it out and escapes it.
namespace rcg::report {

enum class Tone { plain, good, caution, bad };

struct Item {
  struct Line {
    char mark = ' ';  // '+', '-' or ' '
    std::string text;
  };

  std::string location;  // or other words to be shown exactly
  std::string note;
  std::vector<Line> lines;
};

// Any part but the location may be empty.
struct Quote {
  std::string location;
  std::string note;  // "MUST, added"
  std::string text;
  std::string copies;
  Place place;  // with `commit`, what a link leads to
  std::string commit;
  std::string message;           // what rcg says of this place alone
  std::vector<Item::Line> edit;  // its correction
};

// One matter, or several with one cause.
struct Card {
  Tone tone = Tone::plain;
  std::string label;  // "blocks", "lead"
  std::string title;
  std::string id;  // of a finding, or a diagnostic's code
  std::vector<Quote> quotes;
  std::vector<Remark> remarks;
  Priority priority;
  std::size_t matters = 1;
  bool is_about_one_place = false;  // the title then follows the location of its only quote
  std::string left_out;             // says what `--all` would add
};

struct Section {
  std::string title;
  std::vector<Card> cards;
  std::vector<Item> items;
  std::string left_out;        // says what `--all` would add
  bool is_background = false;  // a comment folds it away
};

struct Outline {
  std::vector<Section> sections;  // the most important first; none is empty
  std::vector<Diagnostic> diagnostics;
  std::string totals;
  std::optional<policy::Status> status;
  std::string verdict;
  std::string unread;  // how much is, and how to have it read
  Section agenda;      // of a report with a status, whose diagnostics are among these cards
  std::string advice;  // on getting past the gate
  std::string help;    // from a check's name to its page
};

Outline outline_of(const results::Result& result, const Options& options);

std::string text_of_outline(const Outline& outline, const Options& options);
std::string text_of_cards(const Section& section, const Options& options);
std::string markdown_of_outline(const Outline& outline);

// The rules that a change added, removed, changed and moved.
std::vector<Section> rule_sections(const results::DiffResult& result, const Options& options);

Section accepted_section(const results::CheckResult& result);
Section accepted_section(const results::DiffResult& result, const Options& options);
Section loosening_section(const results::DiffResult& result, const Options& options);
Outline outline(const results::AcceptResult& result, const Options& options);
Outline outline(const results::RecordsResult& result, const Options& options);
Outline outline(const results::AppliedResult& result, const Options& options);

// Its type, id and two rules.
Item item_of(const Corpus& corpus, const Finding& finding, std::string_view ending);

// Cuts the items down to `limit`, unless the options ask for all.
void shorten(Section& section, std::size_t limit, const Options& options);

}  // namespace rcg::report
