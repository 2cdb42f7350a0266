#include "extract/force.hpp"

#include "rcg/vocabulary/word_lists.hpp"

namespace rcg::extract {
namespace {

using Form = Clause::Form;

bool any_subject(const Draft& draft, const auto& matches) {
  return std::ranges::any_of(draft.spans,
                             [&](const Span& span) { return span.role == Role::subject && matches(span.tokens); });
}

// English marks an order with "do not". Other languages use one negation to forbid and to describe.
bool is_bare_denial(const Draft& draft) {
  const auto denies = [](const Token& token) { return token.translated && token.plays(Part::negation, Part::no); };
  const auto is_name = [](const Token& token) { return token.shape >= Term::Shape::name; };
  return draft.mood.negative && std::ranges::any_of(draft.tokens, denies) &&
         !any_plays(draft.tokens, Part::never, Part::may, Part::must, Part::should) &&
         !(draft.family() == "use" && std::ranges::any_of(draft.tokens, is_name));
}

// What a job or a bot does is nothing that the reader is told to do.
bool is_by_machine(const Draft& draft, const Clause& clause, const Lexicon& lexicon) {
  return is_said_of_a_machine(draft, lexicon) && (clause.choices.empty() || !clause.commands.empty()) &&
         clause.quantities.empty();
}

// Nor is what a command does, though it may show which tool the project has.
bool is_by_command(const Draft& draft) {
  const auto& first = at(draft.tokens, 0);
  return draft.form == Form::statement && draft.verb && !draft.passive && first.kind == Token::Kind::code &&
         (!first.commands.empty() || first.text.starts_with('/'));
}

// "A human runs X", "let CI run X", "other projects use X"
bool is_left_to_others(const Draft& draft, const Clause& clause, const Lexicon& lexicon) {
  if (draft.mood.negative || draft.gate != Clause::Gate::none) return false;
  if (draft.family() == "let" && draft.has(Role::object)) {
    const auto& actor = draft.spans.front().tokens.front().key;
    return actor == "user" || lexicon.machines.contains(actor);
  }
  return any_subject(draft, [&](const Tokens& words) {
    return (words.back().key == "user" && !clause.commands.empty()) ||
           (words.size() == 2 && vocabulary::is_listed(words.front().lower, "foreign") &&
            vocabulary::is_listed(words.back().key, "the project"));
  });
}

// "Do not run it twice" leaves it to be run once.
bool bans_only_excess(const Draft& draft) {
  const auto end = find_token(draft.tokens, 0, opens_subclause);
  const auto& last = at(draft.tokens, end - 1).lower;
  // "Never again" and "leave it alone" are bans outright.
  const auto leaves = [](const Token& token) { return vocabulary::is_listed(token.lower, "leave"); };
  if ((last == "again" && draft.mood.universal) ||
      (last == "alone" && (draft.family() == "modify" || std::ranges::any_of(draft.tokens, leaves))))
    return false;
  return draft.mood.negative && vocabulary::is_listed(last, "excess");
}

// "X is broken" names a tool without choosing it.
bool tells_of_a_state(const Draft& draft, const Clause& clause) {
  // "The build fails below 80%" lays a limit down.
  if (draft.form != Form::statement || draft.mood.negative || !clause.quantities.empty()) return false;
  const auto said =
      find_token(draft.tokens, find_finite(draft.tokens, 0), [](const Token& token) { return token.is_content(); });
  return vocabulary::is_listed(at(draft.tokens, said).lower, "in disrepair");
}

// So does "we are evaluating X".
bool tells_of_a_plan(const Draft& draft) {
  if (!at(draft.tokens, 0).plays(Part::addressee) || draft.mood.marked) return false;
  const auto verb = find_token(draft.tokens, 1, [](const Token& token) { return token.is_content(); });
  return vocabulary::is_listed(at(draft.tokens, verb).lower, "contemplating");
}

// "Be careful with X", "X (deprecated)", "X vs Y"; but "be careful to" orders what follows.
bool has_reservations(const Draft& draft) {
  const auto word = find_token(draft.tokens, 0, [](const Token& token) {
    return opens_subclause(token) || vocabulary::is_listed(token.lower, "reservations") ||
           vocabulary::is_listed(token.lower, "versus") ||
           (token.aside.size() == 1 && token.aside.front().plays(Part::banned));
  });
  return !draft.mood.negative && word < draft.tokens.size() && !opens_subclause(draft.tokens[word]) &&
         !at(draft.tokens, word + 1).plays(Part::to);
}

// A product that "must work with X" need not be made with it.
bool asks_for_compatibility(const Draft& draft, const Clause& clause) {
  const auto with = find_token(draft.tokens, 0, [](const Token& token) { return token.plays(Part::means); });
  return !clause.choices.empty() && with < draft.tokens.size() &&
         (at(draft.tokens, with - 1).lower == "compatible" || (draft.family() == "work" && draft.has(Role::subject)));
}

}  // namespace

bool is_said_of_a_machine(const Draft& draft, const Lexicon& lexicon) {
  return draft.form == Form::statement &&
         any_subject(draft, [&](const Tokens& words) { return lexicon.machines.contains(words.back().key); });
}

double force_of(const Draft& draft, const Clause& clause, const Lexicon& lexicon) {
  if (is_left_to_others(draft, clause, lexicon) || bans_only_excess(draft) || tells_of_a_state(draft, clause) ||
      tells_of_a_plan(draft) || has_reservations(draft) || asks_for_compatibility(draft, clause))
    return 0.5;
  const auto of_actor = is_by_machine(draft, clause, lexicon) ? 0.7 : is_by_command(draft) ? 0.88 : 1;
  return of_actor * (is_bare_denial(draft) ? 0.8 : 1);
}

}  // namespace rcg::extract
