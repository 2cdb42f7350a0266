#include "formats/controls/policy_tokens.hpp"

#include <fmt/format.h>

#include "rcg/config/input.hpp"
#include "rcg/support/text.hpp"

namespace rcg::formats {
namespace {

constexpr std::string_view opening_brackets = "([{";
constexpr std::string_view closing_brackets = ")]}";
constexpr std::size_t deepest_brackets = 64;

bool is_one_of(const PolicyToken& token, std::string_view signs) {
  return token.kind == PolicyToken::Kind::sign && token.text.size() == 1 && has_text(signs, token.text);
}

PolicyToken string_token(std::string_view rest, int line) {
  PolicyToken token{PolicyToken::Kind::string, "", {}, line};
  const bool raw = rest.front() == '`';
  std::size_t at = 1;
  for (; at < rest.size() && rest[at] != rest.front(); ++at) {
    if (rest[at] == '\\' && !raw && at + 1 < rest.size() && has_text("\\\"'", rest.substr(at + 1, 1))) ++at;
    token.text += rest[at];
  }
  if (at == rest.size()) throw config::InputError(line, "a string is not closed");
  token.source = rest.substr(0, at + 1);
  return token;
}

PolicyToken next_policy_token(std::string_view rest, int line, std::string_view quotes) {
  if (has_text(quotes, rest.substr(0, 1))) return string_token(rest, line);
  constexpr std::string_view pairs[] = {"==", "!=", "<=", ">=", ":=", "&&", "||"};
  const auto in_name = [](char c) { return is_alnum(c) || c == '_' || c == '.'; };
  std::size_t size = 0;
  while (size < rest.size() && (in_name(rest[size]) || rest.substr(size, 2) == "::"))
    size += in_name(rest[size]) ? 1 : 2;
  const auto kind = size == 0                ? PolicyToken::Kind::sign
                    : is_digit(rest.front()) ? PolicyToken::Kind::number
                                             : PolicyToken::Kind::name;
  if (size == 0) size = contains(pairs, rest.substr(0, 2)) ? 2 : 1;
  return {kind, std::string(rest.substr(0, size)), rest.substr(0, size), line};
}

}  // namespace

std::vector<PolicyToken> tokenise_policy(std::string_view text, std::string_view comment_mark,
                                         std::string_view quotes) {
  std::vector<PolicyToken> tokens;
  std::vector<PolicyToken> open;
  int line = 1;
  while (!text.empty()) {
    auto passed = text.substr(0, text.starts_with(comment_mark) ? text.find('\n') : 1);
    if (!text.starts_with(comment_mark) && !is_space(text.front())) {
      const auto& token = tokens.emplace_back(next_policy_token(text, line, quotes));
      passed = token.source;
      if (is_one_of(token, opening_brackets)) open.push_back(token);
      if (open.size() > deepest_brackets) throw config::InputError(line, "brackets are nested too deeply");
      if (is_one_of(token, closing_brackets)) {
        if (open.empty() || opening_brackets.find(open.back().text) != closing_brackets.find(token.text))
          throw config::InputError(line, fmt::format("this `{}` closes nothing", token.text));
        open.pop_back();
      }
    }
    line += static_cast<int>(std::ranges::count(passed, '\n'));
    text.remove_prefix(passed.size());
  }
  if (!open.empty())
    throw config::InputError(open.back().line, fmt::format("this `{}` is not closed", open.back().text));
  return tokens;
}

std::size_t skip_group(PolicyTokens tokens, std::size_t at) {
  int depth = 0;
  while (at < tokens.size()) {
    depth += is_one_of(tokens[at], opening_brackets) ? 1 : is_one_of(tokens[at], closing_brackets) ? -1 : 0;
    ++at;
    if (depth <= 0) break;
  }
  return at;
}

std::size_t find_outside(PolicyTokens tokens, std::string_view word) {
  std::size_t at = 0;
  while (at < tokens.size() && !tokens[at].is(word)) at = skip_group(tokens, at);
  return at;
}

std::vector<PolicyTokens> split_outside(PolicyTokens tokens, std::string_view separator) {
  std::vector<PolicyTokens> pieces;
  while (!tokens.empty()) {
    const auto end = find_outside(tokens, separator);
    if (end > 0) pieces.push_back(tokens.first(end));
    tokens = tokens.subspan(std::min(end + 1, tokens.size()));
  }
  return pieces;
}

std::optional<PolicyTokens> inside(PolicyTokens tokens, std::string_view opening) {
  if (tokens.size() < 2 || !tokens.front().is(opening) || skip_group(tokens, 0) != tokens.size()) return std::nullopt;
  return tokens.subspan(1, tokens.size() - 2);
}

}  // namespace rcg::formats
