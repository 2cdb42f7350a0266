#include "mentions/site.hpp"
#include "mentions/words.hpp"

namespace rcg::mentions {

void read_versions(const Site& site) {
  static const Pattern number(R"((?<![\w.#/-])v?(\d{1,3}(?:\.\d{1,3}){0,2})(?:\.x)*(?![\w/:]|[.,]\d))");
  // Up to three words, and the signs between them and the number.
  static const Pattern product(
      R"(((?:[\w.@/+#-]+ ){0,2}?([\w.@/+#-]*[A-Za-z+#]))[*`]*(?:(?i: version)?[*`]*:?[*`]* +(?:\| *)?[(*`]*|(?=[@>=~^]))(@|>=|≥|==|~=|\^|~)? ?\z)");
  static const Pattern open_ended(
      R"(\A[*`]*(?:\+| ?\(?(?i:or|and) (?i:newer|later|higher|above|greater|up)| ?(?:-|–|to|through) ?\d| ?\(?(?i:minimum)))");
  static const Pattern no_version(R"(\A[*`]*(?: ?(?:,|/|or|and|&|→|->) ?v?\d|-[A-Za-z]|\s?%| )" +
                                  any_word("versions", "units") + ")");
  static const Pattern of_a_release(any_word("versions", "of a release") + R"( \W{0,3}\z)");
  static const Pattern made_with(R"((?i)\b(?:build|built|written|runs?) (?:with|in|on) \W{0,3}\z)");
  static const Pattern minimum(any_word("versions", "minimum"));
  static const Pattern of_a_feature(any_word("versions", "of a feature"));
  // "8.1+ enums"
  static const Pattern qualifies(
      R"(\A\+ (?!(?:and|or|with|is|are|for|to|required|only|via|on|in)\b)[a-z\xc3-\xe1\xe3-\xed])");
  // "Use enums (8.1+)" tells when they came.
  static const Pattern advice(R"((?:\b(?i:use|prefer) +\S+ |\x1a).*\(\W*\z)");
  static const Pattern titles_a_page(R"(\A[^\[\]]*\]\(|\A )" + any_word("versions", "pages"));
  constexpr std::size_t kLongestName = 60;
  for (const Pattern::Match& match : number.find_all(site.text)) {
    const std::size_t start = offset_in(site.text, match[0]);
    const auto named = product.find(site.text.substr(0, start), start - std::min(start, kLongestName));
    const std::string_view after = site.text.substr(start + match[0].size());
    const bool is_list_number = after.starts_with(')') && !has_text(site.text.substr(0, start), "(");
    if (!named || is_list_number || no_version.is_in(after)) continue;
    const std::string_view last_word = (*named)[2];
    // "retry 3" counts, where "React 19" and "react 19.1" name a release.
    const bool is_marked = match[0] != match[1] || has_text(match[1], ".") || !(*named)[3].empty();
    if (!is_marked && std::ranges::none_of(last_word, is_upper)) continue;
    const std::string_view written(last_word.data(), offset_in(last_word, match[1]) + match[1].size());
    Mention& version = site.add(Mention::Kind::version, Mention::Form::prose, (*named)[1], written);
    version.value = match[1];
    const std::string_view sign = (*named)[3];
    if (sign == ">=" || sign == "≥" || open_ended.is_in(after) || minimum.is_in(site.prose) ||
        site.around.lists_requirements)
      version.trait = Mention::Trait::minimum;
    const std::string_view before = site.prose_before(written);
    if ((of_a_release.is_in(before) && !made_with.is_in(before)) ||
        (version.trait == Mention::Trait::minimum && advice.is_in(before)) || of_a_feature.is_in(site.prose) ||
        qualifies.is_in(after) || titles_a_page.is_in(after))
      doubt(version);
  }
}

}  // namespace rcg::mentions
