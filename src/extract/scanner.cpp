#include "extract/scanner.hpp"

#include <array>

#include "extract/lexicon.hpp"
#include "extract/unicode.hpp"
#include "rcg/support/text.hpp"
#include "rcg/support/utf8.hpp"
#include "rcg/vocabulary/word_lists.hpp"

namespace rcg::extract {
namespace {

constexpr auto npos = std::string_view::npos;

std::string with_plain_punctuation(std::string text) {
  static constexpr std::pair<std::string_view, std::string_view> plain[]{
      {"’", "'"},   {"‘", "'"},  {"“", "\""}, {"”", "\""},    {"„", "\""},     {"「", "\""},
      {"」", "\""}, {"、", ","}, {"。", "."}, {"【", " "},    {"】", ": "},    {"—", " -- "},
      {"–", "-"},   {"·", ";"},  {"‐", "-"},  {"→", " -> "},  {"⇒", " -> "},   {"➡", " -> "},
      {"«", "\""},  {"»", "\""}, {"・", ","}, {"<br>", "; "}, {"&nbsp;", " "},
  };
  for (const auto& [from, to] : plain) {
    for (auto at = text.find(from); at != npos; at = text.find(from, at + to.size())) text.replace(at, from.size(), to);
  }
  return text;
}

bool looks_like_code(std::string_view chunk) {
  if (chunk.find_first_of("_.(=@$#*<>:[") != npos || chunk.front() == '-') return true;
  if (chunk.front() == '/' || chunk.back() == '/') return true;
  return chunk.find_first_of("-/") == npos && std::adjacent_find(chunk.begin(), chunk.end(), [](char a, char b) {
                                                return is_lower(a) && is_upper(b);
                                              }) != chunk.end();
}

class Scanner {
 public:
  Scanner(std::string_view text, const Lexicon& lexicon) : rest_(text), lexicon_(lexicon) {}

  Tokens run() {
    while (!rest_.empty()) step();
    return std::move(tokens_);
  }

 private:
  std::string_view take(std::size_t size) {
    const auto taken = rest_.substr(0, size);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  Token& push(Token::Kind kind, std::string_view text) {
    return tokens_.emplace_back(Token{.kind = kind, .text = std::string(text), .lower = fold_case(text)});
  }

  void step() {
    const char c = rest_.front();
    const auto character = first_character(rest_);
    const auto script = script_of(character.code);
    if (c == '`') return code_span();
    if ((c == '"' || c == '\'') && quotation()) return;
    if (rest_.starts_with("](")) return void(take(std::min(rest_.find(')'), rest_.size() - 1) + 1));
    if (is_unspaced(script) || script == Script::unsupported) return run_of_letters(is_unspaced(script));
    if (script == Script::latin || is_digit(c) || opens_chunk()) return chunk();
    for (const std::string_view mark : {"->", "=>", "--", "<=", ">=", "- "}) {
      if (!rest_.starts_with(mark)) continue;
      take(2);
      if (mark.ends_with('=')) return void(push(Token::Kind::word, mark));
      return tokens_.push_back(punctuation(mark.ends_with('>') ? "->" : "-"));
    }
    const auto mark = take(character.size);
    if (has_text(",;:().!?+/=|", mark)) {
      tokens_.push_back(punctuation(mark));
    } else if (lexicon_.written.find(std::string(mark)) != nullptr) {
      push(Token::Kind::word, mark);
    }
  }

  // Flags, dotfiles, paths, globs, tags and decorators start with a sign.
  bool opens_chunk() const {
    const auto start = rest_.find_first_not_of("-./*@#<");
    if (start == 0 || start == npos || !is_alpha(rest_[start])) return false;
    const auto signs = rest_.substr(0, start);
    if (signs.find_first_not_of('*') == npos || signs.ends_with('*') || signs.starts_with("...")) return false;
    const char before = rest_.data()[-1];  // the text is scanned with a space in front
    if (signs.starts_with("**") && !signs.starts_with("**/")) return false;
    return is_space(before) || before == '(' || before == '*' || before == '[';
  }

  void code_span() {
    auto span = take(code_span_end(rest_, 0));
    const auto fence = span.find_first_not_of('`');
    if (fence == npos) return;
    const auto words = split_words(span.substr(fence, span.size() - 2 * fence));
    if (!words.empty()) push(Token::Kind::code, join({words.begin(), words.end()}, " "));
  }

  // Quoted words are mentioned rather than used: a few are a literal, and more are somebody else's sentence.
  bool quotation() {
    const auto end = rest_.find(rest_.front(), 1);
    if (end == npos || (end + 1 < rest_.size() && is_alnum(rest_[end + 1]))) return false;
    if (rest_.front() == '\'' && !is_space(rest_.data()[-1]) && rest_.data()[-1] != '(') return false;
    const auto quoted = take(end + 1);
    std::string inner(quoted.substr(1, end - 1));
    std::erase(inner, '`');
    const auto words = split_words(inner);
    if (words.size() > 4) {
      push(Token::Kind::word, quoted).foreign = true;
    } else if (!words.empty()) {
      push(Token::Kind::code, join({words.begin(), words.end()}, " "));
    }
    return true;
  }

  void run_of_letters(bool unspaced) {
    std::size_t size = 0;
    while (size < rest_.size()) {
      const auto character = first_character(rest_.substr(size));
      const auto script = script_of(character.code);
      if (unspaced ? !is_unspaced(script) : script != Script::unsupported) break;
      size += character.size;
    }
    push(Token::Kind::word, take(size)).foreign = true;
  }

  std::size_t chunk_size() const {
    std::size_t size = 0;
    while (size < rest_.size()) {
      const auto tail = rest_.substr(size);
      const auto character = first_character(tail);
      const bool grouped_digits = tail.size() > 3 && tail[0] == ',' && is_digit(rest_[size - 1]) &&
                                  std::all_of(tail.begin() + 1, tail.begin() + 4, is_digit);
      if (tail[0] == '(' && !tail.starts_with("(s)") && tail.find(')') < tail.find(' ')) {
        size += tail.find(')') + 1;
        continue;
      }
      const bool closes = size > 0 && (tail.starts_with("**") || tail.starts_with("->")) && rest_[size - 1] != '/' &&
                          rest_[size - 1] != '*';
      const bool belongs = script_of(character.code) == Script::latin || is_digit(tail[0]) || grouped_digits ||
                           has_text("_-./@#+$=<>*&%':", tail.substr(0, 1));
      if (closes || !belongs) break;
      size += character.size;
    }
    while (size > 1 && has_text("_-.:'=", rest_.substr(size - 1, 1))) --size;
    if (size > 1 && rest_[size - 1] == '*' && is_alnum(rest_[size - 2])) --size;
    return std::max<std::size_t>(size, 1);
  }

  void chunk() {
    const auto text = take(chunk_size());
    if (rest_.starts_with("(s)")) take(3);
    // The full stop of "e.g." ends nothing.
    if (rest_.starts_with('.') && is_abbreviation(text)) take(1);
    if (rest_.starts_with('/') || rest_.starts_with('-')) take(rest_.starts_with("->") ? 0 : 1);
    classify(text);
  }

  void classify(std::string_view text) {
    if (text.empty()) return;
    const auto lower = ascii_lower(text);
    if (lexicon_.is_known(lower)) return void(push(Token::Kind::word, text));
    if (number(text) || contraction(text, lower)) return;
    const auto colon = text.find(':');
    if (colon != npos && colon + 1 < text.size() && is_digit(text[colon + 1]) && !has_text(lower, "localhost")) {
      classify(text.substr(0, colon));
      tokens_.push_back(punctuation("="));
      return classify(text.substr(colon + 1));
    }
    // "and/or" is a list, and "k8s/base" a path.
    const bool listed = std::ranges::none_of(text, is_digit) && !has_text(text, "://") && text.front() != '/' &&
                        text.back() != '/' && text.find_first_of("._") == npos;
    const auto joint = text.find_first_of(listed && has_text(text, "/") ? "/" : "-");
    if (joint == 0 || joint == npos || (text[joint] == '-' && looks_like_code(text))) {
      const bool acronym_plural = text.size() > 2 && text.back() == 's' && is_upper(text[text.size() - 2]);
      push(looks_like_code(text) && !acronym_plural ? Token::Kind::code : Token::Kind::word, text);
      return;
    }
    classify(text.substr(0, joint));
    const auto next = tokens_.size();
    classify(text.substr(joint + 1));
    if (next < tokens_.size()) (text[joint] == '/' ? tokens_[next].after_slash : tokens_[next].after_hyphen) = true;
  }

  // "15s", "3.11", "v20.x", "80%+", "10-20", "2-space".
  bool number(std::string_view text) {
    if (text.size() > 1 && (text[0] == 'v' || text[0] == 'V') && is_digit(text[1])) text.remove_prefix(1);
    if (!is_digit(text.front())) return false;
    const auto size = std::min(text.find_first_not_of("0123456789.,"), text.size());
    auto suffix = text.substr(size);
    const bool open_ended = suffix.ends_with('+');
    if (open_ended) suffix.remove_suffix(1);
    if (suffix == "x" && text[size - 1] == '.') suffix = {};
    const auto* unit = lexicon_.written.find(ascii_lower(suffix));
    const bool joined = suffix.starts_with('-') || suffix.starts_with('/');
    if (!suffix.empty() && !joined && (unit == nullptr || unit->unit.name.empty())) return false;
    std::string digits(text.substr(0, size));
    std::erase(digits, ',');
    if (digits.ends_with('.')) digits.pop_back();
    push(Token::Kind::number, digits).number = parse_number(digits);
    const auto next = tokens_.size();
    classify(suffix.substr(joined ? 1 : 0));
    if (next < tokens_.size())
      (suffix.starts_with('/') ? tokens_[next].after_slash : tokens_[next].after_hyphen) = true;
    if (open_ended) push(Token::Kind::word, "+").lower = "or more";
    return true;
  }

  bool contraction(std::string_view text, const std::string& lower) {
    const auto apostrophe = lower.find('\'');
    if (lower == "don'ts") return push(Token::Kind::word, text).lower = "donts", true;
    if (lower == "cannot" || lower == "dont" || lower.ends_with("n't")) {
      const auto verb = lower == "cannot" || lower == "can't" ? "can"
                        : lower == "won't"                    ? "will"
                        : lower == "dont"                     ? "do"
                                                              : lower.substr(0, lower.size() - 3);
      push(Token::Kind::word, text).lower = verb;
      push(Token::Kind::word, "").lower = "not";
      return true;
    }
    if (apostrophe == npos || apostrophe == 0 || lower.size() - apostrophe > 3) return false;
    const auto owner = lower.substr(0, apostrophe);
    const auto ending = lower.substr(apostrophe + 1);
    classify(text.substr(0, apostrophe));
    const auto* sense = lexicon_.written.find(owner);
    if (ending == "re" || (ending == "s" && sense != nullptr && sense->part != Part::none))
      push(Token::Kind::word, "is");
    return true;
  }

  std::string_view rest_;
  const Lexicon& lexicon_;
  Tokens tokens_;
};

}  // namespace

bool is_abbreviation(std::string_view word) { return vocabulary::is_listed(ascii_lower(word), "abbreviations"); }

std::size_t code_span_end(std::string_view text, std::size_t start) {
  const auto run_end = [&](std::size_t from) { return std::min(text.find_first_not_of('`', from), text.size()); };
  const auto opened = run_end(start);
  for (auto at = text.find('`', opened); at != npos; at = text.find('`', run_end(at))) {
    if (run_end(at) - at == opened - start) return run_end(at);
  }
  return opened;
}

Tokens scan(std::string_view source, const Lexicon& lexicon) {
  const auto text = " " + with_plain_punctuation(normalise_unicode(source));
  return Scanner(std::string_view(text).substr(1), lexicon).run();
}

std::string text_of(TokenView tokens) {
  std::string text;
  bool unspaced = false;
  for (const auto& token : tokens) {
    if (token.text.empty()) continue;
    const bool joined = unspaced && is_unspaced(script_of(first_character(token.text).code));
    unspaced = is_unspaced(script_of(first_character(token.text).code));
    const bool suffix = token.after_hyphen && !text.empty() && is_digit(text.back()) && token.text.size() <= 2 &&
                        token.kind != Token::Kind::number;
    if (!text.empty() && !joined && !suffix && !token.is(",") && token.text != "+")
      text += token.after_hyphen ? "-" : " ";
    text += token.kind == Token::Kind::code ? "`" + token.text + "`" : token.text;
  }
  return text;
}

}  // namespace rcg::extract
