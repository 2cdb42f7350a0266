#include "extract/claims.hpp"

#include "extract/lexicon.hpp"
#include "extract/phrases.hpp"
#include "rcg/support/text.hpp"
#include "rcg/vocabulary/word_lists.hpp"

namespace rcg::extract {
namespace {

Modality modality_of(const Clause& clause) {
  using Strength = Mood::Strength;
  const Mood& mood = clause.mood;
  if (mood.waived || mood.strength == Strength::may) return Modality::may;
  const bool is_strict = !mood.hedged && (mood.strength == Strength::must ||
                                          (mood.strength == Strength::unmarked && clause.form == Claim::Form::order));
  if (mood.negative) return is_strict ? Modality::must_not : Modality::should_not;
  return is_strict ? Modality::must : Modality::should;
}

// A label that the sentence repeats is its topic, and confines nothing.
Phrase label_of(const ClauseInContext& in, TokenView words) {
  Phrase label = make_phrase(Role::label, words, in.lexicon);
  for (Term& term : label.terms) {
    if (std::ranges::find(in.clause.tokens, term.key, &Token::key) != in.clause.tokens.end())
      term.shape = Term::Shape::light;
  }
  return label;
}

// "Use X (in tests only)"
void add_bracketed_limits(Claim& claim, const ClauseInContext& in) {
  for (const Token& token : in.clause.tokens) {
    if (token.aside.empty()) continue;
    const Token& first = token.aside.front();
    claim.is_hedged |= any_plays(token.aside, Part::hedge, Part::optional);
    const bool is_all_limit = is_preposition(first) || opens_subclause(first) || any_plays(token.aside, Part::only);
    const auto start =
        is_all_limit ? 0 : find_token(token.aside, 0, [](const Token& word) { return word.plays(Part::unless); });
    Clause aside;
    add_spans(aside, token.aside.subspan(start), Role::place);
    for (Span& span : aside.spans) {
      span.role = std::max(span.role, Role::place);
      add_limit(claim, make_phrase(span.role, span.tokens, in.lexicon), in.lexicon);
    }
  }
}

Claim bare_claim(const ClauseInContext& in) {
  Claim claim{.form = in.clause.form,
              .modality = modality_of(in.clause),
              .is_emphatic = in.clause.mood.is_marked(),
              .is_universal = in.clause.mood.universal,
              .is_hedged = in.clause.mood.hedged ||
                           (in.clause.mood.exclusive && std::ranges::any_of(in.clause.spans, [](const Span& span) {
                              return span.role > Role::subject;
                            }))};
  claim.is_hedged |= claim.bans() && in.clause.family() != "modify" &&
                     vocabulary::is_listed(at(in.clause.tokens, in.clause.tokens.size() - 1).lower, "excess");
  // "Never write the following comments" bans only those that it goes on to list.
  claim.is_hedged |= claim.bans() && in.clause.verb && std::ranges::any_of(in.clause.tokens, [](const Token& token) {
                       return token.lower == "following";
                     });
  const auto joins = [](const Token& token) { return vocabulary::is_listed(token.lower, "of a combination"); };
  claim.is_hedged |=
      claim.bans() && any_plays(in.clause.tokens, Part::conjunction) && std::ranges::any_of(in.clause.tokens, joins);
  for (const Token& token : in.clause.tokens) {
    for (const Option& option : token.options) {
      const std::string_view language = option.decision->language;
      if (option.needs != Needs::cue && !language.empty()) add_facet(claim.facets, "language", language);
    }
  }
  return claim;
}

bool is_disowned(const Clause& clause) {
  const bool is_command = clause.form == Claim::Form::order && clause.verb && clause.verb->form == Token::Form::base &&
                          !clause.has(Role::subject);
  return std::ranges::any_of(clause.tokens, [&](const Token& token) {
    return token.plays(Part::forbid) || any_plays(token.aside, Part::banned) ||
           (!is_command && vocabulary::is_listed(token.lower, "disowning")) ||
           vocabulary::is_listed(token.lower, "cautions");
  });
}

// What a clause also orders or bans, in so many words: "write A without semicolons", "fix it by amending the commit",
// "bump the version in `app.json`".
std::optional<Clause> implied_by(const Clause& clause, const Span& span) {
  if (!clause.verb || clause.form != Claim::Form::order || clause.mood.waived) return std::nullopt;
  const Token& first = span.tokens.front();
  const Token& last = span.tokens.back();
  const auto with_object = [&](std::string_view verb) {
    Clause implied = clause;
    implied.spans.erase(implied.spans.begin() + (&span - clause.spans.data()));
    for (Span& other : implied.spans) other.role = other.role <= Role::means ? Role::purpose : other.role;
    implied.verb = verb_named(verb);
    implied.spans.push_back({Role::object, {span.tokens.begin() + 1, span.tokens.end()}});
    return implied;
  };
  if (first.plays(Part::without) && last.shape == Term::Shape::name && clause.gate == Act::Gate::none) {
    Clause implied = with_object("use");
    implied.mood.negative = !clause.mood.negative;
    return implied;
  }
  if (clause.mood.negative || clause.gate == Act::Gate::ask_first || span.tokens.size() < 2) return std::nullopt;
  if (span.role == Role::means && first.form == Token::Form::gerund && !first.verb.empty() && !first.nounlike)
    return with_object(first.verb);
  const bool is_file = is_code(last) && last.commands.empty() && has_text(last.text, ".") && span.tokens.size() == 2;
  if (first.lower == "in" && is_file && clause.family() == "modify") return with_object("modify");
  return std::nullopt;
}

}  // namespace

void add_limit(Claim& claim, Phrase phrase, const Lexicon& lexicon) {
  if (phrase.terms.empty()) return;
  for (const Facet& facet : phrase.facets) {
    const bool holds = !phrase.is_negated && phrase.role != Role::exception && lexicon.parts.contains(facet.name);
    if (holds) add_facet(claim.facets, facet.name, facet.value);
  }
  claim.limits.push_back(std::move(phrase));
}

Clause without_fellows(const Clause& clause, const Token& value) {
  const auto holds_value = [&](const Span& span) {
    return std::ranges::find(span.tokens, value.text, &Token::text) != span.tokens.end();
  };
  const auto own = std::ranges::find_if(clause.spans, holds_value);
  Clause alone = clause;
  std::erase_if(alone.spans, [&](const Span& span) {
    return own != clause.spans.end() && own->role <= Role::means &&
           (span.role == own->role || span.role == Role::means) && !holds_value(span);
  });
  return alone;
}

Claim claim_from(const ClauseInContext& in) {
  Claim claim = bare_claim(in);
  for (const Span& span : in.clause.spans) {
    if (span.role > Role::means) add_limit(claim, make_phrase(span.role, span.tokens, in.lexicon), in.lexicon);
  }
  if (!in.label.empty()) add_limit(claim, label_of(in, in.label), in.lexicon);
  add_bracketed_limits(claim, in);
  return claim;
}

Claim value_claim_from(const ClauseInContext& in, const std::function<bool(const Token&)>& names_the_value) {
  Claim claim = bare_claim(in);
  const auto add = [&](Span span) {
    const auto is_spent = [&](const Token& token) { return token.is_content() && names_the_value(token); };
    // "Unit tests" still says which tests.
    const Phrase whole = make_phrase(span.role, span.tokens, in.lexicon);
    const bool names_a_tool =
        std::ranges::any_of(span.tokens, [](const Token& token) { return !token.options.empty(); });
    // "Across lines, branches and functions" takes in the usual case.
    if (std::erase_if(span.tokens, is_spent) > 0 && whole.is_list && whole.facets.empty() && span.role == Role::place)
      return;
    Phrase rest =
        span.role == Role::label ? label_of(in, span.tokens) : make_phrase(span.role, span.tokens, in.lexicon);
    for (const Facet& facet : whole.facets) {
      const bool is_kept = facet.name == "test level" || (facet.name == "language" && span.role == Role::label);
      if (is_kept) add_facet(claim.facets, facet.name, facet.value);
    }
    // "For simple styling" and "if the project uses Maven" are limits even so.
    if (rest.terms.empty() && (span.role == Role::purpose || (span.role == Role::condition && names_a_tool))) {
      for (const Term& term : whole.terms) rest.terms.push_back({term.key, Term::Shape::light});
    }
    add_limit(claim, std::move(rest), in.lexicon);
  };
  for (const Span& span : in.clause.spans) add({std::max(span.role, Role::subject), span.tokens});
  if (!in.label.empty()) add({Role::label, with_asides(in.label)});
  add_bracketed_limits(claim, in);
  return claim;
}

void add_claims(const ClauseInContext& in, std::vector<Claim>& claims) {
  const Clause& clause = in.clause;
  if (clause.is_void || is_disowned(clause)) return;
  if (auto act = read_act(in)) claims.push_back(std::move(*act));
  for (const Span& span : clause.spans) {
    const auto implied = implied_by(clause, span);
    if (!implied) continue;
    if (auto act = read_act({*implied, in.label, in.sentence, in.heading, in.lexicon}))
      claims.push_back(std::move(*act));
  }
  if (clause.gate == Act::Gate::ask_first || clause.mood.waived) return;
  for (const auto reader : {read_choices, read_versions, read_amounts, read_settings, read_placements})
    std::ranges::move(reader(in), std::back_inserter(claims));
}

}  // namespace rcg::extract
