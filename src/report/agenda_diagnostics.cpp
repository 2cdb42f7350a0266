#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <tuple>
#include <utility>

#include "rcg/support/text.hpp"
#include "rcg/support/utf8.hpp"
#include "report/agenda.hpp"

namespace rcg::report {
namespace {

// Different messages on one card. Errors are all shown.
constexpr std::size_t kWarningsShown = 5;
constexpr std::size_t kNotesShown = 2;
constexpr std::size_t kFilesNamed = 3;
constexpr std::size_t kEditLinesShown = 6;

using Diagnostics = std::vector<const Diagnostic*>;

// In the order of each group's first member.
template <class KeyOf>
std::vector<Diagnostics> grouped_by(const Diagnostics& diagnostics, KeyOf key_of) {
  std::vector<Diagnostics> groups;
  std::map<decltype(key_of(Diagnostic())), std::size_t> positions;
  for (const Diagnostic* diagnostic : diagnostics) {
    const auto [known, is_new] = positions.try_emplace(key_of(*diagnostic), groups.size());
    if (is_new) groups.emplace_back();
    groups[known->second].push_back(diagnostic);
  }
  return groups;
}

std::string uncorrected_lines(const Correction& correction) {
  std::string lines = correction.corrected_lines;
  std::size_t start = 0;
  for (int column = 1; column < correction.column && start < lines.size(); ++column)
    start += first_character(std::string_view(lines).substr(start)).size;
  return lines.replace(start, correction.replacement.size(), correction.was);
}

std::vector<Item::Line> edit_of(const std::vector<Correction>& corrections, const Options& options) {
  std::vector<Item::Line> edit;
  const auto add = [&](char mark, const std::string& text) {
    for (const std::string_view line : split(text, '\n')) {
      if (!trim(line).empty()) edit.push_back({mark, std::string(line)});
    }
  };
  for (const Correction& correction : corrections) {
    add('-', uncorrected_lines(correction));
    add('+', correction.corrected_lines);
  }
  if (!options.all && edit.size() > kEditLinesShown) {
    edit.resize(kEditLinesShown);
    edit.back() = {' ', "…"};
  }
  return edit;
}

std::string statements_at(const Corpus& corpus, const Place& place) {
  std::vector<std::string> texts;
  for (const Statement& statement : corpus.statements) {
    if (statement.place.line <= place.line && place.line <= statement.place.end_line &&
        statement.place.file == place.file)
      texts.push_back(statement.text);
  }
  return join(texts, " ");
}

// `alike` have one message.
Quote quote_of_alike(const Diagnostics& alike, const policy::Assessment* subject, const Options& options) {
  const Diagnostic& first = *alike.front();
  Quote quote{.location = location_of(first.place), .place = first.place};
  if (subject != nullptr) quote.commit = subject->commit;
  quote.edit = edit_of(first.corrections, options);
  std::vector<std::string> others;
  for (std::size_t i = 1; i < alike.size(); ++i) others.push_back(location_of(alike[i]->place));
  if (!others.empty()) quote.copies = also_at(std::move(others), {.all = options.all || first.level == Level::error});
  return quote;
}

// "7 more, in AGENTS.md (5), CLAUDE.md (2)"
std::string whereabouts_of(const Diagnostics& rest) {
  std::vector<Diagnostics> files = grouped_by(rest, [](const Diagnostic& diagnostic) { return diagnostic.place.file; });
  if (files.size() == 1)
    return fmt::format("{} more{}{}", rest.size(), rest.front()->place.file.empty() ? "" : " in ",
                       rest.front()->place.file);
  std::ranges::stable_sort(files, std::greater{}, &Diagnostics::size);
  std::vector<std::string> named;
  for (std::size_t i = 0; i < std::min(files.size(), kFilesNamed); ++i)
    named.push_back(fmt::format("{} in {}", files[i].size(), files[i].front()->place.file));
  if (files.size() > kFilesNamed) named.push_back("others in " + counted(files.size() - kFilesNamed, "file"));
  return fmt::format("{} more: {}", rest.size(), join(named, ", "));
}

Card card_of_code(const Diagnostics& group, const policy::Assessment* subject, const Options& options) {
  const Diagnostic& first = *group.front();
  Card card = card_for(priority_of(first), first.message, first.code);
  card.matters = group.size();
  std::vector<Diagnostics> messages = grouped_by(group, [](const Diagnostic& each) { return each.message; });
  if (messages.size() == 1) {
    Quote quote = quote_of_alike(group, subject, options);
    if (subject != nullptr && !first.kind.empty() && quote.edit.empty())
      quote.text = statements_at(subject->snapshot.corpus, first.place);
    card.is_about_one_place = !quote.location.empty();
    if (card.is_about_one_place) card.quotes.push_back(std::move(quote));
  } else {
    card.title = fmt::format("{}, in {} places", in_words(first.code), group.size());
    // What can be corrected comes first, and then what one cause explains most often.
    std::ranges::stable_sort(messages, std::greater{}, [](const Diagnostics& alike) {
      return std::pair(!alike.front()->corrections.empty(), alike.size());
    });
    const std::size_t limit =
        card.priority.weight == Weight::hint || card.priority.ground == Ground::limit ? kNotesShown : kWarningsShown;
    Diagnostics rest;
    for (const Diagnostics& alike : messages) {
      if (options.all || first.level == Level::error || card.quotes.size() < limit) {
        card.quotes.push_back(quote_of_alike(alike, subject, options));
        card.quotes.back().message = alike.front()->message;
      } else {
        rest.insert(rest.end(), alike.begin(), alike.end());
      }
    }
    if (!rest.empty()) card.left_out = whereabouts_of(rest);
  }
  const auto corrected = static_cast<std::size_t>(
      std::ranges::count_if(group, [](const Diagnostic* each) { return !each->corrections.empty(); }));
  if (corrected > 0) {
    card.remarks.push_back(
        {"next", "`rcg fix` corrects " + (group.size() == 1           ? "it"
                                          : corrected == group.size() ? "them all"
                                                                      : fmt::format("{} of them", corrected))});
  }
  return card;
}

}  // namespace

std::vector<Card> diagnostic_cards(const std::vector<Diagnostic>& diagnostics, const policy::Assessment* subject,
                                   const Options& options) {
  Diagnostics ordered;
  ordered.reserve(diagnostics.size());
  for (const Diagnostic& diagnostic : diagnostics) ordered.push_back(&diagnostic);
  std::ranges::stable_sort(ordered, {}, [](const Diagnostic* diagnostic) { return priority_of(*diagnostic); });
  std::vector<Card> cards;
  for (const Diagnostics& group :
       grouped_by(ordered, [](const Diagnostic& each) { return std::tuple(each.level, each.code, each.kind); }))
    cards.push_back(card_of_code(group, subject, options));
  return cards;
}

}  // namespace rcg::report
