#include "extract/claims.hpp"

#include <utility>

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

void add_limit(Claim& claim, Phrase phrase, const Lexicon& lexicon) {
  if (phrase.terms.empty()) return;
  for (const Facet& facet : phrase.facets) {
    const bool holds = !phrase.is_negated && phrase.role != Role::exception && lexicon.parts.contains(facet.name);
    if (holds) add_facet(claim.facets, facet.name, facet.value);
  }
  claim.limits.push_back(std::move(phrase));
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

// In "deprecated APIs or libraries" and "unit or integration tests" the shorter may share a word of the longer. A ban
// is read in the narrower way.
void share_words_in_list(std::vector<Phrase>& things) {
  const auto is_plain = [](const Phrase& phrase) {
    return std::ranges::all_of(phrase.terms, [](const Term& term) { return term.shape <= Term::Shape::name; });
  };
  for (std::size_t i = 0; things.size() > 1 && i < things.size(); ++i) {
    Phrase& thing = things[i];
    if (thing.terms.size() != 1 || thing.terms.front().shape > Term::Shape::word || !thing.commands.empty()) continue;
    if (const Phrase& first = things.front(); i > 0 && first.terms.size() > 1 && is_plain(first)) {
      thing.terms.insert(thing.terms.begin(), first.terms.begin(), first.terms.end() - 1);
    } else if (const Phrase& last = things.back();
               last.terms.size() == 2 && thing.terms.front().shape == Term::Shape::word) {
      thing.terms.push_back(last.terms.back());
    }
  }
}

// A ban on "building strings with `+`" is a ban on `+`, for that job.
void narrow_ban_to_its_means(Act& act, Claim& claim, const ClauseInContext& in) {
  const auto means = std::ranges::find(act.objects, Role::means, &Phrase::role);
  if (means == act.objects.end()) return;
  const bool is_named = means->head() != nullptr && means->head()->shape >= Term::Shape::name;
  const bool has_object =
      std::any_of(act.objects.begin(), means, [](const Phrase& object) { return object.is_telling(); });
  const bool has_named_object = std::any_of(act.objects.begin(), means, [](const Phrase& object) {
    return object.head() != nullptr && object.head()->shape >= Term::Shape::name;
  });
  const Role limiting = (has_object && !is_named) || has_named_object ? Role::means : Role::object;
  for (Phrase& phrase : act.objects) {
    if (phrase.role != limiting) continue;
    phrase.role = Role::purpose;
    add_limit(claim, phrase, in.lexicon);
  }
  std::erase_if(act.objects, [](const Phrase& phrase) { return phrase.role == Role::purpose; });
  if (limiting == Role::means || !in.clause.verb) return;
  add_limit(claim, make_phrase(Role::purpose, {&*in.clause.verb, 1}, in.lexicon), in.lexicon);
  act.own_verb = std::exchange(act.verb, "use");
}

// To edit "the files in `gen/`" is to edit `gen/`.
void take_folder_as_object(Act& act, Claim& claim) {
  const auto folder = std::ranges::find_if(claim.limits, [](const Phrase& limit) {
    return limit.role == Role::place && !limit.is_negated && limit.terms.size() == 1 &&
           limit.terms.front().shape == Term::Shape::path;
  });
  if (folder == claim.limits.end() || vocabulary::is_listed(act.verb, "presence") ||
      std::ranges::any_of(act.objects, &Phrase::is_telling))
    return;
  act.objects = {{.terms = folder->terms, .text = '`' + folder->terms.front().key + '`'}};
  claim.limits.erase(folder);
}

// In "write to the ledger" the verb's only object has a preposition.
void take_goal_as_object(Act& act, Claim& claim, const Lexicon& lexicon) {
  if (!act.objects.empty() || lexicon.acts.contains(act.verb) || claim.limits.empty()) return;
  if (claim.limits.front().role != Role::place || !claim.limits.front().text.starts_with("to ")) return;
  act.objects = {claim.limits.front()};
  act.objects.front().role = Role::object;
  act.objects.front().text.erase(0, act.objects.front().text.find(' ') + 1);
  claim.limits.erase(claim.limits.begin());
}

// "Never edit generated files (`api.ts`, `schema.ts`)"
void add_listed_instances(Act& act, const ClauseInContext& in) {
  const auto is_listed = [](const Token& token) {
    return token.kind == Token::Kind::code || token.is(",") || token.plays(Part::example, Part::disjunction);
  };
  const auto object = std::ranges::find(in.clause.spans, Role::object, &Span::role);
  if (object == in.clause.spans.end() || object->tokens.back().kind == Token::Kind::code ||
      !std::ranges::all_of(object->tokens.back().aside, is_listed))
    return;
  for (const Token& token : object->tokens.back().aside) {
    if (token.kind == Token::Kind::code && token.commands.empty())
      act.objects.push_back(make_phrase(Role::object, {&token, 1}, in.lexicon));
  }
}

std::string words_of_act(const Clause& clause) {
  std::string words;
  if (clause.verb) words = clause.verb->text.empty() ? clause.verb->listed : clause.verb->lower;
  bool is_first = !clause.verb;
  const auto add = [&](std::string_view more) {
    words.append(std::exchange(is_first, false) ? 0 : 1, ' ').append(more);
  };
  Role previous = Role::subject;
  for (const Span& span : clause.spans) {
    if (span.role > Role::purpose || span.role == Role::subject) continue;
    if (span.role <= Role::means && std::exchange(previous, span.role) == span.role) {
      words += ',';
    } else if (span.role == Role::means) {
      add("with");
    }
    add(text_of(span.tokens));
  }
  return words;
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
  const bool is_file =
      last.kind == Token::Kind::code && last.commands.empty() && has_text(last.text, ".") && span.tokens.size() == 2;
  if (first.lower == "in" && is_file && clause.family() == "modify") return with_object("modify");
  return std::nullopt;
}

}  // namespace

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

std::optional<Claim> read_act(const ClauseInContext& in) {
  const Clause& clause = in.clause;
  if (clause.mood.waived || is_said_of_another(clause, in.lexicon)) return std::nullopt;
  if (clause.form == Claim::Form::description && !in.lexicon.conventional.contains(clause.family()))
    return std::nullopt;
  const auto has_name = [](const Span& span) {
    return has_code(span.tokens) ||
           std::ranges::any_of(span.tokens, [](const Token& token) { return token.shape >= Term::Shape::name; });
  };
  // Most listings end here: no object of theirs could be a name.
  if (clause.form == Claim::Form::listing && std::ranges::none_of(clause.spans, has_name) &&
      std::ranges::all_of(clause.tokens, [](const Token& token) { return token.aside.empty(); }))
    return std::nullopt;
  Claim claim = claim_from(in);
  Act act{.verb = "use",
          .own_verb = "use",
          .gate = clause.gate,
          .is_contrast = clause.link == Clause::Link::contrast,
          .is_verbless = !clause.verb && !any_plays(clause.tokens, Part::never, Part::banned),
          .is_direct = clause.mood.direct || (clause.verb && clause.verb->listed == "hand edit"),
          .text = words_of_act(clause)};
  if (clause.verb) {
    act.verb = clause.verb->verb.empty() ? clause.verb->key : clause.verb->verb;
    act.own_verb = clause.verb->listed.empty() ? clause.verb->lower : clause.verb->listed;
  }
  for (const Span& span : clause.spans) {
    // What "it" stands for is unknown, and "no X" inside an order is no thing to use.
    if (span.role == Role::object && span.tokens.size() == 1 && span.tokens.front().plays(Part::pronoun)) {
      const Token& pronoun = span.tokens.front();
      act.objects.push_back(
          {.terms = {{std::string(pronoun.lower), Term::Shape::light}}, .text = std::string(pronoun.text)});
    } else if (span.tokens.size() == 2 && span.tokens.back().plays(Part::pronoun) &&
               span.tokens.front().commands.empty() && span.role == Role::object && !clause.verb) {
      return std::nullopt;  // a verb in quotes: do not "mend" this
    } else if (span.role <= Role::means && std::ranges::none_of(span.tokens, is_negative)) {
      if (Phrase thing = make_phrase(span.role, span.tokens, in.lexicon); !thing.terms.empty())
        act.objects.push_back(std::move(thing));
    }
  }
  if (act.verb == "pass" && !act.objects.empty() && act.objects.front().terms.back().key.starts_with('-'))
    act.verb = "use";
  // "No force pushes: `git push -f`" names the act twice.
  if (claim.bans() && in.lexicon.acts.contains(act.verb))
    std::erase_if(act.objects,
                  [](const Phrase& thing) { return thing.role == Role::object && !thing.commands.empty(); });
  // "Check that there are no warnings by running `make lint`" bans no command.
  const auto is_a_way = [](const Phrase& thing) { return thing.role == Role::means && !thing.commands.empty(); };
  if (claim.bans() && any_plays(clause.tokens, Part::no) && std::ranges::any_of(act.objects, is_a_way))
    return std::nullopt;
  take_folder_as_object(act, claim);
  take_goal_as_object(act, claim, in.lexicon);
  if (claim.bans() || act.gate == Act::Gate::ask_first) {
    add_listed_instances(act, in);
    narrow_ban_to_its_means(act, claim, in);
    share_words_in_list(act.objects);
  }
  const auto is_named = [](const Phrase& thing) {
    return thing.head() != nullptr && thing.head()->shape >= Term::Shape::name;
  };
  if (clause.form == Claim::Form::listing && std::ranges::none_of(act.objects, is_named)) return std::nullopt;
  // In "no dead code, thorough validation" the ban may end at the comma.
  if (act.is_verbless && claim.bans() && !any_plays(clause.tokens, Part::disjunction) && !act.objects.empty())
    act.objects.erase(std::remove_if(act.objects.begin() + 1, act.objects.end(), std::not_fn(is_named)),
                      act.objects.end());
  if (!clause.verb && act.objects.empty() && act.gate == Act::Gate::none) return std::nullopt;
  const auto broader = in.lexicon.broader(act.verb);
  act.broader_verbs.assign(broader.begin(), broader.end());
  const bool is_of_anything =
      clause.verb && std::ranges::any_of(clause.tokens, [](const Token& token) { return token.lower == "anything"; });
  act.is_whole = in.lexicon.acts.contains(act.verb) ||
                 (is_of_anything && !vocabulary::is_listed(act.verb, "empty without an object"));
  act.is_risky = in.lexicon.risky.contains(act.verb);
  claim.content = std::move(act);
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
