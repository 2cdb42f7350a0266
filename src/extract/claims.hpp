#pragma once

#include <functional>
#include <vector>

#include "extract/frame.hpp"

// One reader for each type of claim. Each says nothing where it is unsure.
namespace rcg::extract {

class Lexicon;

// A clause with what stands around it.
struct ClauseInContext {
  const Clause& clause;
  TokenView label;     // "*Logging*: …"
  TokenView sentence;  // all of it, brackets included
  TokenView heading;   // the innermost
  const Lexicon& lexicon;
};

// Unless the phrase has no terms.
void add_limit(Claim& claim, Phrase phrase, const Lexicon& lexicon);

// In "tabs, semicolons and double quotes" the other items are no limits on `value`.
Clause without_fellows(const Clause& clause, const Token& value);

// A claim with the clause's mood and limits, and no content yet.
Claim claim_from(const ClauseInContext& in);

// The same for a value, where whatever else the clause names is a limit too. `names_the_value` tells the words that are
// not.
Claim value_claim_from(const ClauseInContext& in, const std::function<bool(const Token&)>& names_the_value);

std::optional<Claim> read_act(const ClauseInContext& in);
std::vector<Claim> read_choices(const ClauseInContext& in);
std::vector<Claim> read_versions(const ClauseInContext& in);
std::vector<Claim> read_amounts(const ClauseInContext& in);
std::vector<Claim> read_settings(const ClauseInContext& in);
std::vector<Claim> read_placements(const ClauseInContext& in);
std::vector<Ranking> read_rankings(TokenView sentence);

// `name = value` or `name: value`, if that is all of the code.
std::optional<Setting> read_setting(std::string_view code);

// All that the readers find in a clause.
void add_claims(const ClauseInContext& in, std::vector<Claim>& claims);

}  // namespace rcg::extract
