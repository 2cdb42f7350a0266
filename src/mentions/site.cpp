#include "mentions/site.hpp"

#include <algorithm>

#include "mentions/words.hpp"
#include "rcg/mentions/mentions.hpp"
#include "rcg/support/pattern.hpp"

namespace rcg::mentions {
namespace {

using Stance = Mention::Stance;

// "the platform repository", but not "this repository" or "the repo root".
bool tells_of_another_project(std::string_view prose, const Cues& cues) {
  std::size_t from = 0;
  return cues.any(Cue::other_project, [&](std::size_t start, std::size_t end) {
    static const Pattern name(R"((?<![\w\x1a-])([\w\x1a-]+)\W{0,3} \z)");
    static const Pattern part(R"(\A (?:root|pattern|layer|interface|implementation|class))");
    const auto named = part.is_in(prose.substr(end)) ? std::nullopt : name.find(prose.substr(from, start - from));
    if (!named) return false;
    from = end;
    return !contains(words("stance", "this project"), ascii_lower((*named)[1]));
  });
}

bool is_negated(const Cues& cues, std::string_view before) {
  bool is_about_touching = false;
  const bool has_negation = cues.any(Cue::negation, [&](std::size_t, std::size_t end) {
    static const Pattern new_clause(R"([;:|(]| - | – |—|, (?:use|run|but))");
    if (end > before.size() || new_clause.is_in(before.substr(end))) return false;
    is_about_touching = cues.has_between(Cue::touching, end, before.size());
    return true;
  });
  return has_negation && !is_about_touching;
}

bool tells_of_making(const Cues& cues, std::string_view before) {
  const std::string_view signs = ending_of(before).signs;
  return has_text(signs, "→") || has_text(signs, "->") || cues.any(Cue::making, [&](std::size_t, std::size_t end) {
    static const Pattern few_words(R"(\A(?:[^\w\x1a]++\w++){0,4}\W*+\z)");
    return end == before.size() || (end < before.size() && few_words.is_in(before.substr(end)));
  });
}

// "`a` or `b`"
bool is_an_alternative(const Ending& before, std::string_view after) {
  if (before.word == "or" && before.signs.starts_with(' ') && before.rest.ends_with(' ') &&
      contains(ending_of(before.rest).signs, kBlank))
    return true;
  after.remove_prefix(opening_signs(after).size());
  return after.starts_with("or ") && contains(opening_signs(after.substr(2)), kBlank);
}

// In "register new pages in `urls.py`" the pages are new, and the file is there.
std::string_view without_new_content(std::string_view before) {
  static const Pattern new_inside(R"((?i)\bnew(?: \w+){1,2} (?:in|to) \W*\z)");
  const auto match = new_inside.find(before);
  return match ? before.substr(0, offset_in(before, (*match)[0])) : before;
}

Stance stance_of(const Site& site, std::string_view written, Mention::Kind kind) {
  const Cues& cues = site.cues;
  const bool can_be_made = kind == Mention::Kind::path || kind == Mention::Kind::symbol;
  std::string_view before = site.prose_before(written);
  if (cues.has(Cue::making) && is_source_code(written)) before = without_new_content(before);
  if (cues.has(Cue::gone) || is_negated(cues, before)) return Stance::dismissed;
  if (cues.has(Cue::unsure) || tells_of_another_project(site.prose, cues) ||
      (can_be_made && tells_of_making(cues, before)))
    return Stance::loose;
  const Ending ending = ending_of(before);
  // A sample name shows a style, and does so whether or not it is in use.
  if (cues.has_between(Cue::example, 0, before.size()) || (ending.word == "as" && ending.signs.starts_with(' ')))
    return kind == Mention::Kind::symbol ? Stance::loose : Stance::illustrative;
  const bool is_quoted = std::ranges::count(before, '"') % 2 == 1;
  const bool is_illustrative = is_quoted || cues.has_between(Cue::condition, 0, before.size()) ||
                               is_an_alternative(ending, site.prose_after(written)) || cues.has(Cue::vague) ||
                               (can_be_made && site.around.tells_of_making);
  return is_illustrative ? Stance::illustrative : Stance::asserted;
}

}  // namespace

void Surroundings::add(std::string_view prose) {
  const Cues cues(prose);
  const auto is_of_what_follows = [&](std::size_t, std::size_t end) {
    static const Pattern event(R"(\A (?:\w+ing|you|each|every|any|a|commit)\b)");
    return !event.is_in(prose.substr(end));
  };
  constexpr std::string_view kContrast = "instead of";
  if (cues.any(Cue::dismissing_context, is_of_what_follows) ||
      ascii_lower(prose.substr(opening_signs(prose).size(), kContrast.size())) == kContrast)
    stance = Stance::dismissed;
  if (cues.has(Cue::illustrating_context)) stance = std::max(stance, Stance::illustrative);
  if (cues.has(Cue::loosening_context) || tells_of_another_project(prose, cues))
    stance = std::max(stance, Stance::loose);
  tells_of_making |= cues.has(Cue::making_context);
  lists_requirements |= cues.has(Cue::minimum);
}

std::string_view Site::prose_before(std::string_view written) const {
  return prose.substr(0, offset_in(text, written));
}

std::string_view Site::prose_after(std::string_view written) const {
  return prose.substr(offset_in(text, written) + written.size());
}

Mention& Site::add(Mention::Kind kind, Mention::Form form, std::string_view name, std::string_view written) const {
  const auto rows = std::ranges::count(text.substr(0, offset_in(text, written)), '\n');
  found.push_back({.kind = kind,
                   .form = form,
                   .stance = std::max(around.stance, stance_of(*this, written, kind)),
                   .name = std::string(name),
                   .written = std::string(written),
                   .line = line + static_cast<int>(rows),
                   .group = group});
  return found.back();
}

}  // namespace rcg::mentions
