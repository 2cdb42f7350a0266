#include "extract/english.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "rcg/support/text.hpp"

namespace rcg::extract {
namespace {

using namespace std::string_view_literals;

struct Respelling {
  std::string_view from;
  std::string_view to;
};

constexpr Respelling kOddWords[]{{"skis", "ski"},     {"skies", "sky"},     {"dying", "die"},    {"lying", "lie"},
                                 {"tying", "tie"},    {"idly", "idl"},      {"gently", "gentl"}, {"ugly", "ugli"},
                                 {"early", "earli"},  {"only", "onli"},     {"sky", "sky"},      {"news", "news"},
                                 {"singly", "singl"}, {"cosmos", "cosmos"}, {"howe", "howe"},    {"atlas", "atlas"},
                                 {"bias", "bias"},    {"andes", "andes"}};
constexpr std::size_t kLongestOddWord = 6;
constexpr std::string_view kUninflected[]{"inning",  "outing",  "canning", "herring",
                                          "earring", "proceed", "exceed",  "succeed"};

// Steps 2, 3 and 4. An ending stands before any shorter one that it ends in.
constexpr Respelling kDerivations[]{
    {"ational", "ate"}, {"tional", "tion"}, {"enci", "ence"}, {"anci", "ance"},   {"abli", "able"},   {"entli", "ent"},
    {"izer", "ize"},    {"ization", "ize"}, {"ation", "ate"}, {"ator", "ate"},    {"alism", "al"},    {"aliti", "al"},
    {"alli", "al"},     {"fulness", "ful"}, {"ousli", "ous"}, {"ousness", "ous"}, {"iveness", "ive"}, {"iviti", "ive"},
    {"biliti", "ble"},  {"bli", "ble"},     {"ogi", "og"},    {"fulli", "ful"},   {"lessli", "less"}, {"li", ""}};
constexpr Respelling kQualities[]{{"ational", "ate"}, {"tional", "tion"}, {"alize", "al"},
                                  {"icate", "ic"},    {"iciti", "ic"},    {"ical", "ic"},
                                  {"ful", ""},        {"ness", ""},       {"ative", ""}};
constexpr Respelling kResidues[]{{"al"},   {"ance"}, {"ence"}, {"er"},  {"ic"},  {"able"}, {"ible"}, {"ant"}, {"ement"},
                                 {"ment"}, {"ent"},  {"ism"},  {"ate"}, {"iti"}, {"ous"},  {"ive"},  {"ize"}, {"ion"}};

// Tells by a word's last two letters that it has none of some endings, which is the usual case.
class Sieve {
 public:
  constexpr Sieve(std::initializer_list<std::span<const Respelling>> tables) {
    for (const auto endings : tables) {
      for (const Respelling& ending : endings) before_[index_of(ending.from, 1)] |= 1U << index_of(ending.from, 2);
    }
  }

  // `word` has two letters or more.
  constexpr bool passes(std::string_view word) const {
    return ((before_[index_of(word, 1)] >> index_of(word, 2)) & 1) != 0;
  }

 private:
  static constexpr unsigned index_of(std::string_view word, std::size_t from_end) {
    return static_cast<unsigned>(word[word.size() - from_end]) % 32;
  }

  std::array<std::uint32_t, 32> before_{};  // by the last letter, a bit for each that may stand before it
};

// With the words in "s", "e" and "y", these are all that any step can change.
constexpr Respelling kOtherEndings[]{{"ed"}, {"ing"}, {"ll"}};
constexpr Sieve kAnyEnding{kOtherEndings, kDerivations, kQualities, kResidues};

// A "y" that is a consonant is spelt "Y" meanwhile.
constexpr bool is_vowel(char c) { return c == 'a' || c == 'e' || c == 'i' || c == 'o' || c == 'u' || c == 'y'; }

class Porter2 {
 public:
  // No step makes the word longer than it began, so it is changed in place.
  Porter2(char* letters, std::size_t size) : letters_(letters), size_(size) {}

  std::string_view stem() {
    bool has_consonant_y = false;
    for (std::size_t i = 0; i < size_; ++i) {
      if (letters_[i] != 'y' || (i > 0 && !is_vowel(letters_[i - 1]))) continue;
      letters_[i] = 'Y';
      has_consonant_y = true;
    }
    const std::string_view start = word().substr(0, 5);
    r1_ = start == "gener" || start == "arsen" ? 5 : word().substr(0, 6) == "commun" ? 6 : region_after(0);
    r2_ = region_after(r1_);
    drop_plural();
    if ((last() != 'g' && last() != 'd') || !contains(kUninflected, word())) {
      drop_participle();
      if (size_ > 2 && (last() == 'y' || last() == 'Y') && !is_vowel(letters_[size_ - 2])) letters_[size_ - 1] = 'i';
      drop_derivations();
      drop_silent_letter();
    }
    if (has_consonant_y) std::replace(letters_, letters_ + size_, 'Y', 'y');
    return word();
  }

 private:
  std::string_view word() const { return {letters_, size_}; }
  char last() const { return letters_[size_ - 1]; }
  bool ends(std::string_view ending) const { return last() == ending.back() && word().ends_with(ending); }
  bool has_vowel_before(std::size_t end) const { return std::any_of(letters_, letters_ + end, is_vowel); }

  void respell(std::size_t start, std::string_view ending) {
    size_ = start + ending.copy(letters_ + start, ending.size());
  }

  // Where what follows the first vowel and consonant begins.
  std::size_t region_after(std::size_t i) const {
    while (i < size_ && !is_vowel(letters_[i])) ++i;
    while (i < size_ && is_vowel(letters_[i])) ++i;
    return std::min(i + 1, size_);
  }

  bool is_short_syllable_before(std::size_t end) const {
    if (end < 2 || is_vowel(letters_[end - 1]) || !is_vowel(letters_[end - 2])) return false;
    return end == 2 || (!is_vowel(letters_[end - 3]) && !contains("wxY"sv, letters_[end - 1]));
  }

  void drop_plural() {
    if (last() != 's' && last() != 'd') return;
    if (ends("sses")) {
      size_ -= 2;
    } else if (ends("ies") || ends("ied")) {
      size_ -= size_ > 4 ? 2 : 1;
    } else if (last() == 's' && !ends("us") && !ends("ss") && has_vowel_before(size_ - 2)) {
      --size_;
    }
  }

  void drop_participle() {
    if (last() != 'd' && last() != 'g' && last() != 'y') return;
    const std::size_t end = ends("ly") ? size_ - 2 : size_;
    const std::string_view participle = word().substr(0, end);
    if (participle.ends_with("eed"sv)) {
      if (end - 3 >= r1_) size_ = end - 1;
      return;
    }
    const std::size_t start = participle.ends_with("ed"sv) ? end - 2 : participle.ends_with("ing"sv) ? end - 3 : 0;
    if (!has_vowel_before(start)) return;
    size_ = start;
    if (size_ > 1 && letters_[size_ - 2] == last() && contains("bdfgmnprt"sv, last())) {
      --size_;
    } else if (ends("at") || ends("bl") || ends("iz") || (size_ == r1_ && is_short_syllable_before(size_))) {
      respell(size_, "e");
    }
  }

  // Respells the longest of the endings, if it lies in the region and `may_follow` allows it where it starts.
  template <const auto& endings, class Test>
  void respell_ending(std::size_t region, Test may_follow) {
    static constexpr Sieve sieve{endings};
    if (size_ < region + 2 || !sieve.passes(word())) return;
    for (const auto& [from, to] : endings) {
      if (last() != from.back() || !word().ends_with(from)) continue;
      const std::size_t start = size_ - from.size();
      if (start >= region && may_follow(from, start)) respell(start, to);
      return;
    }
  }

  void drop_derivations() {
    respell_ending<kDerivations>(r1_, [&](std::string_view ending, std::size_t start) {
      const char before = letters_[start - 1];
      return ending == "ogi" ? before == 'l' : ending != "li" || contains("cdeghkmnrt"sv, before);
    });
    respell_ending<kQualities>(
        r1_, [&](std::string_view ending, std::size_t start) { return ending != "ative" || start >= r2_; });
    respell_ending<kResidues>(r2_, [&](std::string_view ending, std::size_t start) {
      return ending != "ion" || contains("st"sv, letters_[start - 1]);
    });
  }

  void drop_silent_letter() {
    const std::size_t start = size_ - 1;
    if (last() == 'e' ? start >= r2_ || (start >= r1_ && !is_short_syllable_before(start)) : start >= r2_ && ends("ll"))
      --size_;
  }

  char* letters_;
  std::size_t size_;
  std::size_t r1_ = 0;  // the algorithm's regions, in which an ending must lie
  std::size_t r2_ = 0;
};

}  // namespace

std::string_view singular(std::string_view word, Arena& arena) {
  if (word.size() < 3 || word.back() != 's' || word.ends_with("ss"sv) || !is_alpha(word.front())) return word;
  if (word.ends_with("ies"sv) && word.size() > 4) return arena.keep_joined(word.substr(0, word.size() - 3), "y");
  const bool sibilant =
      word.ends_with("es"sv) && (word.ends_with("sses"sv) || word.ends_with("xes"sv) || word.ends_with("shes"sv) ||
                                 (word.ends_with("ches"sv) && !word.ends_with("caches"sv)));
  return word.substr(0, word.size() - (sibilant ? 2 : 1));
}

std::string_view english_stem(std::string_view word, Arena& arena) {
  if (word.size() < 3) return word;
  const char last = word.back();
  if (last != 's' && last != 'e' && last != 'y' && !kAnyEnding.passes(word)) return word;
  if (!std::ranges::all_of(word, [](char c) { return is_alpha(c); })) return word;
  static constexpr Sieve odd_ending{kOddWords};
  if (word.size() <= kLongestOddWord && odd_ending.passes(word)) {
    for (const auto& [odd, its_stem] : kOddWords) {
      if (odd.front() == word.front() && odd == word) return its_stem;
    }
  }
  return Porter2(arena.writable_copy(word), word.size()).stem();
}

}  // namespace rcg::extract
