#include "review/wear.hpp"

#include <set>

#include "rcg/diff/normalised_text.hpp"
#include "rcg/support/text.hpp"
#include "rcg/vocabulary/word_lists.hpp"

namespace rcg::review {
namespace {

using WordSet = std::set<std::string>;

WordSet beyond(const WordSet& words, const WordSet& others) {
  WordSet rest;
  std::ranges::set_difference(words, others, std::inserter(rest, rest.end()));
  return rest;
}

// "Never", "do not" and "don't" are one negation.
std::multiset<std::string> turning_words(const std::string& text) {
  std::multiset<std::string> turning;
  for (const std::string& word : diff::NormalisedText(text).words) {
    if (vocabulary::is_listed(word, "denials")) turning.emplace("not");
    if (vocabulary::is_listed(word, "turning words")) turning.insert(word);
  }
  return turning;
}

// Numbers, code, and what is spelt as only a name is.
WordSet literals_of(const std::string& text) {
  WordSet literals;
  bool is_code = false;
  for (const std::string_view piece : split(text, '`')) {
    if (is_code) literals.emplace(piece);
    for (std::string_view word : is_code ? std::vector<std::string_view>() : split_words(piece)) {
      word.remove_prefix(std::min(word.find_first_not_of("*_\"'([|"), word.size()));
      word = word.substr(0, word.find_last_not_of("*_\"')]|.,;:!?") + 1);
      const bool is_mixed_case =
          word.size() > 1 && std::ranges::any_of(word.substr(1), is_upper) && std::ranges::any_of(word, is_lower);
      if (is_mixed_case || word.starts_with('-') || word.find_first_of("0123456789/_.=<>") != std::string_view::npos)
        literals.emplace(word);
    }
    is_code = !is_code;
  }
  return literals;
}

struct Substance {
  WordSet words;  // that carry meaning, each in the form that its synonyms and inflections share
  WordSet names;
  bool has_negation = false;
};

Substance substance_of(const std::string& text, const extract::Extractor& extractor) {
  Substance substance;
  for (const Phrase& word : extractor.words_of(text)) {
    substance.has_negation |= word.is_negated;
    for (const Term& term : word.terms) {
      if (term.is_telling()) substance.words.insert(term.key);
      if (term.shape >= Term::Shape::name) substance.names.insert(term.key);
    }
  }
  return substance;
}

}  // namespace

Wear wear_of_text(const config::Wording& before, const std::string& text, const extract::Extractor& extractor) {
  const Substance was = substance_of(before.text, extractor);
  const Substance is = substance_of(text, extractor);
  if (literals_of(before.text) != literals_of(text) || was.names != is.names || was.has_negation != is.has_negation ||
      turning_words(before.text) != turning_words(text))
    return Wear::altered;
  const diff::NormalisedText old_words(before.text);
  const diff::NormalisedText new_words(text);
  if (old_words.words == new_words.words || diff::is_respelling(old_words, new_words)) return Wear::restated;
  // There is no telling, in a language without a vocabulary.
  if (was.words.empty()) return Wear::altered;
  // A plain word can be a value too. It is taken for one if the reader quoted it, and another has come in its place.
  const WordSet lost = beyond(was.words, is.words);
  const WordSet at_issue = before.quote.empty() ? was.words : substance_of(before.quote, extractor).words;
  const bool is_replaced = !beyond(is.words, was.words).empty() && beyond(lost, at_issue) != lost;
  return is_replaced ? Wear::altered : Wear::reworded;
}

Wear wear_of_context(const std::string& before, const std::string& after) {
  if (before == after) return Wear::none;
  return turning_words(before) == turning_words(after) ? Wear::moved : Wear::altered;
}

}  // namespace rcg::review
