#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/controls/policy_request.hpp"
#include "formats/controls/policy_tokens.hpp"
#include "rcg/formats/document.hpp"

// What the readers of policy languages share.
namespace rcg::formats {

// A longer rule is too complex, as parts of a rule are compared with all of it.
constexpr std::size_t most_tokens_of_a_rule = 2500;

// Nothing: too complex.
using PolicyTests = std::optional<std::vector<PolicyTest>>;

struct PolicyRule {
  PolicyTokens tokens;  // all of it
  std::string heading;
  Control::Effect effect = Control::Effect::deny;
  PolicyTests tests;
};

struct PolicyLanguage {
  std::string_view comment_mark;
  std::string_view enforcer;                              // see `Control`
  std::vector<PolicyRule> (*rules)(PolicyTokens tokens);  // may throw config::InputError
};

// The header's `audience` tells whether it seems to be about coding agents at all. Throws config::InputError.
Document read_policy(std::string_view text, const PolicyLanguage& language);
// The same for a policy that does not parse, from its words alone.
Header::Audience guess_audience(std::string_view bytes);

// The test `attribute SIGN value` for a string, number or truth value; nothing for any other sign or token.
std::optional<PolicyTest> compare_to_literal(std::string attribute, std::string_view sign, const PolicyToken& value);

}  // namespace rcg::formats
