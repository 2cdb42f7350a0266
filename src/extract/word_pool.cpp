#include "extract/word_pool.hpp"

#include "extract/english.hpp"

namespace rcg::extract {

const Word no_word;

const Word& WordPool::word(std::string_view lower) {
  if (const auto* known = words_.find(lower)) return **known;
  Word word{.text = arena.keep(lower)};
  word.stem = lexicon.stem(word.text, arena);
  word.singular = singular(word.text, arena);
  word.key = lower.find(' ') == std::string_view::npos ? lexicon.key(word.text, word.singular, word.stem, arena)
                                                       : lexicon.key(word.text, arena);
  word.written = lexicon.written.start(lower);
  word.verb = lexicon.verbs.start(word.stem);
  word.noun = lexicon.nouns.start(word.singular);
  word.facets = lexicon.facets.start(lower);
  word.form = lexicon.form_of(lower);
  word.program = lexicon.commands.program(lower);
  return *(words_[word.text] = arena.keep_one(word));
}

Token WordPool::token(std::string_view text, std::string_view lower) {
  const Word& found = word(lower);
  return {.text = text, .lower = found.text, .word = &found};
}

std::span<const Command> WordPool::commands(std::string_view line) {
  std::vector<Command> read = lexicon.commands.read(line);
  return read.empty() ? std::span<const Command>() : commands_.emplace_front(std::move(read));
}

void WordPool::clear() {
  words_ = vocabulary::WordMap<const Word*>();
  commands_.clear();
  arena = Arena();
}

}  // namespace rcg::extract
