#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "rcg/model/names.hpp"
#include "rcg/support/text.hpp"
#include "report/digest.hpp"
#include "report/outline.hpp"

namespace rcg::report {
namespace {

constexpr std::size_t kItemsShown = 20;
// In a long list, more rules than this with one fate in one file become a single line.
constexpr std::size_t kRulesPerFate = 5;

// An item, and the line that would stand for it and for all others with the same `file` and `fate`.
struct Entry {
  Item item;
  std::string file;
  std::string fate;
};

Section fold(std::string_view title, std::vector<Entry> entries, std::size_t folded_from, const Options& options) {
  Section section{std::string(title)};
  std::map<std::pair<std::string, std::string>, std::size_t> counts;
  for (const Entry& entry : entries) ++counts[{entry.file, entry.fate}];
  const bool is_long = !options.all && entries.size() > folded_from;
  std::size_t quoted = 0;
  for (Entry& entry : entries) {
    std::size_t& count = counts[{entry.file, entry.fate}];
    if (count == 0) continue;
    if (is_long && count > kRulesPerFate && !entry.fate.empty()) {
      section.items.push_back({entry.file, counted(std::exchange(count, 0), "rule") + ' ' + entry.fate});
    } else {
      section.items.push_back(std::move(entry.item));
    }
  }
  shorten(section, kItemsShown, options);
  for (const Item& item : section.items) quoted += item.lines.empty() ? 0 : 1;
  section.left_out = quoted < entries.size() ? counted(entries.size() - quoted, "rule") + " not quoted" : "";
  return section;
}

Section one_sided(std::string_view title, char mark, const Corpus& corpus, const std::vector<std::size_t>& rules,
                  const Options& options) {
  std::vector<Entry> entries;
  for (const Side& side : distinct_rules(corpus, rules)) {
    const Rule& rule = corpus.rules[side.rule];
    std::string note(rcg::name_of(rule.modality));
    if (!side.copies.empty()) note += "; " + copies_of(corpus, side, options.all);
    entries.push_back({{location_of(rule.place), note, {{mark, rule.text}}}, rule.place.file, ascii_lower(title)});
  }
  return fold(title, std::move(entries), kItemsShown, options);
}

std::string origin_of(const Rule& from, const Rule& to) {
  if (from.place.file != to.place.file) return fmt::format("moved from `{}`", from.place.file);
  return from.section.empty() ? "moved from the top of the file" : fmt::format("moved from \"{}\"", from.section);
}

bool has_aspect(const diff::Edit& edit, diff::Aspect aspect) {
  return std::ranges::count(edit.changes, aspect, &diff::Change::aspect) > 0;
}

Entry entry_of(const diff::Edit& edit, const DiffResult& result) {
  const Rule& from = result.base.snapshot.corpus.rules[edit.base];
  const Rule& to = result.head.snapshot.corpus.rules[edit.head];
  std::vector<std::string> notes;
  notes.reserve(edit.changes.size() + 1);
  for (const diff::Change& change : edit.changes) notes.push_back(describe(change));
  if (edit.moved) notes.push_back(origin_of(from, to));
  Entry entry{{location_of(to.place), join(notes, "; ")}, to.place.file};
  if (split_words(from.text) == split_words(to.text)) {
    entry.item.lines = {{' ', to.text}};
    entry.fate = edit.changes.empty() ? entry.item.note : "with " + entry.item.note;
  } else {
    entry.item.lines = {{'-', from.text}, {'+', to.text}};
    if (has_aspect(edit, diff::Aspect::wording)) entry.fate = "reworded";
  }
  return entry;
}

// The parts of a split or joined sentence share one item.
Section edit_section(std::string_view title, std::vector<diff::Edit> edits, const DiffResult& result,
                     const Options& options) {
  std::ranges::stable_partition(edits, [](const diff::Edit& edit) { return !has_aspect(edit, diff::Aspect::wording); });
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
  return fold(title, std::move(entries), kRulesPerFate, options);
}

}  // namespace

std::vector<Section> rule_sections(const DiffResult& result, const Options& options) {
  return {one_sided("Added", '+', result.head.snapshot.corpus, result.diff.added, options),
          one_sided("Removed", '-', result.base.snapshot.corpus, result.diff.removed, options),
          edit_section("Changed", result.diff.changed, result, options),
          edit_section("Moved", result.diff.moved, result, options)};
}

}  // namespace rcg::report
