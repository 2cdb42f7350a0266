#include "extract/clause_builder.hpp"

#include "extract/choice_reader.hpp"
#include "extract/force.hpp"
#include "extract/lexicon.hpp"
#include "extract/quantity_reader.hpp"
#include "extract/tagger.hpp"
#include "extract/terms.hpp"
#include "rcg/support/text.hpp"
#include "rcg/vocabulary/word_lists.hpp"

namespace rcg::extract {
namespace {

void set_verb(Draft& draft, std::string_view family) {
  if (!draft.verb) draft.verb.emplace();
  draft.verb->verb = family;
}

// "No dependency upgrades" and "schema edits need approval" name an action with a noun.
void read_deed(Draft& draft, const Lexicon& lexicon) {
  const bool kept_out = draft.family() == "put" && draft.mood.negative;
  if ((draft.verb && !kept_out) || draft.form != Clause::Form::directive) return;
  const auto is_object = [](const Span& span) { return span.role == Role::object; };
  const auto object = std::find_if(draft.spans.begin(), draft.spans.end(), is_object);
  if (std::count_if(draft.spans.begin(), draft.spans.end(), is_object) != 1 || object->tokens.size() < 2) return;
  const auto deed = object->tokens.back();
  if (deed.kind != Token::Kind::word || !lexicon.deeds.contains(singular(deed.lower))) return;
  const auto* verb = lexicon.verbs.find(lexicon.stem(deed.verb.empty() ? deed.key : deed.lower));
  if (verb == nullptr) return;
  set_verb(draft, verb->family);
  object->tokens.pop_back();
}

// "End each reply with a summary" puts a summary in each reply.
void read_framing_with(Draft& draft) {
  const auto& word = draft.verb ? draft.verb->lower : "";
  const bool starts_each = word == "start" && at(draft.tokens, 1).plays(Part::every);
  if ((!starts_each && !vocabulary::is_listed(word, "framing verbs")) || !draft.has(Role::object) ||
      !draft.has(Role::means))
    return;
  set_verb(draft, "add");
  for (auto& span : draft.spans)
    span.role = span.role == Role::object ? Role::place : span.role == Role::means ? Role::object : span.role;
}

// "Branch off `develop`" and "branches are cut from `main`" set one thing. A hotfix branch may have another base.
std::optional<Assignment> read_base_branch(const Draft& draft) {
  const auto from =
      find_token(draft.tokens, 0, [](const Token& token) { return token.lower == "from" || token.lower == "off"; });
  const auto branch = find_token(draft.tokens, 0, [](const Token& token) { return token.key == "branch"; });
  const auto base = find_token(
      draft.tokens, from, [](const Token& token) { return token.is_content() && token.shape != Term::Shape::light; });
  if (branch >= from || base == draft.tokens.size() || draft.mood.negative || draft.has(Role::condition) ||
      (draft.family() != "branch" && draft.family() != "create" && draft.family() != "run"))
    return std::nullopt;
  const auto& name = draft.tokens[base];
  if (name.kind != Token::Kind::code && name.key != "main" && name.lower != "develop") return std::nullopt;
  std::string setting = "base of ";
  for (const auto& token : TokenView(draft.tokens).first(from)) {
    if (token.is_content() && token.shape != Term::Shape::light && token.key != "branch" &&
        token.text != draft.verb->text)
      setting += token.lower + " ";
  }
  const auto value = name.lower.substr(name.lower.rfind('/') + 1);
  return Assignment{setting + "branches", value == "master" ? "main" : value};
}

// Opposites become one verb with two directions, so that "skip X" meets "do X" and "keep X" meets "remove X".
void normalise_verb(Draft& draft, const Lexicon& lexicon) {
  // "Force pushes are forbidden" names the act with a noun.
  if (!draft.verb && draft.mood.marked && !draft.spans.empty() && draft.spans.front().role == Role::object &&
      draft.spans.front().tokens.size() == 1 && (draft.spans.size() == 1 || !draft.spans[1].alternative)) {
    const auto& act = draft.spans.front().tokens.front();
    if (const auto verb = lexicon.acts.find(act.key); !act.verb.empty() && verb != lexicon.acts.end()) {
      set_verb(draft, *verb);
      draft.spans.erase(draft.spans.begin());
    }
  }
  const auto family = draft.family();
  const auto plain_object = [&] {
    return draft.has(Role::object) && !draft.has(Role::place) && !draft.has(Role::means) &&
           std::all_of(draft.spans.begin(), draft.spans.end(), [](const Span& span) {
             return span.role != Role::object || span.tokens.back().form == Token::Form::plural ||
                    span.tokens.back().shape >= Term::Shape::name;
           });
  };
  const auto state = find_token(draft.tokens, 0, [](const Token& token) { return token.plays(Part::unchanged); });
  if (state < draft.tokens.size() && !at(draft.tokens, state + 1).is_content() &&
      (!draft.verb || family == "keep" || family == "add" || family == "treat")) {
    const bool command = std::any_of(draft.tokens.begin(), draft.tokens.end(),
                                     [](const Token& token) { return !token.commands.empty(); });
    set_verb(draft, command ? "use" : "modify");
    draft.form = Clause::Form::directive;
    draft.mood.negate();
  } else if (family == "spare") {
    set_verb(draft, "modify");
    draft.form = Clause::Form::directive;
    draft.mood.negate();
  } else if (family == "skip" && draft.mood.negative && draft.has(Role::means)) {
    // "Never skip the hooks with X" bans X.
    set_verb(draft, "use");
    std::erase_if(draft.spans, [](const Span& span) { return span.role == Role::object; });
    for (auto& span : draft.spans) span.role = span.role == Role::means ? Role::object : span.role;
  } else if (family == "skip" || family == "disable") {
    draft.mood.waived |= draft.mood.strength == Mood::Strength::may && !draft.mood.negative;
    // Leaving a thing out of something is narrower than it sounds.
    if (family == "skip" && (draft.has(Role::place) || draft.passive))
      draft.certainty *= draft.has(Role::object) ? 0.9 : 0.3;
    set_verb(draft, family == "skip" ? "use" : "enable");
    std::erase_if(draft.spans, [](const Span& span) { return span.role == Role::aside; });
    draft.mood.negate();
  } else if ((family == "keep" || family == "put" || (family.empty() && draft.has(Role::subject))) &&
             !draft.mood.negative && std::any_of(draft.tokens.begin(), draft.tokens.end(), [](const Token& token) {
               return token.lower == "out of";
             })) {
    const auto is_history = [](const Span& span) {
      const auto& key = span.tokens.back().key;
      return span.role == Role::place && vocabulary::is_listed(key, "history");
    };
    set_verb(draft, std::erase_if(draft.spans, is_history) > 0 ? "commit" : "put");
    const bool has_object = draft.has(Role::object);
    for (auto& span : draft.spans) span.role = span.role == Role::subject && !has_object ? Role::object : span.role;
    std::erase_if(draft.spans, [](const Span& span) { return span.role == Role::subject; });
    draft.mood.negate();
  } else if (family == "keep" && plain_object() && !any_plays(draft.tokens, Part::at_most)) {
    set_verb(draft, "remove");
    draft.mood.negate();
  } else if (family == "keep" && draft.has(Role::place) && !any_plays(draft.tokens, Part::at_most)) {
    set_verb(draft, "put");
  }
}

// A pull request "into main" or "against main" targets it.
void read_pull_request_target(Draft& draft) {
  const auto is_pull_request = [](const Span& span) {
    return span.role <= Role::object && span.tokens.back().key == "pr";
  };
  const auto aims = [](const Token& token) { return token.lower == "into" || token.lower == "against"; };
  if (draft.family() != "create" || std::none_of(draft.spans.begin(), draft.spans.end(), is_pull_request) ||
      std::none_of(draft.tokens.begin(), draft.tokens.end(), aims))
    return;
  set_verb(draft, "target");
  for (auto& span : draft.spans)
    span.role = is_pull_request(span) ? Role::subject : span.role == Role::place ? Role::object : span.role;
}

// "Run `git push`" is a push.
void take_action_from_command(Draft& draft, Clause& clause, const Lexicon& lexicon) {
  if (clause.commands.size() != 1 || !(clause.verb.empty() || clause.verb == "use" || clause.verb == "run")) return;
  const auto action = lexicon.commands.action(clause.commands.front());
  if (action.empty()) return;
  auto words = tag(action, lexicon).tokens;
  const auto verb = std::find_if(words.begin(), words.end(), [](const Token& token) { return !token.verb.empty(); });
  clause.verb = clause.own_verb = verb->verb;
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
    if (span.role >= Role::exception && (span.role != Role::aside || span.tokens.size() > 1)) continue;
    // "Write raw SQL" is not a rule for SQL files, but "in SQL" and "SQL files" are.
    const bool acted_on = (span.role == Role::object || span.role == Role::means) && span.tokens.back().key != "file";
    for (auto token : span.tokens) {
      // "In local time" and "as JSON" choose an option, and confine nothing.
      if (token.shape == Term::Shape::name && span.role == Role::place && !token.options.empty() &&
          token.options.front().decision->language.empty() && !token.options.front().decision->for_tests &&
          token.options.front().decision->rivalry == Choice::Rivalry::usual && draft.family() != "use" && draft.verb)
        std::erase_if(token.facets, [](const Facet& facet) { return facet.stated && facet.name != "text"; });
      if (acted_on)
        std::erase_if(token.facets, [&](const Facet& facet) {
          return lexicon.auxiliary.contains(facet.value) || facet.value == "script";
        });
      own.push_back(std::move(token));
    }
  }
  add_facets(facets, own, true, lexicon);
  add_facets(facets, draft.label, true, lexicon);
  Tokens languages;
  for (auto token : sentence.first(
           find_token(sentence, 0, [](const Token& word) { return word.plays(Part::unless, Part::reason); }))) {
    std::erase_if(token.facets, [&](const Facet& facet) {
      return facet.name != "language" || lexicon.auxiliary.contains(facet.value);
    });
    if (!token.facets.empty()) languages.push_back(std::move(token));
  }
  add_facets(facets, languages, false, lexicon);
  std::for_each(frames.rbegin(), frames.rend(), [&](const Frame* frame) {
    // "Staging, not production" is about staging.
    auto tokens = frame->tokens;
    tokens.resize(
        std::min(tokens.size(), find_token(tokens, 1, [](const Token& token) { return token.lower == "not"; })));
    for (const auto& token : frame->tokens) append(tokens, token.aside);
    add_facets(facets, tokens, false, lexicon);
  });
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
      if (whole && span.role != Role::aside && (span.role != Role::subject || has_text(token.text, " "))) {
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

// "Handlers get a doc comment" is said of every handler; "the handler gets a request" is not.
bool speaks_of_a_kind(const Draft& draft) {
  return !draft.spans.empty() && draft.spans.front().tokens.back().form == Token::Form::plural &&
         !at(draft.tokens, 0).plays(Part::determiner);
}

bool demands_something(const Clause& clause, const Draft& draft, const Lexicon& lexicon) {
  // "No exceptions" only adds force.
  const bool emphasis = !draft.verb && draft.tokens.size() == 2 && singular(draft.tokens.back().lower) == "exception";
  if (emphasis || draft.mood.past || clause.certainty < 0.4) return false;
  const bool decides = !clause.choices.empty() || !clause.quantities.empty() || !clause.assignments.empty();
  switch (clause.form) {
    case Clause::Form::directive:
      return draft.verb || draft.has(Role::object) || draft.has(Role::subject) || clause.gate != Clause::Gate::none ||
             decides;
    case Clause::Form::statement:
      if (clause.verb.empty())
        return decides || (clause.contrast && draft.mood.negative && names_something(clause)) ||
               (draft.has(Role::subject) &&
                (clause.universal || (names_something(clause) && draft.tokens.size() <= 8)));
      // "Failed requests are not retried", "imports come before constants"
      if (speaks_of_a_kind(draft) &&
          ((draft.passive && draft.mood.negative) || draft.has(Role::before) || draft.has(Role::after)))
        return true;
      if (!lexicon.conventional.contains(clause.verb))
        return decides || ((speaks_of_a_kind(draft) || at(draft.tokens, 0).plays(Part::every)) &&
                           names_something(clause) && draft.tokens.size() <= 12);
      return decides || names_something(clause) || clause.universal || clause.exclusive || draft.mood.negative ||
             any_plays(draft.tokens, Part::addressee) || speaks_of_a_kind(draft);
    default:
      return decides || !clause.commands.empty() ||
             std::any_of(draft.spans.begin(), draft.spans.end(),
                         [](const Span& span) {
                           return span.role == Role::object && span.tokens.back().shape == Term::Shape::name;
                         }) ||
             (!draft.label.empty() && names_something(clause) && draft.tokens.size() <= 5);
  }
}

}  // namespace

std::optional<Clause> build_clause(Draft draft, TokenView sentence, const Frames& frames, const Lexicon& lexicon) {
  Clause clause;
  Tokens nearby(sentence.begin(), sentence.end());
  append(nearby, draft.label);
  if (!frames.empty()) append(nearby, frames.back()->tokens);
  clause.quantities = read_quantities(draft, lexicon);
  read_framing_with(draft);
  normalise_verb(draft, lexicon);
  read_deed(draft, lexicon);
  if (auto base = read_base_branch(draft)) clause.assignments.push_back(std::move(*base));
  read_pull_request_target(draft);
  clause.choices = read_choices(draft, nearby, lexicon);
  clause.form = draft.form;
  clause.modality = draft.mood.modality();
  clause.gate = draft.gate;
  clause.verb = draft.family().empty() && draft.verb ? draft.verb->key : draft.family();
  if (draft.verb) clause.own_verb = lexicon.label_of_verb(*draft.verb, clause.verb);
  read_code(draft, clause);
  take_action_from_command(draft, clause, lexicon);
  clause.broader_verbs = lexicon.broader(clause.verb);
  clause.whole_act = lexicon.acts.contains(clause.verb);
  clause.rejecting = lexicon.rejecting.contains(clause.verb);
  clause.risky = lexicon.risky.contains(clause.verb);
  clause.universal = draft.mood.universal;
  clause.exclusive = draft.mood.exclusive;
  clause.hedged = draft.mood.hedged;
  clause.contrast = draft.link == Segment::Link::contrast;
  clause.certainty = draft.certainty * force_of(draft, clause, lexicon);
  clause.waived = draft.mood.waived && draft.mood.negative;
  for (const auto& span : draft.spans) {
    auto phrase = make_phrase(span, lexicon);
    if (!phrase.terms.empty()) clause.phrases.push_back(std::move(phrase));
  }
  if (!demands_something(clause, draft, lexicon)) return std::nullopt;
  clause.facets = read_facets(draft, sentence, frames, lexicon);
  return clause;
}

}  // namespace rcg::extract
