#include "extract/tagger.hpp"

#include "extract/lexicon.hpp"
#include "extract/scanner.hpp"
#include "extract/word_order.hpp"
#include "rcg/support/text.hpp"
#include "rcg/vocabulary/word_lists.hpp"

namespace rcg::extract {
namespace {

// A capital at the start of a sentence makes a name only if the word is not plainly the verb.
bool is_written_as_name(TokenView tokens, std::size_t i, const Lexicon& lexicon) {
  const auto& token = tokens[i];
  if (token.kind == Token::Kind::code) return true;
  if (token.text.empty() || !is_upper(token.text.front())) return false;
  if (i > 0 && tokens[i - 1].kind != Token::Kind::punctuation) return true;
  const auto* next = lexicon.written.find(at(tokens, i + 1).lower);
  const auto part = next == nullptr ? Part::none : next->part;
  return part != Part::to && part != Part::determiner && part != Part::means && part != Part::place &&
         at(tokens, i + 1).lower != "ahead";
}

bool satisfies(Needs needs, const Token& token, bool as_name) {
  return needs == Needs::capital ? as_name : needs != Needs::code || token.kind == Token::Kind::code;
}

void set_options(Token& token, const std::vector<Option>& options, bool as_name) {
  for (const auto& option : options) {
    if (!satisfies(option.needs, token, as_name)) continue;
    token.options.push_back(option);
    if (option.needs == Needs::cue) continue;
    token.key = option.name;
    token.shape = Term::Shape::name;
    token.verb = {};
    token.part = Part::none;
  }
}

// "run npm install", without backticks.
Tokens join_bare_commands(Tokens tokens, const Lexicon& lexicon, bool translated) {
  Tokens out;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const auto program =
        tokens[i].kind == Token::Kind::word ? lexicon.commands.program(tokens[i].text) : CommandReader::Program::no;
    const bool after_run = i > 0 && !out.empty() && out.back().lower == "run";
    auto end = i + 1;
    if (program == CommandReader::Program::yes || (program == CommandReader::Program::in_code && after_run)) {
      for (; end < tokens.size(); ++end) {
        const auto& word = tokens[end];
        if (word.kind == Token::Kind::code && word.text.starts_with('-')) continue;
        if (word.kind != Token::Kind::word || word.foreign || word.text != word.lower || word.after_slash) break;
        const auto* function = lexicon.written.find(word.lower);
        const bool subcommand = end == i + 1 && (lexicon.is_base_verb(word.lower) || word.lower == "dev") &&
                                !word.after_hyphen && (after_run || !at(tokens, end + 1).lower.ends_with('s'));
        const bool argument =
            (translated && tokens[end].text == tokens[end].lower) || (end > i + 1 && tokens[end - 1].lower == "run");
        if ((function != nullptr && function->part != Part::none) || !(subcommand || argument)) break;
      }
    }
    if (end == i + 1) {
      out.push_back(std::move(tokens[i]));
      continue;
    }
    auto line = text_of(TokenView(tokens).subspan(i, end - i));
    std::erase(line, '`');
    out.push_back({.kind = Token::Kind::code, .text = line, .lower = ascii_lower(line)});
    i = end - 1;
  }
  return out;
}

class Tagger {
 public:
  Tagger(Tokens raw, const Lexicon& lexicon) : raw_(std::move(raw)), lexicon_(lexicon) {
    for (const auto& token : raw_) {
      const bool word = token.kind == Token::Kind::word;
      words_.push_back(word || token.kind == Token::Kind::number ? token.lower : "");
      stems_.push_back(word ? lexicon.stem(token.lower) : "");
      singulars_.push_back(word ? singular(token.lower) : "");
    }
    // "TanStack Router" begins with a word that looks like code.
    for (std::size_t i = 0; i + 1 < raw_.size(); ++i) {
      if (raw_[i].kind != Token::Kind::code || words_[i + 1].empty()) continue;
      const auto* name = lexicon.written.find(raw_[i].lower + " " + words_[i + 1]);
      if (name == nullptr || name->options.empty()) continue;
      raw_[i].kind = Token::Kind::word;
      words_[i] = raw_[i].lower;
    }
  }

  Tokens run() {
    Tokens tagged;
    for (std::size_t i = 0; i < raw_.size();) {
      if (raw_[i].after_slash || raw_[i].is("/")) tagged.push_back({.text = "/", .part = Part::disjunction});
      // To re-record is to record.
      if (words_[i] == "re" && at(raw_, i + 1).after_hyphen && verb_at(i).length == 0 && verb_at(i + 1).length > 0)
        raw_[++i].after_hyphen = false;
      // To auto-deploy is to deploy unasked.
      if (i == 0 && words_[0] == "auto" && words_.size() > 2 && lexicon_.is_base_verb(words_[1]))
        raw_[1].after_hyphen = false;
      std::size_t length = 1;
      if (raw_[i].kind == Token::Kind::code) {
        tagged.push_back(tag_code(raw_[i].text, lexicon_));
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
  PhraseMap<Lexicon::Verb>::Match verb_at(std::size_t i) const {
    auto verb = lexicon_.verbs.longest(std::span(stems_).subspan(i));
    // In "the check in CI" the small word is no particle.
    const auto* before = i > 0 ? lexicon_.written.find(words_[i - 1]) : nullptr;
    if (verb.length > 1 && before != nullptr && before->part == Part::determiner &&
        lexicon_.written.find(words_[i + 1]) != nullptr)
      verb = {lexicon_.verbs.find(stems_[i]), 1};
    return verb.value != nullptr && lexicon_.inflects(words_[i], *verb.value) ? verb : decltype(verb){};
  }

  // In "the Kernel Echo Script" every word has a capital, so that none says anything.
  bool continues_a_title(std::size_t i) const {
    const auto& before = at(raw_, i - 1);
    if (i < 2 || before.kind != Token::Kind::word || raw_[i - 2].kind == Token::Kind::punctuation) return false;
    const auto* verb = lexicon_.verbs.find(stems_[i - 1]);
    return !before.text.empty() && is_upper(before.text.front()) && std::ranges::any_of(raw_[i].text, is_lower) &&
           lexicon_.written.find(words_[i - 1]) == nullptr && lexicon_.facets.find(words_[i - 1]) == nullptr &&
           (verb == nullptr || verb->family != "use");
  }

  // A capital in the middle of a sentence marks a product that the vocabulary lacks.
  bool is_proper_name(std::size_t i) const {
    const auto capitalised = [](const Token& token) {
      return token.kind == Token::Kind::word && !token.text.empty() && is_upper(token.text.front());
    };
    const auto& token = raw_[i];
    const bool in_lower_case_text =
        i > 0 &&
        (raw_[i - 1].is(":") ||
         (raw_[i - 1].kind == Token::Kind::word && !raw_[i - 1].text.empty() && is_lower(raw_[i - 1].text.front())) ||
         (i == 1 && lexicon_.verbs.find(stems_[0]) != nullptr && lexicon_.verbs.find(stems_[0])->family == "use"));
    const bool acronym = token.text.size() > 1 && is_upper(token.text[1]);
    return capitalised(token) && token.text.size() > 2 && !acronym && in_lower_case_text &&
           !capitalised(at(raw_, i + 1)) && !lexicon_.is_known(token.lower) &&
           !lexicon_.general.contains(lexicon_.key(token.lower)) &&
           (!raw_[i - 1].is(":") || i + 1 == raw_.size() || at(raw_, i + 1).kind == Token::Kind::punctuation);
  }

  bool is_plain_noun(std::size_t i) const {
    if (at(raw_, i).kind != Token::Kind::word || raw_[i].foreign) return false;
    const auto* written = lexicon_.written.find(words_[i]);
    const auto* verb = lexicon_.verbs.find(stems_[i]);
    return (written == nullptr || written->part == Part::none) &&
           (verb == nullptr || verb->nounlike || !lexicon_.inflects(words_[i], *verb));
  }

  Token word(std::size_t i, std::size_t& length) {
    const auto written = lexicon_.written.longest(std::span(words_).subspan(i));
    const auto noun = lexicon_.nouns.longest(std::span(singulars_).subspan(i));
    const auto verb = verb_at(i);
    const bool negated_adjective = words_[i] == "non" && at(raw_, i + 1).after_hyphen;
    length = std::max({written.length, noun.length, verb.length, std::size_t{negated_adjective ? 2U : 1U}});
    const auto source = TokenView(raw_).subspan(i, length);
    Token token = raw_[i];
    token.text = text_of(source);
    for (const auto& more : source.subspan(1)) token.lower += " " + more.lower;
    token.key = lexicon_.key(token.lower);
    token.form = lexicon_.form_of(source.back().lower);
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
      token.form = lexicon_.form_of(words_[i], verb.value->base);
      if (token.verb == "use" || token.verb == "have") token.shape = Term::Shape::light;
    }
    if (written.length == length) set_written(token, *written.value, i, length);
    for (auto k = i; k < i + length; ++k) add_facets(token, k);
    if (token.is_content() && lexicon_.commands.program(token.lower) == CommandReader::Program::yes) {
      token.commands = lexicon_.commands.read(token.lower);
      token.shape = Term::Shape::name;
    }
    return token;
  }

  void set_written(Token& token, const Lexicon::Written& sense, std::size_t i, std::size_t length) const {
    // In "no-op" and "built-in" the small word has no force.
    const bool compound = token.after_hyphen || at(raw_, i + length).after_hyphen;
    if (!compound || sense.part == Part::unasked || sense.part == Part::at_most) token.part = sense.part;
    // In "the any type" a small word is quoted without quotes.
    if (token.lower == "any" && i > 0 && words_[i - 1] == "the")
      std::tie(token.part, token.shape) = std::pair{Part::none, Term::Shape::code};
    if (token.lower == "read only" && !raw_[i + 1].after_hyphen)
      std::tie(token.part, token.verb) = std::pair{Part::none, "read"};
    if (compound && sense.part != Part::none && token.part == Part::none) token.shape = Term::Shape::light;
    if (token.lower == "as long as" && at(raw_, i + length).kind == Token::Kind::number) token.part = Part::at_most;
    token.unit = sense.unit;
    // "One" is a number only where it counts something.
    const auto* before = i > 0 ? lexicon_.written.find(words_[i - 1]) : nullptr;
    const bool counts = sense.number > 1 ||
                        (before != nullptr &&
                         (words_[i - 1] == "exactly" || before->part == Part::only || before->part == Part::at_most)) ||
                        (i == 0 && at(raw_, 1).kind == Token::Kind::word);
    if (sense.number > 0 && counts) {
      token.part = Part::none;
      token.kind = Token::Kind::number;
      token.number = sense.number;
      token.key = std::to_string(static_cast<int>(sense.number));
    }
    if (sense.options.empty()) return;
    // "checkpoint-sqlite" is a name of its own.
    const bool part_of_name =
        (token.after_hyphen && raw_[i - 1].kind == Token::Kind::word) ||
        (at(raw_, i + length).after_hyphen &&
         (!lexicon_.is_known(words_[i + length]) || vocabulary::is_listed(words_[i + length], "likening")));
    if (!part_of_name)
      set_options(token, sense.options, is_written_as_name(raw_, i, lexicon_) && !continues_a_title(i));
  }

  void add_facets(Token& token, std::size_t i) {
    // The longest cue decides for each facet, but "unit test" is both a level of test and test code.
    for (std::size_t size = std::min<std::size_t>(4, words_.size() - i); size > 0;) {
      const auto match = lexicon_.facets.longest(std::span(words_).subspan(i, size));
      if (match.value == nullptr) return;
      for (const auto& cue : *match.value) {
        auto& claimed = claimed_until_[cue.facet.name];
        if ((claimed > i && match_start_[cue.facet.name] != std::pair{i, match.length}) ||
            !satisfies(cue.needs, raw_[i], is_written_as_name(raw_, i, lexicon_))) {
          continue;
        }
        claimed = i + match.length;
        match_start_[cue.facet.name] = {i, match.length};
        token.facets.push_back(cue.facet);
        if (cue.needs == Needs::capital && match.length == 1) {
          token.verb = {};
          token.key = token.lower;
        }
      }
      size = match.length - 1;
    }
  }

  Tokens raw_;
  const Lexicon& lexicon_;
  std::vector<std::string> words_;
  std::vector<std::string> stems_;
  std::vector<std::string> singulars_;
  std::map<std::string, std::size_t> claimed_until_;
  std::map<std::string, std::pair<std::size_t, std::size_t>> match_start_;
};

Tokens fold_brackets(Tokens tokens, const Translator::Result& language) {
  Tokens outer;
  Tokens inner;
  int depth = 0;
  const auto ordered = [&](Tokens piece) {
    return language.translated ? in_english_order(piece, language.verb_last) : std::move(piece);
  };
  for (auto& token : tokens) {
    if (token.is("(")) {
      ++depth;
    } else if (token.is(")")) {
      if (depth == 0 || --depth > 0) continue;
      const auto aside = ordered(std::exchange(inner, {}));
      if (!outer.empty()) append(outer.back().aside, aside);
    } else {
      (depth > 0 ? inner : outer).push_back(std::move(token));
    }
  }
  while (!outer.empty() && (outer.back().is(".") || outer.back().is("!")) && outer.back().aside.empty())
    outer.pop_back();
  return ordered(std::move(outer));
}

}  // namespace

Token tag_code(std::string_view code, const Lexicon& lexicon) {
  Token token{
      .kind = Token::Kind::code, .text = std::string(code), .lower = fold_case(code), .shape = Term::Shape::code};
  token.key = token.lower;
  token.commands = lexicon.commands.read(code);
  auto name = token.lower;
  if (name.ends_with("()")) name.resize(name.size() - 2);
  if (name.starts_with("*.")) name.erase(0, 1);
  if (!token.commands.empty()) name = token.commands.back().words.front();

  std::replace(name.begin(), name.end(), '-', ' ');
  const auto* sense = lexicon.written.find(name);
  if (sense == nullptr && std::count(name.begin(), name.end(), '/') == 1) {
    sense = lexicon.written.find(std::string(name).replace(name.find('/'), 1, " "));
  }
  // An import path ends in the library's name, and `snake_case.go` shows a way to name files.
  if (sense == nullptr && has_text(name, "/")) {
    sense = lexicon.written.find(name.substr(name.rfind('/') + 1));
    // With no host or scope in front, an everyday word may be the name of a folder.
    if (sense != nullptr && name.find_first_of(".@") > name.find('/')) {
      for (Option option : sense->options) {
        if (option.needs != Needs::nothing) option.needs = Needs::cue;
        set_options(token, {option}, true);
      }
      sense = nullptr;
    }
  }
  if (sense == nullptr && has_text(name, "case.")) {
    sense = lexicon.written.find(name.substr(0, name.find('.')));
    token.facets.push_back({"identifier", "file"});
  }
  if (sense != nullptr) set_options(token, sense->options, true);
  if (const auto* noun = has_text(name, " ") && token.commands.empty() ? lexicon.nouns.find(name) : nullptr;
      noun != nullptr && noun->shape == Term::Shape::name)
    std::tie(token.key, token.shape) = std::pair{lexicon.key(name), Term::Shape::name};
  // `uv run pytest` takes two options, and `bun test` is one.
  if (!token.commands.empty()) {
    const auto& words = token.commands.back().words;
    const auto* inner = words.size() > 2 && (words[1] == "run" || words[1] == "exec") ? lexicon.written.find(words[2])
                        : words.size() > 1 ? lexicon.written.find(words[0] + " " + words[1])
                                           : nullptr;
    if (inner != nullptr) token.options.insert(token.options.end(), inner->options.begin(), inner->options.end());
  }
  const auto* cues = lexicon.facets.find(name);
  for (const auto& cue : cues != nullptr ? *cues : std::vector<Lexicon::FacetCue>{}) {
    if (cue.facet.name == "language") token.facets.push_back(cue.facet);
  }
  if (std::all_of(code.begin(), code.end(), is_digit) && !code.empty()) {
    token.kind = Token::Kind::number;
    token.number = parse_number(code);
    token.shape = Term::Shape::word;
  }
  return token;
}

Tagged tag(std::string_view sentence, const Lexicon& lexicon) {
  auto language = lexicon.translator.translate(scan(sentence, lexicon), lexicon);
  auto raw = join_bare_commands(std::move(language.tokens), lexicon, language.translated);
  return {fold_brackets(Tagger(std::move(raw), lexicon).run(), language), language.unsupported};
}

}  // namespace rcg::extract
