#include "extract/tagger.hpp"

#include "extract/lexicon.hpp"
#include "extract/scanner.hpp"
#include "extract/word_order.hpp"
#include "rcg/support/text.hpp"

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
    if (!option.decision->language.empty()) token.facets.push_back({"language", option.decision->language, false});
  }
}

Token::Form form_of(const std::string& word, std::string_view base, const Lexicon& lexicon) {
  if (word == base) return Token::Form::base;
  if (word.ends_with("ing") && word.size() > 4 && !word.ends_with("thing") && !word.ends_with("string")) {
    return Token::Form::gerund;
  }
  if (word.ends_with("ed") || lexicon.is_irregular(word)) return Token::Form::past;
  return word.ends_with('s') && !word.ends_with("ss") ? Token::Form::plural : Token::Form::base;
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
        const auto* sense = lexicon.stemmed.find(lexicon.stem(word.lower));
        const bool subcommand = end == i + 1 && sense != nullptr &&
                                (sense->base == word.lower || word.lower == "dev") && !word.after_hyphen &&
                                at(tokens, end + 1).form != Token::Form::plural &&
                                !at(tokens, end + 1).lower.ends_with('s');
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
    }
  }

  Tokens run() {
    Tokens tagged;
    for (std::size_t i = 0; i < raw_.size();) {
      if (raw_[i].after_slash || raw_[i].is("/")) tagged.push_back({.text = "/", .part = Part::disjunction});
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
  Token word(std::size_t i, std::size_t& length) {
    auto written = lexicon_.written.longest(std::span(words_).subspan(i));
    auto stemmed = lexicon_.stemmed.longest(std::span(stems_).subspan(i));
    // A verb with a particle ("check in", "go with") is one only in its base form or as a participle.
    if (stemmed.length > 1 && stemmed.value->noun.empty() && !stemmed.value->verb.empty() && i > 0 &&
        lexicon_.written.find(words_[i - 1]) != nullptr &&
        lexicon_.written.find(words_[i - 1])->part == Part::determiner) {
      stemmed = {lexicon_.stemmed.find(stems_[i]), 1};
    }
    length = std::max({written.length, stemmed.length, std::size_t{1}});
    const auto source = TokenView(raw_).subspan(i, length);
    Token token = raw_[i];
    token.text = text_of(source);
    for (const auto& more : source.subspan(1)) token.lower += " " + more.lower;
    token.key = lexicon_.key(token.lower);
    token.form = form_of(source.back().lower, "", lexicon_);
    if (stemmed.value != nullptr && stemmed.length == length) set_stemmed(token, *stemmed.value, source);
    if (written.length == length) set_written(token, *written.value, i, length);
    for (auto k = i; k < i + length; ++k) add_facets(token, k);
    if (token.is_content() && lexicon_.commands.program(token.lower) == CommandReader::Program::yes) {
      token.commands = lexicon_.commands.read(token.lower);
      token.shape = Term::Shape::name;
    }
    return token;
  }

  void set_stemmed(Token& token, const Lexicon::Stemmed& sense, TokenView source) const {
    token.shape = std::min(sense.shape, token.shape == Term::Shape::light ? token.shape : sense.shape);
    if (sense.verb.empty()) return;
    const auto form = form_of(source.front().lower, sense.base, lexicon_);
    token.form = form;
    token.nounlike = sense.nounlike;
    // "Deployment" and "formatter" share a verb's stem, but are nouns.
    const auto& first = source.front().lower;
    const bool derived = form == Token::Form::base
                             ? first != sense.base
                             : first.size() > sense.base.size() + 2 && form == Token::Form::plural;
    if (!derived) token.verb = sense.verb;
  }

  void set_written(Token& token, const Lexicon::Written& sense, std::size_t i, std::size_t length) const {
    // In "no-op" and "built-in" the small word has no force.
    const bool compound = token.after_hyphen || at(raw_, i + length).after_hyphen;
    if (!compound || sense.part == Part::unasked || sense.part == Part::at_most) token.part = sense.part;
    if (compound && sense.part != Part::none && token.part == Part::none) token.shape = Term::Shape::light;
    token.unit = sense.unit;
    if (sense.number > 0) {
      token.kind = Token::Kind::number;
      token.number = sense.number;
      token.key = std::to_string(static_cast<int>(sense.number));
    }
    set_options(token, sense.options, is_written_as_name(raw_, i, lexicon_));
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
      if (depth > 0 && --depth == 0 && !outer.empty()) append(outer.back().aside, ordered(std::move(inner)));
      if (depth == 0) inner.clear();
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
  if (!token.commands.empty()) name = token.commands.front().words.front();
  std::replace(name.begin(), name.end(), '-', ' ');
  const auto* sense = lexicon.written.find(name);
  // An import path ends in the library's name, and `snake_case.go` shows a way to name files.
  if (sense == nullptr && has_text(name, "/")) sense = lexicon.written.find(name.substr(name.rfind('/') + 1));
  if (sense == nullptr && has_text(name, "case.")) {
    sense = lexicon.written.find(name.substr(0, name.find('.')));
    token.facets.push_back({"identifier", "file"});
  }
  if (sense != nullptr) set_options(token, sense->options, true);
  const auto* cues = lexicon.facets.find(name);
  for (const auto& cue : cues != nullptr ? *cues : std::vector<Lexicon::FacetCue>{}) {
    if (cue.facet.name == "language") token.facets.push_back({cue.facet.name, cue.facet.value, false});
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
