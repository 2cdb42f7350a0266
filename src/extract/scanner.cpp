#include "extract/scanner.hpp"

#include <array>
#include <functional>
#include <utility>

#include "extract/unicode.hpp"
#include "extract/word_pool.hpp"
#include "rcg/support/text.hpp"
#include "rcg/support/utf8.hpp"
#include "rcg/vocabulary/word_lists.hpp"

namespace rcg::extract {
namespace {

constexpr auto npos = std::string_view::npos;

using namespace std::string_view_literals;

// Whether a byte is one of some signs, in one step.
class Signs {
 public:
  constexpr explicit Signs(std::string_view signs) {
    for (const char sign : signs) is_sign_[static_cast<unsigned char>(sign)] = true;
  }
  constexpr bool operator()(char c) const { return is_sign_[static_cast<unsigned char>(c)]; }

 private:
  std::array<bool, 256> is_sign_{};
};

constexpr Signs is_punctuation(",;:().!?+/=|");
constexpr Signs is_sign_of_code("_.(=@$#*<>:[");
constexpr Signs is_opening_sign("-./*@#<");
constexpr Signs is_inner_sign("_-./@#+$=<>*&%':");
constexpr Signs is_trailing_sign("_-.:'=");

// The text with plain punctuation, and with a space in front, so that the scanner may look back.
std::string plain_text(std::string_view source) {
  static constexpr std::pair<std::string_view, std::string_view> plain[]{
      {"’", "'"},   {"‘", "'"},  {"“", "\""}, {"”", "\""},    {"„", "\""},     {"「", "\""},
      {"」", "\""}, {"、", ","}, {"。", "."}, {"【", " "},    {"】", ": "},    {"—", " -- "},
      {"–", "-"},   {"·", ";"},  {"‐", "-"},  {"→", " -> "},  {"⇒", " -> "},   {"➡", " -> "},
      {"«", "\""},  {"»", "\""}, {"・", ","}, {"<br>", "; "}, {"&nbsp;", " "},
  };
  static constexpr Signs may_open_one = [] {
    std::array<char, std::size(plain)> first_bytes{};
    std::ranges::transform(plain, first_bytes.begin(), [](const auto& mark) { return mark.first.front(); });
    return Signs({first_bytes.data(), first_bytes.size()});
  }();
  const std::string normal = normalise_unicode(source);
  std::string text;
  text.reserve(normal.size() + 1);
  text += ' ';
  for (std::string_view rest = normal; !rest.empty();) {
    const auto* mark =
        !may_open_one(rest.front()) ? std::end(plain) : std::ranges::find_if(plain, [&](const auto& each) {
          return each.first.front() == rest.front() && rest.starts_with(each.first);
        });
    const bool is_mark = mark != std::end(plain);
    const auto size = is_mark ? mark->first.size()
                              : std::find_if(rest.begin() + 1, rest.end(), std::cref(may_open_one)) - rest.begin();
    text += is_mark ? mark->second : rest.substr(0, size);
    rest.remove_prefix(size);
  }
  return text;
}

// The words with one space between them.
std::string_view respaced(std::string_view text, Arena& arena) {
  text = trim(text);
  if (std::ranges::none_of(text, [](char c) { return is_space(c); })) return text;
  const auto words = split_words(text);
  return arena.keep(join({words.begin(), words.end()}, " "));
}

bool looks_like_code(std::string_view chunk) {
  if (std::ranges::any_of(chunk, std::cref(is_sign_of_code)) || chunk.front() == '-') return true;
  if (chunk.front() == '/' || chunk.back() == '/') return true;
  const auto is_hump = [](char a, char b) { return is_lower(a) && is_upper(b); };
  return std::ranges::adjacent_find(chunk, is_hump) != chunk.end() && chunk.find_first_of("-/") == npos;
}

class Scanner {
 public:
  Scanner(std::string_view text, WordPool& pool) : rest_(text), pool_(pool) { tokens_.reserve(text.size() / 4 + 2); }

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
    const std::string lower = fold_case(text);
    if (kind == Token::Kind::code)
      return tokens_.emplace_back(
          Token{.kind = kind, .text = text, .lower = lower == text ? text : pool_.arena.keep(lower)});
    Token& token = push_word(text, lower);
    token.kind = kind;
    return token;
  }

  Token& push_word(std::string_view text, std::string_view lower) {
    return tokens_.emplace_back(pool_.token(text, lower));
  }

  void step() {
    const char c = rest_.front();
    if (is_space(c)) return rest_.remove_prefix(1);
    if (is_alnum(c)) return chunk();
    if (c == '`') return code_span();
    if ((c == '"' || c == '\'') && quotation()) return;
    if (c == ']' && rest_.starts_with("](")) return void(take(std::min(rest_.find(')'), rest_.size() - 1) + 1));
    const auto script = script_of(rest_);
    if (is_unspaced(script) || script == Script::unsupported) return run_of_letters(is_unspaced(script));
    if (script == Script::latin || opens_chunk()) return chunk();
    for (const std::string_view mark : {"->"sv, "=>"sv, "--"sv, "<="sv, ">="sv, "- "sv}) {
      if (c != mark.front() || !rest_.starts_with(mark)) continue;
      take(2);
      if (mark.ends_with('=')) return void(push(Token::Kind::word, mark));
      return tokens_.push_back(punctuation(mark.ends_with('>') ? "->" : "-"));
    }
    const auto mark = take(is_ascii(c) ? 1 : first_character(rest_).size);
    if (is_punctuation(c)) {
      tokens_.push_back(punctuation(mark));
    } else if (pool_.lexicon.written.find(mark) != nullptr) {
      push(Token::Kind::word, mark);
    }
  }

  // Flags, dotfiles, paths, globs, tags and decorators start with a sign.
  bool opens_chunk() const {
    const std::size_t start = std::ranges::find_if_not(rest_, std::cref(is_opening_sign)) - rest_.begin();
    if (start == 0 || start == rest_.size() || !is_alpha(rest_[start])) return false;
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
    const auto code = respaced(span.substr(fence, span.size() - 2 * fence), pool_.arena);
    if (!code.empty()) push(Token::Kind::code, code);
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
      push(Token::Kind::code, respaced(pool_.arena.keep(inner), pool_.arena));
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
      if (is_alnum(rest_[size])) {
        ++size;
        continue;
      }
      const auto tail = rest_.substr(size);
      if (is_space(tail[0])) break;
      const bool grouped_digits = tail.size() > 3 && tail[0] == ',' && is_digit(rest_[size - 1]) &&
                                  std::all_of(tail.begin() + 1, tail.begin() + 4, is_digit);
      if (tail[0] == '(' && !tail.starts_with("(s)") && tail.find(')') < tail.find(' ')) {
        size += tail.find(')') + 1;
        continue;
      }
      const bool closes = size > 0 && (tail.starts_with("**") || tail.starts_with("->")) && rest_[size - 1] != '/' &&
                          rest_[size - 1] != '*';
      if (closes || !(is_inner_sign(tail[0]) || grouped_digits || script_of(tail) == Script::latin)) break;
      size += first_character(tail).size;
    }
    while (size > 1 && is_trailing_sign(rest_[size - 1])) --size;
    if (size > 1 && rest_[size - 1] == '*' && is_alnum(rest_[size - 2])) --size;
    return std::max<std::size_t>(size, 1);
  }

  void chunk() {
    const auto text = take(chunk_size());
    if (rest_.starts_with('(') && rest_.starts_with("(s)")) take(3);
    // The full stop of "e.g." ends nothing.
    if (rest_.starts_with('.') && is_abbreviation(text)) take(1);
    if (rest_.starts_with('/') || rest_.starts_with('-')) take(rest_.starts_with("->") ? 0 : 1);
    classify(text);
  }

  void classify(std::string_view text) {
    if (text.empty()) return;
    const bool is_plain = std::ranges::all_of(text, [](char c) { return is_lower(c); });
    const Word& word = is_plain ? pool_.word(text) : pool_.word(ascii_lower(text));
    const std::string_view lower = word.text;
    // Most words are small letters after at most one capital.
    const bool is_ordinary =
        is_plain || (is_upper(text.front()) && std::ranges::all_of(text.substr(1), [](char c) { return is_lower(c); }));
    if (is_ordinary && (word.is_known() || (lower != "cannot" && lower != "dont")))
      return tokens_.push_back({.text = text, .lower = lower, .word = &word});
    if (word.is_known()) return void(push(Token::Kind::word, text));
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
    const auto* unit = pool_.lexicon.written.find(ascii_lower(suffix));
    const bool joined = suffix.starts_with('-') || suffix.starts_with('/');
    if (!suffix.empty() && !joined && (unit == nullptr || unit->unit->name.empty())) return false;
    std::string digits(text.substr(0, size));
    std::erase(digits, ',');
    if (digits.ends_with('.')) digits.pop_back();
    push(Token::Kind::number, pool_.arena.keep(digits)).number = parse_number(digits);
    const auto next = tokens_.size();
    classify(suffix.substr(joined ? 1 : 0));
    if (next < tokens_.size())
      (suffix.starts_with('/') ? tokens_[next].after_slash : tokens_[next].after_hyphen) = true;
    if (open_ended) push_word("+", "or more");
    return true;
  }

  bool contraction(std::string_view text, std::string_view lower) {
    const auto apostrophe = lower.find('\'');
    if (lower == "don'ts") return push_word(text, "donts"), true;
    if (lower == "cannot" || lower == "dont" || lower.ends_with("n't")) {
      const auto verb = lower == "cannot" || lower == "can't" ? "can"
                        : lower == "won't"                    ? "will"
                        : lower == "dont"                     ? "do"
                                                              : lower.substr(0, lower.size() - 3);
      push_word(text, verb);
      push_word("", "not");
      return true;
    }
    if (apostrophe == npos || apostrophe == 0 || lower.size() - apostrophe > 3) return false;
    const auto owner = lower.substr(0, apostrophe);
    const auto ending = lower.substr(apostrophe + 1);
    classify(text.substr(0, apostrophe));
    if (ending == "re" || (ending == "s" && pool_.word(owner).part() != Part::none)) push(Token::Kind::word, "is");
    return true;
  }

  std::string_view rest_;
  WordPool& pool_;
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

Tokens scan(std::string_view source, WordPool& pool) {
  return Scanner(pool.arena.keep(plain_text(source)).substr(1), pool).run();
}

std::string text_of(TokenView tokens) {
  std::string text;
  bool unspaced = false;
  for (const auto& token : tokens) {
    if (token.text.empty()) continue;
    const bool joined = std::exchange(unspaced, is_unspaced(script_of(token.text))) && unspaced;
    const bool suffix =
        token.after_hyphen && !text.empty() && is_digit(text.back()) && token.text.size() <= 2 && !is_number(token);
    if (!text.empty() && !joined && !suffix && !token.is(",") && token.text != "+")
      text += token.after_hyphen ? '-' : ' ';
    if (is_code(token)) text += '`';
    text += token.text;
    if (is_code(token)) text += '`';
  }
  return text;
}

}  // namespace rcg::extract
