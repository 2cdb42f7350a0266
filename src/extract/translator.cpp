#include "extract/translator.hpp"

#include "extract/lexicon.hpp"
#include "extract/unicode.hpp"
#include "rcg/support/text.hpp"
#include "rcg/support/utf8.hpp"

namespace rcg::extract {
namespace {

std::vector<std::string> characters_of(std::string_view text) {
  std::vector<std::string> characters;
  while (!text.empty()) {
    const auto size = first_character(text).size;
    if (text.front() != ' ') characters.emplace_back(text.substr(0, size));
    text.remove_prefix(size);
  }
  return characters;
}

Script script_of_text(std::string_view text) { return script_of(first_character(text).code); }

bool is_unspaced_run(const Token& token) { return token.foreign && is_unspaced(script_of_text(token.lower)); }

// Without a dictionary, overlapping pairs are the best guess at Chinese words. Hiragana is grammar.
void emit_unknown(const std::vector<std::string>& characters, Tokens& out) {
  if (characters.empty() || script_of_text(characters.front()) == Script::hiragana) return;
  if (script_of_text(characters.front()) != Script::han || characters.size() < 3) {
    const auto word = join(characters, "");
    out.push_back({.text = word, .lower = word, .foreign = true});
    if (characters.size() == 1) out.back().shape = Term::Shape::light;
    return;
  }
  for (std::size_t i = 1; i < characters.size(); ++i) {
    const auto pair = characters[i - 1] + characters[i];
    out.push_back({.text = i == 1 ? pair : characters[i], .lower = pair, .foreign = true});
  }
}

struct Census {
  std::size_t words = 0;     // in Latin script
  std::size_t english = 0;   // function words among them
  std::size_t familiar = 0;  // in the English vocabulary at all
  std::map<Script, std::size_t> letters;
};

Census take_census(TokenView tokens, const Lexicon& lexicon) {
  Census census;
  for (const auto& token : tokens) {
    if (token.kind != Token::Kind::word || token.text.starts_with('"')) continue;
    if (token.foreign) {
      for (const auto& character : characters_of(token.lower)) ++census.letters[script_of_text(character)];
      continue;
    }
    if (script_of_text(token.lower) != Script::latin) continue;
    const auto* sense = lexicon.written.find(token.lower);
    const bool function = sense != nullptr && sense->part != Part::none;
    if (function && token.lower.size() > 2) ++census.english;
    if (is_upper(token.text.empty() ? ' ' : token.text.front()) && &token != &tokens.front()) continue;  // a name
    ++census.words;
    if ((sense != nullptr && token.lower.size() > 1) || (sense == nullptr && lexicon.is_known(token.lower))) {
      ++census.familiar;
    }
  }
  return census;
}

}  // namespace

Translator::Translator() {
  for (const auto name : vocabulary::table_names()) {
    if (!name.starts_with("languages/")) continue;
    auto& language = languages_.emplace_back();
    language.table = vocabulary::table(name);
    language.script = language.table["language"].value("script");
    const auto& markers = language.table["language"].items("markers");
    language.markers.insert(markers.begin(), markers.end());
  }
}

void Translator::load(Language& language) const {
  if (std::exchange(language.loaded, true)) return;
  if (const auto name = language.table["language"].value("stemmer"); !name.empty()) {
    language.stemmer.emplace(std::string(name));
  }
  const auto add = [&](std::string_view spelling, Word word) {
    const auto phrase = fold_case(spelling);
    language.words[language.script.empty() ? phrase : join(characters_of(phrase), " ")] = word;
    if (language.stemmer && phrase.size() > 4 && !has_text(phrase, " "))
      language.stems[(*language.stemmer)(phrase)] = word;
  };
  for (const bool postposed : {false, true}) {
    for (const auto& row : language.table[postposed ? "postpositions" : "words"].rows) {
      for (const auto spelling : row.items) add(spelling, {row.key, postposed});
    }
  }
  for (const auto& [phrase, english] : terms_) add(phrase, {english});
}

Translator::Language* Translator::identify(TokenView tokens, const Lexicon& lexicon, bool& unsupported) const {
  auto census = take_census(tokens, lexicon);
  auto& letters = census.letters;
  const auto kana = letters[Script::hiragana] + letters[Script::katakana];
  const bool unspaced = kana + letters[Script::han] + letters[Script::hangul] > 4 * census.english;
  const std::string_view script = letters[Script::hangul] > 0 ? "hangul" : kana > 0 ? "kana" : "han";
  Language* best = nullptr;
  auto most = census.english;
  for (auto& language : languages_) {
    if (unspaced && language.script == script) return &language;
    if (language.markers.empty()) continue;
    std::size_t markers = 0;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      if (tokens[i].kind != Token::Kind::word) continue;
      const bool marker = language.markers.contains(tokens[i].lower) ||
                          (i == 0 && language.markers.contains(tokens[i].lower + " " + at(tokens, 1).lower));
      // One marker is enough where it opens the sentence, or is too long to be a chance abbreviation.
      if (marker) markers += i == 0 || tokens[i].lower.size() > 3 ? 2 : 1;
    }
    if (markers >= 2 && markers > most) std::tie(best, most) = std::pair{&language, markers};
  }
  const bool prose = std::count_if(tokens.begin(), tokens.end(), [](const Token& token) { return token.is(","); }) * 4 <
                     static_cast<std::ptrdiff_t>(census.words);
  // A terse English line has few small words too.
  const bool has_accents = std::ranges::any_of(tokens, [](const Token& token) {
    return token.kind == Token::Kind::word &&
           std::ranges::any_of(token.lower, [](char c) { return static_cast<unsigned char>(c) > 127; });
  });
  unsupported = best == nullptr && (letters[Script::unsupported] > 3 + 4 * census.english ||
                                    (prose && census.words >= (has_accents ? 6U : 10U) && census.english == 0 &&
                                     census.familiar * 4 < census.words));
  return best;
}

void Translator::emit(const Word& word, const std::string& original, Tokens& out) {
  bool first = true;
  for (const auto english : split_words(word.english)) {
    out.push_back({.text = std::exchange(first, false) ? original : "",
                   .lower = std::string(english),
                   .postposed = word.postposed,
                   .translated = true});
  }
}

void Translator::translate_spaced(const Language& language, TokenView tokens, Tokens& out) {
  std::vector<std::string> words;
  for (const auto& token : tokens) words.push_back(token.kind == Token::Kind::word ? token.lower : "");
  for (std::size_t i = 0; i < tokens.size();) {
    auto match = language.words.longest(std::span(words).subspan(i));
    if (match.value == nullptr && language.stemmer && words[i].size() > 4) {
      match = {language.stems.find((*language.stemmer)(words[i])), 1};
    }
    if (match.value == nullptr) {
      out.push_back(tokens[i++]);
      continue;
    }
    emit(*match.value, text_of(tokens.subspan(i, match.length)), out);
    i += match.length;
  }
}

void Translator::translate_unspaced(const Language& language, TokenView tokens, Tokens& out) {
  for (std::size_t next = 0; next < tokens.size();) {
    if (!is_unspaced_run(tokens[next])) {
      out.push_back(tokens[next++]);
      continue;
    }
    std::vector<std::string> characters;
    std::set<std::size_t> ends;
    for (; is_unspaced_run(at(tokens, next)); ends.insert(characters.size())) {
      for (auto& character : characters_of(tokens[next++].lower)) characters.push_back(std::move(character));
    }
    std::vector<std::string> unknown;
    for (std::size_t i = 0; i < characters.size();) {
      auto match = language.words.longest(std::span(characters).subspan(i));
      // A single Korean syllable is a particle only at the end of a word.
      if (match.length == 1 && language.script == "hangul" && !ends.contains(i + 1) && !unknown.empty()) match = {};
      if (match.value != nullptr || ends.contains(i) ||
          (!unknown.empty() && script_of_text(unknown.back()) != script_of_text(characters[i]))) {
        emit_unknown(std::exchange(unknown, {}), out);
      }
      if (match.value == nullptr) {
        unknown.push_back(characters[i++]);
        continue;
      }
      std::string original;
      for (const auto end = i + match.length; i < end; ++i) original += characters[i];
      emit(*match.value, original, out);
    }
    emit_unknown(unknown, out);
  }
}

Translator::Result Translator::translate(Tokens tokens, const Lexicon& lexicon) const {
  Result result;
  auto* language = identify(tokens, lexicon, result.unsupported);
  if (language == nullptr) {
    result.tokens = std::move(tokens);
    return result;
  }
  load(*language);
  (language->script.empty() ? translate_spaced : translate_unspaced)(*language, tokens, result.tokens);
  result.translated = true;
  result.verb_last = language->table["language"].value("verb") == "last";
  return result;
}

}  // namespace rcg::extract
