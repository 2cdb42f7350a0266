#include "mentions/site.hpp"

#include <algorithm>

#include "mentions/words.hpp"
#include "rcg/mentions/mentions.hpp"

namespace rcg::mentions {
namespace {

using Stance = Mention::Stance;

// "the platform repository", but not "this repository" or "the repo root".
bool tells_of_another_project(std::string_view prose) {
  static const Pattern project(R"(([\w\x1a-]+)\W{0,3} )" + any_word("stance", "other projects") +
                               R"((?![ -](?:root|pattern|layer|interface|implementation|class)))");
  return std::ranges::any_of(project.find_all(prose), [](const Pattern::Match& match) {
    return !contains(words("stance", "this project"), ascii_lower(match[1]));
  });
}

bool is_negated(std::string_view before) {
  static const Pattern negation(any_word("stance", "negations") +
                                R"(((?:(?![;:|(]| [-–] |—|, (?:use|run|but)).|\n)*)\z)");
  static const Pattern touching(any_word("stance", "touching"));
  const auto match = negation.find(before);
  return match && !touching.is_in((*match)[1]);
}

Stance stance_of(const Site& site, std::string_view written, Mention::Kind kind) {
  static const Pattern gone(any_word("stance", "gone"));
  static const Pattern example(any_word("stance", "examples") + R"(|\bas \W*\z)");
  static const Pattern making(any_word("stance", "making") + R"((?:[^\w\x1a]+\w+){0,4}[\W\x1a]*\z|(?:→|->)\W*\z)");
  static const Pattern condition(any_word("stance", "conditions"));
  static const Pattern vague(any_word("stance", "vague"));
  static const Pattern unsure(any_word("stance", "unsure"));
  static const Pattern alternative_before(R"(\x1a\W* or \W*\z)");
  static const Pattern alternative_after(R"(\A\W*or \W*\x1a)");
  const bool can_be_made = kind == Mention::Kind::path || kind == Mention::Kind::symbol;
  std::string_view before = site.prose_before(written);
  // In "register new pages in `urls.py`" the pages are new, and the file is there.
  static const Pattern new_inside(R"((?i)\bnew(?: \w+){1,2} (?:in|to) \W*\z)");
  if (const auto match = is_source_code(written) ? new_inside.find(before) : std::nullopt)
    before = before.substr(0, offset_in(before, (*match)[0]));
  if (gone.is_in(site.prose) || is_negated(before)) return Stance::dismissed;
  if (unsure.is_in(site.prose) || tells_of_another_project(site.prose) || (can_be_made && making.is_in(before)))
    return Stance::loose;
  // A sample name shows a style, and does so whether or not it is in use.
  if (example.is_in(before)) return kind == Mention::Kind::symbol ? Stance::loose : Stance::illustrative;
  const bool is_quoted = std::ranges::count(before, '"') % 2 == 1;
  const bool is_illustrative = is_quoted || condition.is_in(before) || alternative_before.is_in(before) ||
                               alternative_after.is_in(site.prose_after(written)) || vague.is_in(site.prose) ||
                               (can_be_made && site.around.tells_of_making);
  return is_illustrative ? Stance::illustrative : Stance::asserted;
}

}  // namespace

void Surroundings::add(std::string_view prose) {
  static const Pattern dismissing(any_word("context", "dismissing") +
                                  R"((?! (?:\w+ing|you|each|every|any|a|commit)\b)|\A\W*(?i:instead of))");
  static const Pattern illustrating(any_word("context", "illustrating"));
  static const Pattern loosening(any_word("context", "loosening"));
  static const Pattern making(any_word("context", "making"));
  static const Pattern minimum(any_word("versions", "minimum"));
  if (dismissing.is_in(prose)) stance = Stance::dismissed;
  if (illustrating.is_in(prose)) stance = std::max(stance, Stance::illustrative);
  if (loosening.is_in(prose) || tells_of_another_project(prose)) stance = std::max(stance, Stance::loose);
  tells_of_making |= making.is_in(prose);
  lists_requirements |= minimum.is_in(prose);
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
