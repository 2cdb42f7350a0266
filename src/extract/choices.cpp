// "Use pnpm", "Test runner: Vitest", "Name functions in camelCase"

#include "extract/claims.hpp"
#include "extract/lexicon.hpp"
#include "extract/phrases.hpp"
#include "rcg/support/text.hpp"
#include "rcg/vocabulary/word_lists.hpp"

namespace rcg::extract {
namespace {

constexpr std::size_t kLongestEntry = 6;  // tokens of a list item that only names its choice

bool is_cue(const Token& token, const SortedKeys& cues) {
  return token.kind == Token::Kind::word && (contains(cues, token.key) || contains(cues, token.verb));
}

bool offers(const Token& token, const Decision& decision) {
  return std::ranges::find(token.options, &decision, &Option::decision) != token.options.end();
}

// An option that is an everyday word ("spaces", "single") needs its decision's first cue, a rival or a number.
bool is_meant(const Option& option, const Token& token, const ClauseInContext& in) {
  if (option.needs != Needs::cue) return true;
  const Decision& decision = *option.decision;
  const std::string cue = decision.cue_words.empty() ? "" : in.lexicon.key(decision.cue_words.front());
  const auto shows_it = [&](const Token& other) {
    return (!cue.empty() && (other.key == cue || other.verb == cue)) ||
           (offers(other, decision) && other.key != token.key);
  };
  const bool is_all_that_is_said = in.clause.tokens.size() <= 3 && in.clause.tokens.back().text == token.text;
  return std::ranges::any_of(in.sentence, shows_it) ||
         (is_all_that_is_said &&
          (std::ranges::any_of(in.heading, shows_it) ||
           (in.clause.family() == "use" && vocabulary::is_listed(token.lower, "plain options"))));
}

std::vector<std::string> kinds_in(TokenView tokens, const Decision& decision) {
  std::vector<std::string> kinds;
  const auto kind_of = [&](const Token& token) {
    return std::ranges::find(token.facets, decision.per, &FacetCue::name);
  };
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    // "Struct/local variables"
    const bool shares_a_noun = at(tokens, i + 1).text == "/" && at(tokens, i + 3).is_content();
    const Token& next = at(tokens, i + (shares_a_noun ? 3 : 1));
    const auto kind = kind_of(tokens[i]);
    // In "component files" the last word is the kind.
    const bool is_modifier = next.is_content() && kind_of(next) != next.facets.end();
    if (kind != tokens[i].facets.end() && !is_modifier && !contains(kinds, kind->value))
      kinds.emplace_back(kind->value);
  }
  return kinds;
}

bool is_chosen(const Token& token, const Span& span, const Decision& decision, const ClauseInContext& in) {
  const std::string_view verb = in.clause.family();
  const SortedKeys& cues = in.lexicon.cues_of(decision);
  const bool is_cued = std::ranges::any_of(in.sentence, [&](const Token& other) { return is_cue(other, cues); });
  // "The ESLint config" is about a config, and "an npm package" about a package.
  const bool is_head = std::none_of(&token + 1, std::to_address(span.tokens.end()), [&](const Token& later) {
    return is_specific(later, in.lexicon) && !offers(later, decision) &&
           std::ranges::find(later.facets, "language", &FacetCue::name) == later.facets.end() &&
           kinds_in({&later, 1}, decision).empty() &&
           !(is_cue(later, cues) &&
             (token.commands.empty() || (!token.text.empty() && is_upper(token.text.front()) && later.key == "test")));
  });
  if (!is_head) return false;
  switch (span.role) {
    case Role::object:
      return verb.empty() || vocabulary::is_listed(verb, "adopting") ||
             (is_cued && vocabulary::is_listed(verb, "authoring"));
    case Role::means:
      return !vocabulary::is_listed(verb, "coexisting") && (in.clause.form == Claim::Form::order || is_cued);
    case Role::subject:
      return is_cued && (verb.empty() || verb == "handle" || is_cue(*in.clause.verb, cues));
    case Role::place:
      return !decision.per.empty() ||
             (is_cued && token.commands.empty() &&
              (in.clause.has(Role::subject) ? verb.empty() : vocabulary::is_listed(verb, "authoring")));
    default:
      return false;
  }
}

std::optional<Claim> read_choice(const Option& option, const Token& token, const Span& span,
                                 const ClauseInContext& in) {
  const Decision& decision = *option.decision;
  if (!is_meant(option, token, in) || !is_chosen(token, span, decision, in)) return std::nullopt;
  // With its capital, "CamelCase" is either of two conventions.
  if (token.text == "CamelCase") return std::nullopt;
  if (std::ranges::any_of(token.commands, &Command::is_incidental)) return std::nullopt;
  const bool is_run = !token.commands.empty() && has_text(token.text, " ");
  const SortedKeys& cues = in.lexicon.cues_of(decision);
  Choice choice{std::string(decision.name), std::string(option.name), decision.rivalry, !is_run, decision.is_style};
  if (!decision.per.empty()) {
    for (const TokenView words : {TokenView(in.clause.tokens), in.label, in.heading}) {
      if (choice.kinds.empty()) choice.kinds = kinds_in(words, decision);
    }
    if (choice.kinds.empty()) return std::nullopt;
  }
  const Clause alone = without_fellows(in.clause, token);
  Claim claim = value_claim_from({alone, in.label, in.sentence, in.heading, in.lexicon}, [&](const Token& other) {
    return is_cue(other, cues) || !other.options.empty() || !other.commands.empty() || is_number(other) ||
           !other.unit->name.empty() || !is_specific(other, in.lexicon) || !kinds_in({&other, 1}, decision).empty();
  });
  // What a command is run for has no bearing on which package manager runs it.
  if (is_run)
    std::erase_if(claim.limits,
                  [](const Phrase& limit) { return limit.role != Role::condition && limit.facets.empty(); });
  const auto names_decision = [&](const Token& other) { return is_cue(other, cues); };
  if (claim.form == Claim::Form::listing && !is_run &&
      (std::ranges::any_of(in.sentence, names_decision) ||
       (in.clause.tokens.size() <= kLongestEntry && std::ranges::any_of(in.heading, names_decision))))
    claim.form = Claim::Form::description;
  // "Test runner: Vitest, for everything in `src/`" is the project's answer, whatever else it says.
  if (!decision.is_style && std::ranges::any_of(in.label, names_decision))
    std::erase_if(claim.limits, [](const Phrase& limit) {
      return (limit.role == Role::place || limit.role == Role::purpose) && limit.facets.empty();
    });
  // "For all commands" leaves out no use of a tool.
  std::erase_if(claim.limits, [&](const Phrase& limit) {
    return claim.is_universal && limit.role == Role::purpose && limit.terms.size() == 1 &&
           vocabulary::is_listed(limit.terms.front().key, "uses of a tool");
  });
  claim.cues = cues;
  claim.content = std::move(choice);
  return claim;
}

}  // namespace

std::vector<Claim> read_choices(const ClauseInContext& in) {
  std::vector<Claim> claims;
  if (in.clause.mood.negative || in.lexicon.rejecting.contains(in.clause.family())) return claims;
  // What is supported is not thereby chosen.
  if (std::ranges::find(in.clause.tokens, "support", &Token::verb) != in.clause.tokens.end()) return claims;
  for (const Span& span : in.clause.spans) {
    if (std::ranges::any_of(span.tokens, is_negative)) continue;
    for (const Token& token : span.tokens) {
      for (const Option& option : token.options) {
        if (auto claim = read_choice(option, token, span, in); claim && !contains(claims, *claim))
          claims.push_back(std::move(*claim));
      }
    }
  }
  return claims;
}

}  // namespace rcg::extract
