#include "extract/tagger.hpp"

#include "extract/scanner.hpp"
#include "extract/word_order.hpp"
#include "extract/word_pool.hpp"
#include "rcg/support/text.hpp"
#include "rcg/vocabulary/word_lists.hpp"

namespace rcg::extract {
namespace {

constexpr std::size_t kLongestFacetCue = 4;  // words

// A capital at the start of a sentence makes a name only if the word is not plainly the verb.
bool is_written_as_name(TokenView tokens, std::size_t i, const Lexicon& lexicon) {
  const auto& token = tokens[i];
  if (is_code(token)) return true;
  if (token.text.empty() || !is_upper(token.text.front())) return false;
  if (i > 0 && tokens[i - 1].kind != Token::Kind::punctuation) return true;
  const auto* next = lexicon.written.find(at(tokens, i + 1).lower);
  const auto part = next == nullptr ? Part::none : next->part;
  return part != Part::to && part != Part::determiner && part != Part::means && part != Part::place &&
         at(tokens, i + 1).lower != "ahead";
}

bool satisfies(Needs needs, const Token& token, bool as_name) {
  return needs == Needs::capital ? as_name : needs != Needs::code || is_code(token);
}

void set_options(Token& token, std::span<const Option> options, bool as_name, Arena& arena) {
  for (const auto& option : options) {
    if (!satisfies(option.needs, token, as_name)) continue;
    arena.append(token.options, option);
    if (option.needs == Needs::cue) continue;
    token.key = option.name;
    token.shape = Term::Shape::name;
    token.verb = {};
    token.part = Part::none;
  }
}

// "run npm install", without backticks.
void join_bare_commands(Tokens& tokens, bool translated, WordPool& pool) {
  using Program = CommandReader::Program;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const auto program =
        tokens[i].kind == Token::Kind::word ? pool.lexicon.commands.program(tokens[i].text) : Program::no;
    if (program == Program::no) continue;
    const bool after_run = at(tokens, i - 1).lower == "run";
    if (program == Program::in_code && !after_run) continue;
    auto end = i + 1;
    for (; end < tokens.size(); ++end) {
      const auto& next = tokens[end];
      if (is_code(next) && next.text.starts_with('-')) continue;
      if (next.kind != Token::Kind::word || next.foreign || next.text != next.lower || next.after_slash) break;
      const bool subcommand = end == i + 1 && (next.word->is_base_verb() || next.lower == "dev") &&
                              !next.after_hyphen && (after_run || !at(tokens, end + 1).lower.ends_with('s'));
      const bool argument = translated || (end > i + 1 && tokens[end - 1].lower == "run");
      if (next.word->part() != Part::none || !(subcommand || argument)) break;
    }
    if (end == i + 1) continue;
    auto line = text_of(TokenView(tokens).subspan(i, end - i));
    std::erase(line, '`');
    tokens[i] = {.kind = Token::Kind::code, .text = pool.arena.keep(line), .lower = pool.arena.keep(ascii_lower(line))};
    tokens.erase(tokens.begin() + i + 1, tokens.begin() + end);
  }
}

class Tagger {
 public:
  Tagger(Tokens raw, WordPool& pool) : raw_(std::move(raw)), pool_(pool), lexicon_(pool.lexicon) {
    // "TanStack Router" begins with a word that looks like code.
    for (std::size_t i = 0; i + 1 < raw_.size(); ++i) {
      if (!is_code(raw_[i]) || word_at(i + 1).text.empty() || !lexicon_.written.start(raw_[i].lower).continues)
        continue;
      const auto* name = lexicon_.written.find(std::string(raw_[i].lower).append(" ").append(word_at(i + 1).text));
      if (name == nullptr || name->options.empty()) continue;
      raw_[i].kind = Token::Kind::word;
      raw_[i].word = &pool.word(raw_[i].lower);
    }
  }

  Tokens run() {
    Tokens tagged;
    tagged.reserve(raw_.size());
    for (std::size_t i = 0; i < raw_.size();) {
      if (raw_[i].after_slash || raw_[i].is("/")) tagged.push_back({.text = "/", .part = Part::disjunction});
      // To re-record is to record.
      if (word_at(i).text == "re" && at(raw_, i + 1).after_hyphen && verb_at(i).length == 0 &&
          verb_at(i + 1).length > 0)
        raw_[++i].after_hyphen = false;
      // To auto-deploy is to deploy unasked.
      if (i == 0 && word_at(0).text == "auto" && raw_.size() > 2 && word_at(1).is_base_verb())
        raw_[1].after_hyphen = false;
      std::size_t length = 1;
      if (is_code(raw_[i])) {
        tagged.push_back(tag_code(raw_[i].text, pool_));
        tagged.back().after_hyphen = raw_[i].after_hyphen;
      } else if (raw_[i].kind == Token::Kind::word) {
        tagged.push_back(word(i, length));
      } else if (!raw_[i].is("/")) {
        tagged.push_back(raw_[i]);
        tagged.back().key = raw_[i].lower;
      }
      i += length;
    }
    return tagged;
  }

 private:
  // For each facet, the words that last named a value of it.
  struct Naming {
    std::string_view facet;
    std::size_t start = 0;
    std::size_t length = 0;
  };

  const Word& word_at(std::size_t i) const { return *at(raw_, i).word; }

  // The words from `i` on in one of their forms. A number is part of a phrase only as written.
  auto forms_from(std::size_t i, std::string_view Word::*form) const {
    return [this, i, form](std::size_t offset) {
      const Token& token = at(raw_, i + offset);
      return is_number(token) && form != &Word::text ? std::string_view() : token.word->*form;
    };
  }

  PhraseMap<Lexicon::Verb>::Match verb_at(std::size_t i) const {
    auto verb = lexicon_.verbs.longest(word_at(i).verb, forms_from(i, &Word::stem));
    // In "the check in CI" the small word is no particle.
    if (verb.length > 1 && word_at(i - 1).part() == Part::determiner && word_at(i + 1).written.value != nullptr)
      verb = {word_at(i).verb.value, 1};
    return verb.value != nullptr && lexicon_.inflects(word_at(i).text, *verb.value) ? verb : decltype(verb){};
  }

  // In "the Kernel Echo Script" every word has a capital, so that none says anything.
  bool continues_a_title(std::size_t i) const {
    const auto& before = at(raw_, i - 1);
    if (i < 2 || before.kind != Token::Kind::word || raw_[i - 2].kind == Token::Kind::punctuation) return false;
    const auto* verb = word_at(i - 1).verb.value;
    return !before.text.empty() && is_upper(before.text.front()) && std::ranges::any_of(raw_[i].text, is_lower) &&
           word_at(i - 1).written.value == nullptr && word_at(i - 1).facets.value == nullptr &&
           (verb == nullptr || verb->family != "use");
  }

  // A capital in the middle of a sentence marks a product that the vocabulary lacks.
  bool is_proper_name(std::size_t i) const {
    const auto capitalised = [](const Token& token) {
      return token.kind == Token::Kind::word && !token.text.empty() && is_upper(token.text.front());
    };
    const auto& token = raw_[i];
    if (!capitalised(token) || token.text.size() <= 2 || is_upper(token.text[1])) return false;
    const bool in_lower_case_text =
        i > 0 &&
        (raw_[i - 1].is(":") ||
         (raw_[i - 1].kind == Token::Kind::word && !raw_[i - 1].text.empty() && is_lower(raw_[i - 1].text.front())) ||
         (i == 1 && word_at(0).verb.value != nullptr && word_at(0).verb.value->family == "use"));
    return in_lower_case_text && !capitalised(at(raw_, i + 1)) && !token.word->is_known() &&
           !lexicon_.general.contains(token.word->key) &&
           (!raw_[i - 1].is(":") || i + 1 == raw_.size() || at(raw_, i + 1).kind == Token::Kind::punctuation);
  }

  bool is_plain_noun(std::size_t i) const {
    if (at(raw_, i).kind != Token::Kind::word || raw_[i].foreign) return false;
    const auto* verb = word_at(i).verb.value;
    return word_at(i).part() == Part::none &&
           (verb == nullptr || verb->nounlike || !lexicon_.inflects(word_at(i).text, *verb));
  }

  Token word(std::size_t i, std::size_t& length) {
    const auto written = lexicon_.written.longest(word_at(i).written, forms_from(i, &Word::text));
    const auto noun = lexicon_.nouns.longest(word_at(i).noun, forms_from(i, &Word::singular));
    const auto verb = verb_at(i);
    const bool negated_adjective = word_at(i).text == "non" && at(raw_, i + 1).after_hyphen;
    length = std::max({written.length, noun.length, verb.length, std::size_t{negated_adjective ? 2U : 1U}});
    const auto source = TokenView(raw_).subspan(i, length);
    Token token = raw_[i];
    if (length > 1) {
      std::string phrase(token.lower);
      for (const auto& more : source.subspan(1)) (phrase += ' ') += more.lower;
      token.text = pool_.arena.keep(text_of(source));
      token.word = &pool_.word(phrase);
      token.lower = token.word->text;
    }
    token.key = token.word->key;
    token.form = length == 1 ? token.word->form : lexicon_.form_of(source.back().lower);
    if (noun.length == length) {
      const bool modifies = token.form == Token::Form::base && is_plain_noun(i + length);
      token.shape = noun.value->light_as_head && !modifies ? Term::Shape::light : noun.value->shape;
    }
    if (length == 1 && is_proper_name(i)) token.shape = Term::Shape::name;
    if (verb.length == length) {
      token.verb = verb.value->family;
      token.listed = verb.value->listed;
      token.opposite = verb.value->opposite;
      token.nounlike = verb.value->nounlike;
      token.form = lexicon_.form_of(word_at(i).text, verb.value->base);
      if (token.verb == "use" || token.verb == "have") token.shape = Term::Shape::light;
    }
    if (written.length == length) set_written(token, *written.value, i, length);
    for (auto k = i; k < i + length; ++k) add_facets(token, k);
    if (token.is_content() && token.word->program == CommandReader::Program::yes) {
      token.commands = pool_.commands(token.lower);
      token.shape = Term::Shape::name;
    }
    return token;
  }

  void set_written(Token& token, const Lexicon::Written& sense, std::size_t i, std::size_t length) const {
    // In "no-op" and "built-in" the small word has no force.
    const bool compound = token.after_hyphen || at(raw_, i + length).after_hyphen;
    if (!compound || sense.part == Part::unasked || sense.part == Part::at_most) token.part = sense.part;
    // In "the any type" a small word is quoted without quotes.
    if (token.lower == "any" && i > 0 && word_at(i - 1).text == "the")
      std::tie(token.part, token.shape) = std::pair{Part::none, Term::Shape::code};
    if (token.lower == "read only" && !raw_[i + 1].after_hyphen)
      std::tie(token.part, token.verb) = std::pair{Part::none, "read"};
    if (compound && sense.part != Part::none && token.part == Part::none) token.shape = Term::Shape::light;
    if (token.lower == "as long as" && is_number(at(raw_, i + length))) token.part = Part::at_most;
    token.unit = sense.unit;
    // "One" is a number only where it counts something.
    const auto counts = [&](const Word& before) {
      return before.text == "exactly" || before.part() == Part::only || before.part() == Part::at_most ||
             (i == 0 && at(raw_, 1).kind == Token::Kind::word);
    };
    if (sense.number > 1 || (sense.number == 1 && counts(word_at(i - 1)))) {
      token.part = Part::none;
      token.kind = Token::Kind::number;
      token.number = sense.number;
      token.key = pool_.arena.keep(std::to_string(sense.number));
    }
    if (sense.options.empty()) return;
    // "checkpoint-sqlite" is a name of its own.
    const bool part_of_name =
        (token.after_hyphen && raw_[i - 1].kind == Token::Kind::word) ||
        (at(raw_, i + length).after_hyphen &&
         (!word_at(i + length).is_known() || vocabulary::is_listed(word_at(i + length).text, "likening")));
    if (!part_of_name)
      set_options(token, sense.options, is_written_as_name(raw_, i, lexicon_) && !continues_a_title(i), pool_.arena);
  }

  void add_facets(Token& token, std::size_t i) {
    // The longest cue decides for each facet, but "unit test" is both a level of test and test code.
    const auto words = forms_from(i, &Word::text);
    for (std::size_t size = kLongestFacetCue; size > 0;) {
      const auto match = lexicon_.facets.longest(
          word_at(i).facets, [&](std::size_t offset) { return offset < size ? words(offset) : std::string_view(); });
      if (match.value == nullptr) return;
      for (const auto& cue : *match.value) {
        auto named = std::ranges::find(namings_, cue.name, &Naming::facet);
        if (named == namings_.end()) named = namings_.insert(named, {cue.name});
        const bool is_taken = named->start + named->length > i && (named->start != i || named->length != match.length);
        if (is_taken || !satisfies(cue.needs, raw_[i], is_written_as_name(raw_, i, lexicon_))) continue;
        *named = {cue.name, i, match.length};
        pool_.arena.append(token.facets, cue);
        if (cue.needs == Needs::capital && match.length == 1) {
          token.verb = {};
          token.key = token.lower;
        }
      }
      size = match.length - 1;
    }
  }

  Tokens raw_;
  WordPool& pool_;
  const Lexicon& lexicon_;
  std::vector<Naming> namings_;
};

Tokens fold_brackets(Tokens tokens, const Translator::Result& language, Arena& arena) {
  Tokens inner;
  std::size_t outer = 0;  // they move to the front
  int depth = 0;
  for (const Token& token : tokens) {
    if (token.is("(")) {
      ++depth;
    } else if (token.is(")")) {
      if (depth == 0 || --depth > 0) continue;
      if (language.translated) inner = in_english_order(inner, language.verb_last);
      if (outer > 0) add_aside(tokens[outer - 1], inner, arena);
      inner.clear();
    } else if (depth > 0) {
      inner.push_back(token);
    } else {
      tokens[outer++] = token;
    }
  }
  tokens.resize(outer);
  while (!tokens.empty() && (tokens.back().is(".") || tokens.back().is("!")) && tokens.back().aside.empty())
    tokens.pop_back();
  if (language.translated) return in_english_order(tokens, language.verb_last);
  return tokens;
}

// An import path ends in the library's name, and `snake_case.go` shows a way to name files.
void add_named_options(Token& token, const std::string& name, WordPool& pool) {
  const auto& written = pool.lexicon.written;
  const auto* sense = written.find(name);
  if (const auto slash = name.rfind('/'); sense == nullptr && slash != std::string::npos) {
    if (name.find('/') == slash) sense = written.find(std::string(name).replace(slash, 1, " "));
    const auto* library = sense == nullptr ? written.find(std::string_view(name).substr(slash + 1)) : nullptr;
    // With no host or scope in front, an everyday word may be the name of a folder.
    if (library != nullptr && name.find_first_of(".@") > name.find('/')) {
      for (Option option : library->options) {
        if (option.needs != Needs::nothing) option.needs = Needs::cue;
        set_options(token, {&option, 1}, true, pool.arena);
      }
    } else if (library != nullptr) {
      sense = library;
    }
  }
  if (sense == nullptr && has_text(name, "case.")) {
    sense = written.find(name.substr(0, name.find('.')));
    pool.arena.append(token.facets, {"identifier", "file"});
  }
  if (sense != nullptr) set_options(token, sense->options, true, pool.arena);
}

}  // namespace

Token tag_code(std::string_view code, WordPool& pool) {
  const Lexicon& lexicon = pool.lexicon;
  std::string name = fold_case(code);
  Token token{.kind = Token::Kind::code,
              .text = code,
              .lower = name == code ? code : pool.arena.keep(name),
              .shape = Term::Shape::code,
              .commands = pool.commands(code)};
  token.key = token.lower;
  if (name.ends_with("()")) name.resize(name.size() - 2);
  if (name.starts_with("*.")) name.erase(0, 1);
  if (!token.commands.empty()) name = token.commands.back().words.front();
  std::replace(name.begin(), name.end(), '-', ' ');
  add_named_options(token, name, pool);
  if (const auto* noun = has_text(name, " ") && token.commands.empty() ? lexicon.nouns.find(name) : nullptr;
      noun != nullptr && noun->shape == Term::Shape::name)
    std::tie(token.key, token.shape) = std::pair{pool.word(name).key, Term::Shape::name};
  // `uv run pytest` takes two options, and `bun test` is one.
  if (!token.commands.empty()) {
    const auto& words = token.commands.back().words;
    const auto* inner = words.size() > 2 && (words[1] == "run" || words[1] == "exec") ? lexicon.written.find(words[2])
                        : words.size() > 1 ? lexicon.written.find(words[0] + " " + words[1])
                                           : nullptr;
    if (inner != nullptr) token.options = pool.arena.keep(token.options, inner->options);
  }
  if (const auto* cues = lexicon.facets.find(name)) {
    for (const FacetCue& cue : *cues) {
      if (cue.name == "language") pool.arena.append(token.facets, cue);
    }
  }
  if (std::all_of(code.begin(), code.end(), is_digit) && !code.empty()) {
    token.kind = Token::Kind::number;
    token.number = parse_number(code);
    token.shape = Term::Shape::word;
  }
  return token;
}

Tagged tag(std::string_view sentence, WordPool& pool) {
  if (sentence.empty()) return {};
  auto language = pool.lexicon.translator.translate(scan(sentence, pool), pool);
  join_bare_commands(language.tokens, language.translated, pool);
  return {fold_brackets(Tagger(std::move(language.tokens), pool).run(), language, pool.arena), language.unsupported};
}

}  // namespace rcg::extract
