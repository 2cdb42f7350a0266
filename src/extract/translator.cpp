#include "extract/translator.hpp"

#include <array>
#include <optional>
#include <utility>

#include "extract/stemmer.hpp"
#include "extract/unicode.hpp"
#include "extract/word_pool.hpp"
#include "rcg/support/text.hpp"
#include "rcg/support/utf8.hpp"
#include "rcg/vocabulary/tables.hpp"

namespace rcg::extract {
namespace {

using Characters = std::span<const std::string_view>;

void add_characters(std::string_view text, std::vector<std::string_view>& characters) {
  while (!text.empty()) {
    const auto size = first_character(text).size;
    if (text.front() != ' ') characters.push_back(text.substr(0, size));
    text.remove_prefix(size);
  }
}

std::string joined(Characters characters, std::string_view separator = {}) {
  std::string text;
  for (const std::string_view character : characters) text.append(text.empty() ? "" : separator).append(character);
  return text;
}

bool is_unspaced_run(const Token& token) { return token.foreign && is_unspaced(script_of(token.lower)); }

// Without a dictionary, overlapping pairs are the best guess at Chinese words. Hiragana is grammar.
void emit_unknown(Characters characters, WordPool& pool, Tokens& out) {
  if (characters.empty() || script_of(characters.front()) == Script::hiragana) return;
  const auto emit = [&](Characters word) -> Token& {
    Token& token = out.emplace_back(pool.token({}, joined(word)));
    token.text = token.lower;
    token.foreign = true;
    return token;
  };
  if (script_of(characters.front()) != Script::han || characters.size() < 3) {
    emit(characters).shape = characters.size() == 1 ? Term::Shape::light : Term::Shape::word;
    return;
  }
  emit(characters.first(2));
  for (std::size_t i = 2; i < characters.size(); ++i) emit(characters.subspan(i - 1, 2)).text = characters[i];
}

struct Census {
  std::size_t words = 0;     // in Latin script
  std::size_t english = 0;   // function words among them
  std::size_t familiar = 0;  // in the English vocabulary at all
  std::array<std::size_t, static_cast<std::size_t>(Script::unsupported) + 1> by_script{};

  std::size_t& letters(Script script) { return by_script.at(static_cast<std::size_t>(script)); }
};

Census take_census(TokenView tokens) {
  Census census;
  for (const auto& token : tokens) {
    if (token.kind != Token::Kind::word || token.text.starts_with('"')) continue;
    if (token.foreign) {
      for (auto rest = token.lower; !rest.empty(); rest.remove_prefix(first_character(rest).size))
        ++census.letters(script_of(rest));
      continue;
    }
    if (script_of(token.lower) != Script::latin) continue;
    const Word& word = *token.word;
    if (word.part() != Part::none && token.lower.size() > 2) ++census.english;
    if (is_upper(token.text.empty() ? ' ' : token.text.front()) && &token != &tokens.front()) continue;  // a name
    ++census.words;
    if (word.written.value != nullptr ? token.lower.size() > 1 : word.is_known()) ++census.familiar;
  }
  return census;
}

// Whether the words are prose, and too few of them English.
bool is_unfamiliar(TokenView tokens, const Census& census) {
  if (census.english > 0 || census.familiar * 4 >= census.words) return false;
  const auto commas = std::ranges::count_if(tokens, [](const Token& token) { return token.is(","); });
  // A terse English line has few small words too.
  const bool has_accents = std::ranges::any_of(tokens, [](const Token& token) {
    return token.kind == Token::Kind::word && !std::ranges::all_of(token.lower, is_ascii);
  });
  return static_cast<std::size_t>(commas) * 4 < census.words && census.words >= (has_accents ? 6U : 10U);
}

}  // namespace

Translator::Translator() {
  for (const auto name : vocabulary::table_names()) {
    if (!name.starts_with("languages/")) continue;
    const vocabulary::Section about = vocabulary::first_section(name);
    for (const auto marker : about.items("markers")) markers_[marker] |= std::uint64_t{1} << languages_.size();
    Language& language = languages_.emplace_back();
    language.table = name;
    language.script = about.value("script");
    language.stemmer = about.value("stemmer");
    language.verb_last = about.value("verb") == "last";
  }
}

const Translator::Dictionary& Translator::dictionary_of(const Language& language) const {
  return language.dictionary.get([&] {
    Dictionary dictionary;
    std::optional<Stemmer> stemmer;
    if (!language.stemmer.empty()) stemmer.emplace(language.stemmer);
    std::vector<std::string_view> characters;
    const auto add = [&](std::string_view spelling, Sense sense) {
      const auto phrase = fold_case(spelling);
      characters.clear();
      if (!language.script.empty()) add_characters(phrase, characters);
      dictionary.words[dictionary.spellings.keep(language.script.empty() ? phrase : joined(characters, " "))] = sense;
      if (stemmer && phrase.size() > 4 && !has_text(phrase, " "))
        dictionary.stems[dictionary.spellings.keep((*stemmer)(phrase))] = sense;
    };
    for (const bool postposed : {false, true}) {
      for (const auto& row : vocabulary::table(language.table)[postposed ? "postpositions" : "words"].rows) {
        for (const auto spelling : row.items) add(spelling, {row.key, postposed});
      }
    }
    for (const auto& [phrase, english] : terms_) add(phrase, {english});
    return dictionary;
  });
}

// The language with the most markers, if they outnumber the English function words.
const Translator::Language* Translator::most_marked(TokenView tokens, std::size_t english) const {
  std::vector<std::size_t> counts;  // by language
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].kind != Token::Kind::word) continue;
    const auto [alone, continues] = markers_.start(tokens[i].lower);
    const auto* pair =
        i == 0 && continues ? markers_.find(joined(std::array{tokens[0].lower, at(tokens, 1).lower}, " ")) : nullptr;
    for (auto marked = (alone != nullptr ? *alone : 0) | (pair != nullptr ? *pair : 0); marked != 0;
         marked &= marked - 1) {
      counts.resize(languages_.size());
      // One marker is enough where it opens the sentence, or is too long to be a chance abbreviation.
      counts[std::countr_zero(marked)] += i == 0 || tokens[i].lower.size() > 3 ? 2 : 1;
    }
  }
  const auto most = std::ranges::max_element(counts);
  return most != counts.end() && *most >= 2 && *most > english ? &languages_[most - counts.begin()] : nullptr;
}

const Translator::Language* Translator::identify(TokenView tokens, bool& unsupported) const {
  Census census = take_census(tokens);
  const auto kana = census.letters(Script::hiragana) + census.letters(Script::katakana);
  if (kana + census.letters(Script::han) + census.letters(Script::hangul) > 4 * census.english) {
    const std::string_view script = census.letters(Script::hangul) > 0 ? "hangul" : kana > 0 ? "kana" : "han";
    return &*std::ranges::find(languages_, script, &Language::script);
  }
  const Language* best = most_marked(tokens, census.english);
  unsupported = best == nullptr &&
                (census.letters(Script::unsupported) > 3 + 4 * census.english || is_unfamiliar(tokens, census));
  return best;
}

void Translator::emit(const Sense& sense, std::string_view original, WordPool& pool, Tokens& out) {
  std::string_view text = pool.arena.keep(original);
  for (const auto english : split_words(sense.english))
    out.emplace_back(pool.token(std::exchange(text, {}), english)).postposed = sense.postposed;
}

Tokens Translator::translate_spaced(const Language& language, TokenView tokens, WordPool& pool) const {
  const Dictionary& dictionary = dictionary_of(language);
  std::optional<Stemmer> stemmer;
  if (!language.stemmer.empty()) stemmer.emplace(language.stemmer);
  std::vector<std::string_view> words;
  for (const auto& token : tokens) words.push_back(token.kind == Token::Kind::word ? token.lower : "");
  Tokens out;
  out.reserve(tokens.size());
  for (std::size_t i = 0; i < tokens.size();) {
    auto match = dictionary.words.longest(Characters(words).subspan(i));
    if (match.value == nullptr && stemmer && words[i].size() > 4)
      match = {dictionary.stems.find((*stemmer)(words[i])), 1};
    if (match.value == nullptr) {
      out.push_back(tokens[i++]);
      continue;
    }
    emit(*match.value, text_of(tokens.subspan(i, match.length)), pool, out);
    i += match.length;
  }
  return out;
}

Tokens Translator::translate_unspaced(const Language& language, TokenView tokens, WordPool& pool) const {
  const Dictionary& dictionary = dictionary_of(language);
  Tokens out;
  out.reserve(2 * tokens.size());
  std::vector<std::string_view> characters;
  std::vector<std::size_t> ends;  // of the runs, which spaces part
  for (std::size_t next = 0; next < tokens.size();) {
    if (!is_unspaced_run(tokens[next])) {
      out.push_back(tokens[next++]);
      continue;
    }
    characters.clear();
    ends.clear();
    for (; is_unspaced_run(at(tokens, next)); ends.push_back(characters.size()))
      add_characters(tokens[next++].lower, characters);
    const Characters all = characters;
    const auto is_end = [&](std::size_t i) { return std::ranges::binary_search(ends, i); };
    std::size_t unknown = 0;  // where the characters that are in no word begin
    for (std::size_t i = 0; i < all.size();) {
      auto match = dictionary.words.longest(all.subspan(i));
      // A single Korean syllable is a particle only at the end of a word.
      if (match.length == 1 && language.script == "hangul" && !is_end(i + 1) && unknown < i) match = {};
      if (match.value != nullptr || is_end(i) || (unknown < i && script_of(all[i - 1]) != script_of(all[i]))) {
        emit_unknown(all.subspan(unknown, i - unknown), pool, out);
        unknown = i + match.length;
      }
      if (match.value != nullptr) emit(*match.value, joined(all.subspan(i, match.length)), pool, out);
      i += std::max<std::size_t>(match.length, 1);
    }
    emit_unknown(all.subspan(unknown), pool, out);
  }
  return out;
}

Translator::Result Translator::translate(Tokens tokens, WordPool& pool) const {
  bool unsupported = false;
  const Language* language = identify(tokens, unsupported);
  if (language == nullptr) return {.tokens = std::move(tokens), .unsupported = unsupported};
  return {.tokens = language->script.empty() ? translate_spaced(*language, tokens, pool)
                                             : translate_unspaced(*language, tokens, pool),
          .translated = true,
          .verb_last = language->verb_last};
}

}  // namespace rcg::extract
