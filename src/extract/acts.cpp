// "Never commit secrets", "Ask before deploying"

#include <utility>

#include "extract/claims.hpp"
#include "extract/lexicon.hpp"
#include "extract/phrases.hpp"
#include "rcg/support/text.hpp"
#include "rcg/vocabulary/word_lists.hpp"

namespace rcg::extract {
namespace {

bool is_named(const Phrase& thing) { return thing.head() != nullptr && thing.head()->shape >= Term::Shape::name; }

// Most listings are no act, which shows before any phrase is made: no object of theirs could be a name.
bool names_nothing(const Clause& clause) {
  const auto has_name = [](const Span& span) {
    return has_code(span.tokens) || std::ranges::any_of(span.tokens, is_name);
  };
  return std::ranges::none_of(clause.spans, has_name) && !has_code(clause.tokens);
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
  const bool has_object =
      std::any_of(act.objects.begin(), means, [](const Phrase& object) { return object.is_telling(); });
  const bool has_named_object = std::any_of(act.objects.begin(), means, is_named);
  const Role limiting = (has_object && !is_named(*means)) || has_named_object ? Role::means : Role::object;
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
    return is_code(token) || token.is(",") || token.plays(Part::example, Part::disjunction);
  };
  const auto object = std::ranges::find(in.clause.spans, Role::object, &Span::role);
  if (object == in.clause.spans.end() || object->tokens.back().kind == Token::Kind::code ||
      !std::ranges::all_of(object->tokens.back().aside, is_listed))
    return;
  for (const Token& token : object->tokens.back().aside) {
    if (is_code(token) && token.commands.empty())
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

}  // namespace

std::optional<Claim> read_act(const ClauseInContext& in) {
  const Clause& clause = in.clause;
  if (clause.mood.waived || is_said_of_another(clause, in.lexicon)) return std::nullopt;
  if (clause.form == Claim::Form::description && !in.lexicon.conventional.contains(clause.family()))
    return std::nullopt;
  if (clause.form == Claim::Form::listing && names_nothing(clause)) return std::nullopt;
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

}  // namespace rcg::extract
