#include "extract/clause_builder.hpp"

#include "extract/choice_reader.hpp"
#include "extract/lexicon.hpp"
#include "extract/quantity_reader.hpp"
#include "extract/tagger.hpp"
#include "extract/terms.hpp"
#include "rcg/support/text.hpp"

namespace rcg::extract {
namespace {

void set_verb(Draft& draft, std::string_view family) {
  if (!draft.verb) draft.verb.emplace();
  draft.verb->verb = family;
}

// Opposites become one verb with two directions, so that "skip X" meets "do X" and "keep X" meets "remove X".
void normalise_verb(Draft& draft) {
  const auto family = draft.family();
  const auto plain_object = [&] {
    return draft.has(Role::object) && !draft.has(Role::place) && !draft.has(Role::means) &&
           std::all_of(draft.spans.begin(), draft.spans.end(), [](const Span& span) {
             return span.role != Role::object || span.tokens.back().form == Token::Form::plural ||
                    span.tokens.back().shape >= Term::Shape::name;
           });
  };
  if (any_plays(draft.tokens, Part::unchanged) &&
      (!draft.verb || family == "keep" || family == "add" || family == "treat")) {
    set_verb(draft, "modify");
    draft.form = Clause::Form::directive;
    draft.mood.negate();
  } else if (family == "skip" || family == "disable") {
    set_verb(draft, family == "skip" ? "use" : "enable");
    draft.mood.negate();
  } else if (family == "keep" && plain_object() && !any_plays(draft.tokens, Part::at_most)) {
    set_verb(draft, "remove");
    draft.mood.negate();
  } else if (family == "keep" && draft.has(Role::place) && !any_plays(draft.tokens, Part::at_most)) {
    set_verb(draft, "put");
  }
}

// "Run `git push`" is a push.
void take_action_from_command(Draft& draft, Clause& clause, const Lexicon& lexicon) {
  if (clause.commands.size() != 1 || !(clause.verb.empty() || clause.verb == "use" || clause.verb == "run")) return;
  const auto action = lexicon.commands.action(clause.commands.front());
  if (action.empty()) return;
  auto words = tag(action, lexicon).tokens;
  const auto verb = std::find_if(words.begin(), words.end(), [](const Token& token) { return !token.verb.empty(); });
  clause.verb = verb->verb;
  words.erase(verb);
  if (!words.empty()) draft.spans.push_back({.role = Role::aside, .tokens = std::move(words)});
}

void add_facets(std::vector<Facet>& facets, TokenView tokens, bool own, const Lexicon& lexicon) {
  const auto known = facets;
  for (const bool stated : {true, false}) {
    const auto settled = stated ? known : facets;
    for (const auto& token : tokens) {
      for (const auto& facet : token.facets) {
        const auto same_name = [&](const Facet& other) { return other.name == facet.name; };
        const auto same_value = [&](const Facet& other) { return same_name(other) && other.value == facet.value; };
        if (facet.stated != stated || lexicon.choice_facets.contains(facet.name) ||
            std::any_of(settled.begin(), settled.end(), same_name) ||
            std::any_of(facets.begin(), facets.end(), same_value)) {
          continue;
        }
        facets.push_back({facet.name, facet.value, own && stated});
      }
    }
  }
}

// For each facet the nearest mention decides: the clause, its label, its sentence, then the headings inside out.
std::vector<Facet> read_facets(const Draft& draft, TokenView sentence, const Frames& frames, const Lexicon& lexicon) {
  std::vector<Facet> facets;
  Tokens own;
  if (draft.verb) own.push_back(*draft.verb);
  for (const auto& span : draft.spans) {
    if (span.role < Role::exception || (span.role == Role::aside && span.tokens.size() == 1)) append(own, span.tokens);
  }
  add_facets(facets, own, true, lexicon);
  add_facets(facets, draft.label, true, lexicon);
  Tokens languages;
  for (auto token : sentence.first(
           find_token(sentence, 0, [](const Token& word) { return word.plays(Part::unless, Part::reason); }))) {
    std::erase_if(token.facets, [](const Facet& facet) { return facet.name != "language"; });
    if (!token.facets.empty()) languages.push_back(std::move(token));
  }
  add_facets(facets, languages, false, lexicon);
  for (auto frame = frames.rbegin(); frame != frames.rend(); ++frame) {
    auto tokens = (*frame)->tokens;
    for (const auto& token : (*frame)->tokens) append(tokens, token.aside);
    add_facets(facets, tokens, false, lexicon);
  }
  return facets;
}

void read_code(const Draft& draft, Clause& clause) {
  for (const auto& span : draft.spans) {
    if (span.role > Role::means && span.role != Role::aside) continue;
    for (const auto& token : span.tokens) {
      if (const auto assignment = token.kind == Token::Kind::code ? read_assignment(token.text) : std::nullopt) {
        clause.assignments.push_back(*assignment);
      }
      // A program's bare name is a command only where it is the whole phrase: not in "the git history".
      const bool whole = span.tokens.size() == 1 || (token.kind == Token::Kind::code && has_text(token.text, " "));
      if (whole && span.role != Role::aside && span.role != Role::subject) {
        clause.commands.insert(clause.commands.end(), token.commands.begin(), token.commands.end());
      }
    }
  }
}

bool names_something(const Clause& clause) {
  return std::any_of(clause.phrases.begin(), clause.phrases.end(), [](const Phrase& phrase) {
    return phrase.role <= Role::place && std::any_of(phrase.terms.begin(), phrase.terms.end(),
                                                     [](const Term& term) { return term.shape >= Term::Shape::name; });
  });
}

bool demands_something(const Clause& clause, const Draft& draft, const Lexicon& lexicon) {
  if (draft.mood.past || clause.certainty < 0.4) return false;
  const bool decides = !clause.choices.empty() || !clause.quantities.empty() || !clause.assignments.empty();
  switch (clause.form) {
    case Clause::Form::directive:
      return draft.verb || draft.has(Role::object) || draft.has(Role::subject) || clause.gate != Clause::Gate::none ||
             decides;
    case Clause::Form::statement:
      return decides || ((lexicon.conventional.contains(clause.verb) || (clause.verb.empty() && clause.universal)) &&
                         (names_something(clause) || clause.universal || any_plays(draft.tokens, Part::addressee)));
    default:
      return decides || !clause.commands.empty() ||
             std::any_of(draft.spans.begin(), draft.spans.end(),
                         [](const Span& span) {
                           return span.role == Role::object && span.tokens.back().shape == Term::Shape::name;
                         }) ||
             (!draft.label.empty() && names_something(clause) && draft.tokens.size() <= 3);
  }
}

}  // namespace

std::optional<Clause> build_clause(Draft draft, TokenView sentence, const Frames& frames, const Lexicon& lexicon) {
  Clause clause;
  Tokens nearby(sentence.begin(), sentence.end());
  append(nearby, draft.label);
  if (!frames.empty()) append(nearby, frames.back()->tokens);
  clause.quantities = read_quantities(draft, lexicon);
  normalise_verb(draft);
  clause.choices = read_choices(draft, nearby, lexicon);
  clause.form = draft.form;
  clause.modality = draft.mood.modality();
  clause.gate = draft.gate;
  clause.verb = draft.family().empty() && draft.verb ? draft.verb->key : draft.family();
  read_code(draft, clause);
  take_action_from_command(draft, clause, lexicon);
  clause.broader_verbs = lexicon.broader(clause.verb);
  clause.risky = lexicon.risky.contains(clause.verb);
  clause.universal = draft.mood.universal;
  clause.exclusive = draft.mood.exclusive;
  clause.hedged = draft.mood.hedged;
  clause.contrast = draft.link == Segment::Link::contrast;
  clause.certainty = draft.certainty;
  for (const auto& span : draft.spans) {
    auto phrase = make_phrase(span, lexicon);
    if (!phrase.terms.empty()) clause.phrases.push_back(std::move(phrase));
  }
  if (!demands_something(clause, draft, lexicon)) return std::nullopt;
  clause.facets = read_facets(draft, sentence, frames, lexicon);
  return clause;
}

}  // namespace rcg::extract
