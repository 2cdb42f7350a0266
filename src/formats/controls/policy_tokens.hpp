#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// The tokens of Rego, Cedar and Starlark, which differ in little but their comments and quotes.
namespace rcg::formats {

struct PolicyToken {
  enum class Kind { name, string, number, sign };

  Kind kind = Kind::sign;
  std::string text;         // a string's value; a name includes its `.` and `::` parts
  std::string_view source;  // as written
  int line = 0;

  bool is(std::string_view word) const { return kind != Kind::string && text == word; }
};

using PolicyTokens = std::span<const PolicyToken>;

// Throws config::InputError for a string or a bracket that is not closed.
std::vector<PolicyToken> tokenise_policy(std::string_view text, std::string_view comment_mark,
                                         std::string_view quotes = "\"`");

// The index of the token that follows the one at `at` and, if that opens a bracket, all that is in it.
std::size_t skip_group(PolicyTokens tokens, std::size_t at);
// The index of the first `word` outside brackets, or the size.
std::size_t find_outside(PolicyTokens tokens, std::string_view word);
// The pieces between each `separator` outside brackets, less the empty ones.
std::vector<PolicyTokens> split_outside(PolicyTokens tokens, std::string_view separator);
// What is in the brackets, if `tokens` are one pair that starts with `opening`.
std::optional<PolicyTokens> inside(PolicyTokens tokens, std::string_view opening);

}  // namespace rcg::formats
