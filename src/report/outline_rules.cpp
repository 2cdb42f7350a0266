#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "rcg/model/names.hpp"
#include "rcg/support/text.hpp"
#include "report/digest.hpp"
#include "report/outline.hpp"

namespace rcg::report {
namespace {

constexpr std::size_t kItemsShown = 20;
// Moves are rarely worth reading one by one.
constexpr std::size_t kMovesShown = 5;
constexpr std::size_t kFewestToFold = 4;

// An item, and the line that would stand for it and for all others with the same `file` and `fate`.
struct Entry {
  Item item;
  std::string file;
  std::string fate;
};

using Fate = std::pair<std::string, std::string>;

// The largest groups, and their sizes: as few as bring the list down to `limit`.
std::map<Fate, std::size_t> groups_to_fold(const std::vector<Entry>& entries, std::size_t limit) {
  std::map<Fate, std::size_t> sizes;
  for (const Entry& entry : entries) {
    if (!entry.fate.empty()) ++sizes[{entry.file, entry.fate}];
  }
  std::vector<std::pair<Fate, std::size_t>> groups(sizes.begin(), sizes.end());
  std::ranges::stable_sort(groups, std::greater{}, [](const auto& group) { return group.second; });
  std::map<Fate, std::size_t> folded;
  for (std::size_t length = entries.size(); const auto& group : groups) {
    if (length <= limit || group.second < kFewestToFold) break;
    folded.insert(group);
    length -= group.second - 1;
  }
  return folded;
}

Section fold(std::string_view title, std::vector<Entry> entries, std::size_t limit, const Options& options) {
  Section section{std::string(title)};
  std::map<Fate, std::size_t> folded = groups_to_fold(entries, options.all ? entries.size() : limit);
  for (Entry& entry : entries) {
    const auto group = folded.find({entry.file, entry.fate});
    if (group == folded.end()) {
      section.items.push_back(std::move(entry.item));
    } else if (group->second > 0) {
      section.items.push_back({entry.file, counted(std::exchange(group->second, 0), "rule") + ' ' + entry.fate});
    }
  }
  // What stands for many rules comes first, so that shortening spares it.
  std::stable_partition(section.items.begin(), section.items.end(),
                        [](const Item& item) { return item.lines.empty(); });
  shorten(section, kItemsShown, options);
  std::size_t unquoted = entries.size();
  for (const Item& item : section.items) unquoted -= item.lines.empty() ? 0 : 1;
  section.left_out = unquoted > 0 ? counted(unquoted, "rule") + " not quoted" : "";
  return section;
}

Section one_sided(std::string_view title, char mark, const Corpus& corpus, const std::vector<std::size_t>& rules,
                  const Options& options) {
  std::vector<Entry> entries;
  for (const Side& side : distinct_rules(corpus, rules)) {
    const Statement& rule = corpus.statements[side.statement];
    entries.push_back({{location_of(rule.place), stance_and_copies_of(corpus, side, options), {{mark, rule.text}}},
                       rule.place.file,
                       ascii_lower(title)});
  }
  return fold(title, std::move(entries), kItemsShown, options);
}

std::string origin_of(const Statement& from, const Statement& to) {
  if (from.place.file != to.place.file) return fmt::format("moved from `{}`", from.place.file);
  return from.section.empty() ? "moved from the top of the file"
                              : fmt::format("moved from \"{}\"", trim(split(from.section, '>').back()));
}

bool has_aspect(const diff::Edit& edit, diff::Aspect aspect) {
  return std::ranges::count(edit.changes, aspect, &diff::Change::aspect) > 0;
}

Entry entry_of(const diff::Edit& edit, const results::DiffResult& result) {
  const Statement& from = result.base.snapshot.corpus.statements[edit.base];
  const Statement& to = result.head.snapshot.corpus.statements[edit.head];
  std::vector<std::string> notes;
  notes.reserve(edit.changes.size() + 1);
  for (const diff::Change& change : edit.changes) {
    const bool by_context = change.aspect == diff::Aspect::meaning && from.id == to.id;
    notes.push_back(by_context ? "a new reading, from the surrounding text" : describe(change));
  }
  if (edit.moved) notes.push_back(origin_of(from, to));
  Entry entry{{location_of(to.place), join(notes, "; ")}, to.place.file};
  if (split_words(from.text) == split_words(to.text)) {
    entry.item.lines = {{' ', to.text}};
    entry.fate = edit.changes.empty() ? entry.item.note : "with " + entry.item.note;
  } else {
    entry.item.lines = {{'-', from.text}, {'+', to.text}};
    if (has_aspect(edit, diff::Aspect::wording)) entry.fate = "changed in wording only";
  }
  return entry;
}

// The parts of a split or joined sentence share one item.
Section edit_section(std::string_view title, std::vector<diff::Edit> edits, std::size_t limit,
                     const results::DiffResult& result, const Options& options) {
  std::stable_partition(edits.begin(), edits.end(),
                        [](const diff::Edit& edit) { return !has_aspect(edit, diff::Aspect::wording); });
  std::vector<Entry> entries;
  const diff::Edit* previous = nullptr;
  for (const diff::Edit& edit : edits) {
    Entry entry = entry_of(edit, result);
    if (previous != nullptr && previous->base == edit.base && previous->changes == edit.changes) {
      entries.back().item.lines.push_back(entry.item.lines.back());
    } else if (previous != nullptr && previous->head == edit.head && previous->changes == edit.changes) {
      auto& lines = entries.back().item.lines;
      lines.insert(lines.end() - 1, entry.item.lines.front());
    } else {
      entries.push_back(std::move(entry));
    }
    previous = &edit;
  }
  return fold(title, std::move(entries), limit, options);
}

}  // namespace

std::vector<Section> rule_sections(const results::DiffResult& result, const Options& options) {
  return {one_sided("Added", '+', result.head.snapshot.corpus, result.diff.added, options),
          one_sided("Removed", '-', result.base.snapshot.corpus, result.diff.removed, options),
          edit_section("Changed", result.diff.changed, kItemsShown, result, options),
          edit_section("Moved", result.diff.moved, kMovesShown, result, options)};
}

}  // namespace rcg::report
