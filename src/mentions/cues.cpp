#include "mentions/cues.hpp"

#include "mentions/words.hpp"

namespace rcg::mentions {
namespace {

struct CueRow {
  Cue cue;
  std::string_view section;
  std::string_view row;
};

constexpr CueRow kCueRows[] = {
    {Cue::gone, "stance", "gone"},
    {Cue::negation, "stance", "negations"},
    {Cue::touching, "stance", "touching"},
    {Cue::example, "stance", "examples"},
    {Cue::condition, "stance", "conditions"},
    {Cue::making, "stance", "making"},
    {Cue::unsure, "stance", "unsure"},
    {Cue::to_come, "stance", "to come"},
    {Cue::vague, "stance", "vague"},
    {Cue::other_project, "stance", "other projects"},
    {Cue::dismissing_context, "context", "dismissing"},
    {Cue::illustrating_context, "context", "illustrating"},
    {Cue::loosening_context, "context", "loosening"},
    {Cue::making_context, "context", "making"},
    {Cue::original_before, "copies", "original before"},
    {Cue::original_after, "copies", "original after"},
    {Cue::copy_before, "copies", "copy before"},
    {Cue::copy_after, "copies", "copy after"},
    {Cue::of_a_release, "versions", "of a release"},
    {Cue::of_a_feature, "versions", "of a feature"},
    {Cue::page, "versions", "pages"},
    {Cue::minimum, "versions", "minimum"},
    {Cue::unit, "versions", "units"},
    {Cue::setting, "settings", "subjects"},
};

const Phrases& cue_phrases() {
  static const Phrases phrases = [] {
    Phrases made;
    for (const auto& [cue, section, row] : kCueRows) {
      for (const std::string_view word : words(section, row)) made.add(word, static_cast<std::size_t>(cue));
    }
    return made;
  }();
  return phrases;
}

bool is_part_of_name(std::string_view text, const Phrases::Found& found) {
  if (!is_alpha(text[found.start])) return false;
  const auto joins = [](char c) { return is_word_part(c) || c == '/' || c == '-'; };
  if (found.start > 0 && (joins(text[found.start - 1]) || text[found.start - 1] == '.')) return true;
  const std::string_view after = text.substr(found.end);
  return !after.empty() && (joins(after[0]) || (after[0] == '.' && after.size() > 1 && is_word_part(after[1])));
}

bool is_gap(std::string_view text, std::size_t start, std::size_t end, std::size_t widest) {
  return start <= end && end - start <= widest && std::ranges::none_of(text.substr(start, end - start), is_word_part);
}

}  // namespace

Cues::Cues(std::string_view text) : text_(text), found_(cue_phrases().find_all(text)) {
  std::erase_if(found_, [&](const Phrases::Found& found) { return is_part_of_name(text, found); });
  for (const Phrases::Found& found : found_) present_ |= 1U << found.tag;
}

bool Cues::has_just_before(Cue cue, std::size_t at, std::size_t gap) const {
  return any(cue, [&](std::size_t, std::size_t end) { return is_gap(text_, end, at, gap); });
}

bool Cues::has_just_after(Cue cue, std::size_t at, std::size_t gap) const {
  return any(cue, [&](std::size_t start, std::size_t) { return is_gap(text_, at, start, gap); });
}

}  // namespace rcg::mentions
