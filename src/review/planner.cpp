#include <map>
#include <set>
#include <tuple>

#include "rcg/review/task.hpp"
#include "rcg/support/tokens.hpp"

namespace rcg::review {
namespace {

// For the instructions, and a first few findings.
constexpr std::size_t kFrameBytes = 6'000;
constexpr std::size_t kBytesOfLineNumber = 7;
constexpr std::size_t kBytesOfFileHeader = 160;
// Any two must fit one task. Smaller ones pack better, and larger ones keep more of a file together.
constexpr std::size_t kExcerptsPerTask = 4;

// Gathers the excerpts of one task, each time the one that brings the most strangers together.
class Packer {
 public:
  Packer(const std::vector<Excerpt>& excerpts, const Coverage& coverage, std::size_t room)
      : excerpts_(excerpts), coverage_(coverage), room_(room), entries_(excerpts.size()) {
    for (std::size_t i = 0; i < excerpts.size(); ++i) {
      for (const std::size_t statement : excerpts[i].statements) {
        const std::size_t cohort = coverage.cohort_of(statement);
        entries_[i].cohorts.insert(cohort);
        entries_[i].is_new |= coverage.owes(cohort, cohort);
        if (coverage.is_unread(statement)) entries_[i].unread.insert(cohort);
      }
    }
  }

  std::optional<Task> pack() && {
    const auto first = std::ranges::find_if(entries_, [&](const Entry& entry) {
      return !entry.unread.empty() &&
             std::ranges::any_of(entries_, [&](const Entry& other) { return owes(entry, other); });
    });
    if (first == entries_.end()) return std::nullopt;
    for (std::optional<std::size_t> next = static_cast<std::size_t>(first - entries_.begin()); next; next = best())
      take(*next);
    const std::set<std::size_t> asked = cohorts_asked();
    add_context(asked);
    return task_with(asked);
  }

 private:
  struct Entry {
    std::set<std::size_t> cohorts;
    std::set<std::size_t> unread;
    bool is_new = false;  // some of it was never in question
    bool is_taken = false;
    std::size_t meetings = 0;  // that taking it would bring about
  };

  bool owes(const Entry& entry, const Entry& other) const {
    return std::ranges::any_of(entry.unread, [&](std::size_t cohort) {
      return std::ranges::any_of(other.cohorts, [&](std::size_t theirs) { return coverage_.owes(cohort, theirs); });
    });
  }

  bool fits(std::size_t index) const { return !entries_[index].is_taken && excerpts_[index].bytes <= room_; }

  void take(std::size_t index) {
    Entry& taken = entries_[index];
    taken.is_taken = true;
    room_ -= excerpts_[index].bytes;
    shown_.insert(taken.cohorts.begin(), taken.cohorts.end());
    for (Entry& entry : entries_)
      entry.meetings += !entry.is_taken && (owes(entry, taken) || owes(taken, entry)) ? 1 : 0;
  }

  std::optional<std::size_t> best() const {
    std::optional<std::size_t> best;
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      if (!fits(i) || (entries_[i].meetings == 0 && !entries_[i].is_new)) continue;
      if (!best || entries_[i].meetings > entries_[*best].meetings) best = i;
    }
    return best;
  }

  std::set<std::size_t> cohorts_asked() const {
    std::set<std::size_t> asked;
    for (const std::size_t cohort : shown_) {
      if (std::ranges::any_of(shown_, [&](std::size_t other) { return coverage_.owes(cohort, other); }))
        asked.insert(cohort);
    }
    return asked;
  }

  // What they have met already may still hold the exception that settles a new clash.
  void add_context(const std::set<std::size_t>& asked) {
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      const auto bears_on_task = [&](std::size_t cohort) {
        return std::ranges::any_of(asked, [&](std::size_t other) { return coverage_.apply_together(cohort, other); });
      };
      if (!fits(i) || std::ranges::none_of(entries_[i].cohorts, bears_on_task)) continue;
      entries_[i].is_taken = true;
      room_ -= excerpts_[i].bytes;
    }
  }

  Task task_with(const std::set<std::size_t>& asked) const {
    Task task{.spare_bytes = room_};
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      if (!entries_[i].is_taken) continue;
      task.excerpts.push_back(&excerpts_[i]);
      task.shown.insert(task.shown.end(), excerpts_[i].statements.begin(), excerpts_[i].statements.end());
    }
    std::ranges::sort(task.shown);
    std::ranges::copy_if(task.shown, std::back_inserter(task.asked),
                         [&](std::size_t statement) { return asked.contains(coverage_.cohort_of(statement)); });
    return task;
  }

  const std::vector<Excerpt>& excerpts_;
  const Coverage& coverage_;
  std::size_t room_;
  std::vector<Entry> entries_;
  std::set<std::size_t> shown_;  // cohorts
};

// The sheet in its smallest parts: single lines, or those that a statement runs over.
std::vector<Excerpt> smallest_parts(const Corpus& corpus, const Sheet& sheet) {
  std::multimap<int, std::size_t> by_line;
  for (const std::size_t statement : sheet.statements)
    by_line.emplace(std::max(corpus.statements[statement].place.line, 1), statement);
  std::vector<Excerpt> parts;
  for (int line = 1; std::cmp_less_equal(line, sheet.lines.size()); ++line) {
    if (parts.empty() || line > parts.back().end_line) parts.push_back({&sheet, line, line});
    Excerpt& part = parts.back();
    const std::string shown = as_shown(sheet.lines[static_cast<std::size_t>(line) - 1]);
    part.bytes += shown.empty() ? 0 : shown.size() + kBytesOfLineNumber;
    for (auto [each, end] = by_line.equal_range(line); each != end; ++each) {
      part.statements.push_back(each->second);
      part.end_line = std::max(part.end_line, corpus.statements[each->second].place.end_line);
    }
    part.end_line = std::min(part.end_line, static_cast<int>(sheet.lines.size()));
  }
  return parts;
}

}  // namespace

Planner::Planner(const Corpus& corpus, const std::vector<Sheet>& sheets, std::size_t task_tokens)
    : room_(std::max(task_tokens, kLeastTaskTokens) * kBytesPerToken - kFrameBytes) {
  for (const Sheet& sheet : sheets) cut(corpus, sheet);
}

void Planner::cut(const Corpus& corpus, const Sheet& sheet) {
  const std::size_t header = std::min(kBytesOfFileHeader * sheet.files.size(), room_ / kExcerptsPerTask / 2);
  const std::size_t largest = room_ / kExcerptsPerTask;
  bool is_open = false;
  for (const Excerpt& part : smallest_parts(corpus, sheet)) {
    if (part.bytes + header > room_ / 2) {
      oversized_.insert(oversized_.end(), part.statements.begin(), part.statements.end());
      is_open = false;
      continue;
    }
    // A heading is the better place to cut.
    const bool is_heading =
        !part.statements.empty() && corpus.statements[part.statements.front()].kind == StatementKind::heading;
    if (!is_open || excerpts_.back().bytes + part.bytes > (is_heading ? largest * 3 / 4 : largest))
      excerpts_.push_back({&sheet, part.line, part.line, header});
    is_open = true;
    Excerpt& excerpt = excerpts_.back();
    excerpt.end_line = part.end_line;
    excerpt.bytes += part.bytes;
    excerpt.statements.insert(excerpt.statements.end(), part.statements.begin(), part.statements.end());
  }
}

std::optional<Task> Planner::next(const Coverage& coverage) const { return Packer(excerpts_, coverage, room_).pack(); }

}  // namespace rcg::review
