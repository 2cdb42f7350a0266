#include <algorithm>

#include "mentions/site.hpp"
#include "mentions/words.hpp"
#include "rcg/support/pattern.hpp"

namespace rcg::mentions {
namespace {

constexpr std::size_t kLongestName = 60;

// What stands before a number.
struct Product {
  std::string_view name;  // up to three words
  std::string_view last_word;
  std::string_view sign;
};

std::size_t start_of_name(std::string_view text, std::size_t end) {
  while (end > 0 && (is_word_part(text[end - 1]) || contains(std::string_view(".@/+#-"), text[end - 1]))) --end;
  return end;
}

std::optional<Product> product_at_end(std::string_view text) {
  static const Pattern between(
      R"((?<=[A-Za-z+#])(?=[*` :@>=~^])[*`]*(?:(?i: version)?[*`]*:?[*`]* +(?:\| *)?[(*`]*|(?=[@>=~^])))"
      R"((@|>=|≥|==|~=|\^|~)? ?\z)");
  text.remove_prefix(text.size() - std::min(text.size(), kLongestName));
  const auto signs = between.find(text);
  if (!signs) return std::nullopt;
  const std::size_t end = offset_in(text, (*signs)[0]);
  const std::size_t last = start_of_name(text, end);
  std::size_t first = last;
  for (int more = 0; more < 2 && first > 0 && text[first - 1] == ' '; ++more) {
    const std::size_t earlier = start_of_name(text, first - 1);
    if (earlier == first - 1) break;
    first = earlier;
  }
  return Product{text.substr(first, end - first), text.substr(last, end - last), (*signs)[1]};
}

bool starts_with_cue(std::string_view text, Cue cue) {
  return text.starts_with(' ') && Cues(text).has_just_after(cue, 1, 0);
}

// By what comes after the number, as in "3 or 4" and "20 lines".
bool is_a_quantity(std::string_view after) {
  static const Pattern goes_on(R"(\A(?: ?(?:,|/|or|and|&|→|->) ?v?\d|-[A-Za-z]|\s?%))");
  after.remove_prefix(std::min(after.find_first_not_of("*`"), after.size()));
  return goes_on.is_in(after) || starts_with_cue(after, Cue::unit);
}

bool is_open_ended(std::string_view after) {
  static const Pattern open_end(
      R"(\A[*`]*(?:\+| ?\(?(?i:or|and) (?i:newer|later|higher|above|greater|up)| ?(?:-|–|to|through) ?\d| ?\(?(?i:minimum)))");
  return open_end.is_in(after);
}

// As against what the project uses.
bool tells_of_a_release(const Site& site, std::string_view before, std::string_view after, bool is_minimum) {
  static const Pattern made_with(R"((?i)\b(?:build|built|written|runs?) (?:with|in|on) \W{0,3}\z)");
  // "8.1+ enums"
  static const Pattern qualifies(
      R"(\A\+ (?!(?:and|or|with|is|are|for|to|required|only|via|on|in)\b)[a-z\xc3-\xe1\xe3-\xed])");
  // "Use enums (8.1+)" tells when they came.
  static const Pattern advice(R"((?:\b(?i:use|prefer) +\S+ |\x1a).*\(\W*\z)");
  static const Pattern in_link_text(R"(\A[^\[\]]*\]\()");
  static const Pattern gap(R"(\A \W{0,3}\z)");
  const bool follows_cue = site.cues.any(Cue::of_a_release, [&](std::size_t, std::size_t end) {
    return end < before.size() && gap.is_in(before.substr(end));
  });
  return (follows_cue && !made_with.is_in(before)) || (is_minimum && advice.is_in(before)) ||
         site.cues.has(Cue::of_a_feature) || qualifies.is_in(after) || in_link_text.is_in(after) ||
         starts_with_cue(after, Cue::page);
}

}  // namespace

void read_versions(const Site& site) {
  if (std::ranges::none_of(site.text, is_digit)) return;
  static const Pattern number(R"((?<![\w.#/-])v?(\d{1,3}(?:\.\d{1,3}){0,2})(?:\.x)*(?![\w/:]|[.,]\d))");
  for (const Pattern::Match& match : number.find_all(site.text)) {
    const std::size_t start = offset_in(site.text, match[0]);
    const std::string_view after = site.text.substr(start + match[0].size());
    const bool is_list_number = after.starts_with(')') && !has_text(site.text.substr(0, start), "(");
    if (is_list_number || is_a_quantity(after)) continue;
    const auto named = product_at_end(site.text.substr(0, start));
    if (!named) continue;
    const auto& [name, last_word, sign] = *named;
    // "retry 3" counts, where "React 19" and "react 19.1" name a release.
    const bool is_marked = match[0] != match[1] || has_text(match[1], ".") || !sign.empty();
    if (!is_marked && std::ranges::none_of(last_word, is_upper)) continue;
    const std::string_view written(last_word.data(), offset_in(last_word, match[1]) + match[1].size());
    Mention& version = site.add(Mention::Kind::version, Mention::Form::prose, name, written);
    version.value = match[1];
    const bool is_minimum = sign == ">=" || sign == "≥" || is_open_ended(after) || site.cues.has(Cue::minimum) ||
                            site.around.lists_requirements;
    if (is_minimum) version.trait = Mention::Trait::minimum;
    if (tells_of_a_release(site, site.prose_before(written), after, is_minimum)) doubt(version);
  }
}

}  // namespace rcg::mentions
