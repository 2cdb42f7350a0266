#include "extract/coordination.hpp"

#include "extract/approval.hpp"
#include "extract/grammar.hpp"
#include "rcg/vocabulary/word_lists.hpp"

namespace rcg::extract {
namespace {

using Join = Segment::Link;

bool is_coordinated(const Draft& draft) {
  return draft.link == Join::comma || draft.link == Join::conjunction || draft.link == Join::disjunction;
}

bool is_bare_verb(const Draft& draft) {
  return draft.verb && !draft.pronoun && !any_plays(draft.tokens, Part::first) && !draft.has(Role::object) &&
         !draft.has(Role::place);
}

bool is_cut_from_its_object(const Draft& draft) {
  return at(draft.tokens, 1).is(",") && at(draft.tokens, 2).kind == Token::Kind::code;
}

// "Never A, B or C" bans all three; "Never A, do B" bans one.
bool continues_ban(const std::vector<Draft>& drafts, std::size_t i) {
  const bool verbs_alone = is_bare_verb(drafts[i - 1]);
  const auto first = i;
  while (i < drafts.size() && drafts[i].link == Join::comma && !drafts[i].mood.marked) ++i;
  const auto closing = i < drafts.size() ? drafts[i].link : Join::none;
  return closing == Join::disjunction ||
         (verbs_alone && (closing == Join::conjunction || i > first + 1 || drafts[first - 1].link == Join::comma));
}

// In "use X for Y instead of Z", Z is rejected for Y alone.
void complete_contrast(Draft& draft, const Draft& chosen) {
  const auto hedged = chosen.mood.hedged || draft.mood.hedged;
  const bool opposite_place = !draft.has(Role::object) && !draft.verb;
  draft.mood = chosen.mood;
  draft.mood.hedged = hedged;
  draft.mood.exclusive = false;
  draft.mood.negative = draft.mood.marked = true;
  // After a ban, "never Y" adds to it but "instead of Y" does not; and "rather than another one" names nothing.
  if (chosen.mood.negative) draft.certainty *= 0.6;
  if (draft.pronoun || (opposite_place && draft.spans.empty())) draft.certainty *= 0.3;
  if (chosen.mood.strength == Mood::Strength::may) {
    // "You may use X instead of Y" leaves Y allowed, where "you may use X, not Y" does not.
    draft.mood.waived = draft.contrast != Segment::Contrast::denied;
    draft.mood.strength = draft.mood.waived ? Mood::Strength::should : Mood::Strength::must;
  }
  draft.form = chosen.form;
  if (opposite_place) {
    draft.verb = chosen.verb;
    copy_spans(chosen, Role::object, draft, Role::object);
  } else if (!draft.verb) {
    const bool replaces_adjunct =
        chosen.has(Role::means) || (chosen.has(Role::place) && chosen.family() != "use") || chosen.passive;
    // "Call the service instead of a mock" is against using one, not against calling it.
    const bool practice = draft.has(Role::object) && draft.spans.front().tokens.back().shape == Term::Shape::name;
    if (!replaces_adjunct && (!practice || chosen.family() == "use" || chosen.family() == "add"))
      draft.verb = chosen.verb;
    if (replaces_adjunct && chosen.family() != "use") copy_spans(chosen, Role::object, draft, Role::purpose);
  }
  for (const auto role : {Role::subject, Role::purpose, Role::when, Role::condition, Role::exception}) {
    if (!draft.has(role)) copy_spans(chosen, role, draft, role);
  }
}

void inherit_forwards(std::vector<Draft>& drafts) {
  for (std::size_t i = 0; i < drafts.size(); ++i) {
    auto& draft = drafts[i];
    if (draft.link == Join::contrast) {
      // "Instead of X, do Y" puts the rejected half first.
      const auto chosen = i > 0 ? i - 1 : 1;
      if (chosen < drafts.size()) complete_contrast(draft, drafts[chosen]);
      continue;
    }
    if (i == 0) continue;
    const auto& previous = drafts[i - 1];
    // "It is pure: no I/O, no clock" goes on describing.
    if (!draft.verb && at(draft.tokens, 0).plays(Part::no) &&
        (previous.form == Clause::Form::statement || (previous.certainty < 1 && !previous.verb)))
      draft.certainty *= 0.8;
    if (draft.link == Join::gap && !draft.mood.marked && !draft.verb && draft.form == Clause::Form::listing) {
      // The verb that is left out is that of the last thing chosen, not of the one rejected.
      const auto& model = previous.link == Join::contrast && i > 1 ? drafts[i - 2] : previous;
      draft.mood = model.mood;
      draft.verb = model.verb;
      draft.form = model.form;
    } else if (is_coordinated(draft) && !draft.mood.marked && previous.link != Join::contrast) {
      const bool gated_ban = previous.gate == Clause::Gate::ask_first;
      if (!previous.mood.negative || continues_ban(drafts, i)) {
        draft.mood = previous.mood;
        // "Don't log and return" bans doing both.
        if (previous.mood.negative && draft.link == Join::conjunction)
          drafts[i - 1].certainty = draft.certainty *= 0.65;
        if (draft.gate == Clause::Gate::unasked && previous.mood.negative) draft.gate = Clause::Gate::ask_first;
        if (gated_ban && draft.link == Join::disjunction) draft.gate = previous.gate;
      } else if (draft.link == Join::conjunction) {
        draft.certainty *= 0.6;
      }
    }
    if (is_coordinated(draft) && draft.verb && !draft.has(Role::subject) && !draft.passive &&
        previous.has(Role::subject)) {
      copy_spans(previous, Role::subject, draft, Role::subject);
      if (previous.form == Clause::Form::statement) draft.form = previous.form;
    }
  }
}

void inherit_backwards(std::vector<Draft>& drafts) {
  for (auto i = drafts.size(); i-- > 1;) {
    const auto& later = drafts[i];
    auto& draft = drafts[i - 1];
    const bool listed = is_coordinated(later) &&
                        (later.link == Join::disjunction || is_bare_verb(draft) || later.link == Join::conjunction);
    if (later.gate != Clause::Gate::none && draft.gate == Clause::Gate::none && (later.gate_only || listed) &&
        !draft.gate_only) {
      if (draft.mood.negative && later.gate_only && later.gate == Clause::Gate::unasked) continue;
      // In "review it and get approval before merging" only the merge is gated.
      if (!later.gate_only && later.link == Join::conjunction && later.gate == Clause::Gate::ask_first &&
          !is_bare_verb(draft))
        continue;
      if (later.gate_only && later.gate == Clause::Gate::ask_first && !draft.mood.negative &&
          later.link == Join::conjunction)
        continue;
      draft.gate = later.gate;
      if (later.contrast == Segment::Contrast::outranked) draft.certainty = std::min(draft.certainty, later.certainty);
      draft.mood.negative = false;
      draft.form = Clause::Form::directive;
      draft.gate_only = !draft.verb && !draft.has(Role::object);
    }
    // In "prefer A over B when X" the case is A's as well.
    for (const auto role : {Role::purpose, Role::when, Role::condition}) {
      if (later.link == Join::contrast && !later.verb && !draft.verb && !draft.has(role))
        copy_spans(later, role, draft, role);
    }
    // In "install, delete or make calls" the last verb is nothing without its noun.
    if (!is_coordinated(later) || !later.verb || later.gate_only ||
        (vocabulary::is_listed(later.verb->lower, "light verbs") && is_bare_verb(draft)))
      continue;
    const bool bare = is_bare_verb(draft);
    for (const auto role : {Role::object, Role::place, Role::purpose, Role::means, Role::manner, Role::when,
                            Role::condition, Role::before, Role::after, Role::exception}) {
      const bool shared = bare || (role >= Role::when && draft.mood.negative && later.link == Join::disjunction);
      if (shared && !draft.has(role) && draft.mood.negative == later.mood.negative)
        copy_spans(later, role, draft, role);
    }
    draft.pronoun |= bare && later.pronoun;
    // In "skip, mute, `--force` or delete it" the code is one more verb, and the object of none.
    if (bare && is_cut_from_its_object(later)) draft.certainty = drafts[i].certainty *= 0.3;
    // "feat, fix, refactor, test" may be no more than a list of words.
    if (bare && !draft.mood.marked && later.link == Join::comma) draft.certainty *= 0.7;
  }
  for (auto& draft : drafts) draft.mood.negative &= draft.gate == Clause::Gate::none;
  const bool spread = std::any_of(drafts.begin(), drafts.end(), [](const Draft& draft) {
    return draft.gate != Clause::Gate::none && !draft.gate_only;
  });
  if (spread) std::erase_if(drafts, [](const Draft& draft) { return draft.gate_only; });
}

// "A, then B" and "A first, B afterwards" say that B comes after A. After a mere topic, an arrow leads to its rule.
void link_sequences(std::vector<Draft>& drafts) {
  for (std::size_t i = 1; i < drafts.size(); ++i) {
    auto& draft = drafts[i];
    const auto& previous = drafts[i - 1];
    const bool follows = draft.link == Join::sequence || any_plays(draft.tokens, Part::later) ||
                         (any_plays(previous.tokens, Part::first) && is_coordinated(draft));
    // "8-11 points -> review" names one band of a scale, and lays no number down.
    const auto is_number = [](const Token& token) { return token.kind == Token::Kind::number; };
    if (draft.link == Join::sequence && !previous.mood.marked && previous.tokens.size() <= 4 &&
        std::ranges::any_of(previous.tokens, is_number))
      drafts[i - 1].certainty *= 0.6;
    if (!follows || previous.mood.negative || draft.mood.negative) continue;
    const bool said_first = any_plays(previous.tokens, Part::first);
    const bool topic = !previous.verb && !said_first &&
                       std::none_of(previous.tokens.begin(), previous.tokens.end(),
                                    [](const Token& token) { return !token.commands.empty(); });
    if (topic) {
      if (draft.verb) add_spans(draft, previous.tokens, Role::when);
      continue;
    }
    Span earlier{.role = Role::after};
    if (previous.verb) earlier.tokens.push_back(*previous.verb);
    if (previous.verb) earlier.tokens.back().key = previous.family();
    for (const auto& span : previous.spans) {
      if (span.role <= Role::object) append(earlier.tokens, span.tokens);
    }
    if (said_first) {
      // An opening "after …" belongs to the first step.
      std::erase_if(draft.spans, [](const Span& span) { return span.role == Role::after; });
      if (draft.form == Clause::Form::listing) draft.form = Clause::Form::directive;
    }
    if (!earlier.tokens.empty() && !draft.has(Role::after)) draft.spans.push_back(std::move(earlier));
  }
}

// "Fold it in by amending the commit" orders the amending too.
void add_methods(std::vector<Draft>& drafts) {
  for (std::size_t i = 0, count = drafts.size(); i < count; ++i) {
    const auto tokens = drafts[i].tokens;
    const auto by =
        find_token(tokens, 0, [](const Token& token) { return token.lower == "by" || opens_subclause(token); });
    const auto& verb = at(tokens, by + 1);
    if (at(tokens, by).lower != "by" || verb.form != Token::Form::gerund || verb.verb.empty() ||
        drafts[i].form != Clause::Form::directive || drafts[i].mood.negative || drafts[i].gate != Clause::Gate::none)
      continue;
    auto method = parse_action(TokenView(tokens).subspan(by + 1));
    method.link = Join::stop;
    method.mood = drafts[i].mood;
    method.certainty = drafts[i].certainty * 0.9;
    drafts.push_back(std::move(method));
  }
}

// "Tidy up with `git clean`" runs it.
void add_commands_run(std::vector<Draft>& drafts) {
  for (std::size_t i = 0, count = drafts.size(); i < count; ++i) {
    auto run = drafts[i];
    const auto is_command = [](const Span& span) {
      return span.role == Role::means && span.tokens.size() == 1 && !span.tokens.front().commands.empty() &&
             span.tokens.front().commands.front().words.front() == "git";
    };
    if (run.form != Clause::Form::directive || run.mood.negative || !run.verb || run.family() == "use" ||
        run.family() == "run" || std::count_if(run.spans.begin(), run.spans.end(), is_command) != 1)
      continue;
    std::erase_if(run.spans, [&](const Span& span) { return span.role < Role::when && !is_command(span); });
    std::find_if(run.spans.begin(), run.spans.end(), is_command)->role = Role::object;
    run.verb->verb = "run";
    run.link = Join::stop;
    run.pronoun = false;
    drafts.push_back(std::move(run));
  }
}

// "Use X only in Y" and "only Y may use X" ban X everywhere else.
void add_exclusions(std::vector<Draft>& drafts) {
  for (std::size_t i = 0, count = drafts.size(); i < count; ++i) {
    if (!drafts[i].mood.exclusive || drafts[i].mood.negative || drafts[i].gate != Clause::Gate::none ||
        !drafts[i].verb || !drafts[i].has(Role::object))
      continue;
    auto elsewhere = drafts[i];
    const bool by_subject = at(elsewhere.tokens, 0).plays(Part::only) && elsewhere.has(Role::subject);
    bool limited = false;
    for (auto& span : elsewhere.spans) {
      if (by_subject ? span.role != Role::subject : !span.sole || span.role > Role::purpose) continue;
      span.role = Role::exception;
      limited = true;
    }
    elsewhere.link = Join::contrast;
    elsewhere.mood.strength = Mood::Strength::must;
    elsewhere.mood.negate();
    if (limited) drafts.push_back(std::move(elsewhere));
  }
}

// "Write X without Y" bans Y there, and "never X without Y" demands it.
void split_absences(std::vector<Draft>& drafts) {
  for (std::size_t i = 0, count = drafts.size(); i < count; ++i) {
    Draft absence{.link = Join::contrast, .mood = drafts[i].mood, .form = drafts[i].form, .certainty = 0.95};
    for (auto& span : drafts[i].spans) {
      if (!span.absent) continue;
      absence.spans.push_back({Role::object, span.alternative, false, span.tokens});
      span.role = Role::exception;
    }
    // "Never X without it": the way out is there, though not what it is.
    if (absence.spans.empty() && any_plays(drafts[i].tokens, Part::without)) drafts[i].certainty *= 0.6;
    // "Without X, it does not work" is a reason for X.
    if (absence.spans.empty() ||
        (drafts[i].form != Clause::Form::directive && at(drafts[i].tokens, 0).is_content() && drafts[i].mood.negative))
      continue;
    if (drafts[i].form != Clause::Form::directive)
      absence.certainty = drafts[i].form == Clause::Form::statement ? 0.8 : 0.6;
    if (const auto& first = absence.spans.front().tokens.front();
        first.form == Token::Form::gerund && !first.verb.empty()) {
      absence.verb = first;
      absence.spans.front().tokens.erase(absence.spans.front().tokens.begin());
      if (absence.spans.front().tokens.empty()) absence.spans.erase(absence.spans.begin());
    }
    absence.mood.negate();
    copy_spans(drafts[i], Role::object, absence, Role::place);
    copy_spans(drafts[i], Role::subject, absence, Role::place);
    if (!drafts[i].mood.negative) std::erase_if(drafts[i].spans, [](const Span& span) { return span.absent; });
    drafts.push_back(std::move(absence));
  }
}

// A bracket holds a clause of its own ("never npm", "use X"), an exception, or a remark.
void read_brackets(std::vector<Draft>& drafts) {
  for (std::size_t i = 0, count = drafts.size(); i < count; ++i) {
    const auto tokens = drafts[i].tokens;
    for (const auto& token : tokens) {
      const TokenView aside = token.aside;
      if (aside.empty()) continue;
      const auto& first = at(aside, skip_adverbs(aside, 0));
      const bool rejects = first.plays(Part::contrast) ||
                           (is_negative(first) && !first.plays(Part::no, Part::avoid) && !is_imperative(aside, 1));
      if (first.plays(Part::unless, Part::only, Part::exception) || opens_subclause(first) ||
          first.plays(Part::purpose, Part::place)) {
        const bool excepts = first.plays(Part::exception) || (first.plays(Part::only) && drafts[i].mood.negative);
        add_spans(drafts[i], aside,
                  excepts                   ? Role::exception
                  : first.plays(Part::only) ? Role::condition
                                            : Role::place);
      } else if (rejects) {
        auto rejected = parse_action(
            aside.subspan(1, find_token(aside, 1, [](const Token& word) { return word.is("-") || word.is(";"); }) - 1));
        rejected.link = Join::contrast;
        if (first.plays(Part::contrast)) rejected.contrast = Segment::Contrast::replaced;
        complete_contrast(rejected, drafts[i]);
        rejected.mood.negative = true;
        drafts.push_back(std::move(rejected));
      } else if (is_modal(first) || first.plays(Part::auxiliary) ||
                 (first.verb == "use" && first.form == Token::Form::base && !first.nounlike)) {
        for (auto& inner : parse_sentence(aside)) {
          if (inner.link == Join::none) inner.link = Join::stop;
          if (first.plays(Part::no)) copy_spans(drafts[i], Role::object, inner, Role::place);
          if (inner.gate_only) drafts[i].gate = inner.gate;
          if (!inner.gate_only) drafts.push_back(std::move(inner));
        }
      } else if (aside.size() == 1 && !first.commands.empty() && first.commands.front().words.size() > 1 &&
                 !drafts[i].mood.negative && (drafts[i].family() == "use" || drafts[i].family() == "run")) {
        // "Run the generator (`make gen`)" names one thing twice.
        drafts[i].spans.push_back({.role = Role::means, .tokens = {first}});
      } else {
        add_spans(drafts[i],
                  aside.first(find_token(
                      aside, 0,
                      [](const Token& word) { return is_negative(word) || word.plays(Part::contrast, Part::over); })),
                  Role::aside);
        // "Biome (tabs, 100 columns)" lays those down as well.
        const bool settles = !drafts[i].mood.negative && !first.plays(Part::example) &&
                             std::any_of(aside.begin(), aside.end(), [](const Token& word) {
                               return word.kind == Token::Kind::number || word.plays(Part::negation);
                             });
        for (auto& inner : settles ? parse_sentence(aside) : std::vector<Draft>()) {
          if (inner.link == Join::none) inner.link = Join::stop;
          inner.certainty *= 0.9;
          if (inner.link != Join::contrast && inner.tokens.size() <= 5) inner.label = tokens;
          drafts.push_back(std::move(inner));
        }
      }
    }
  }
}

}  // namespace

void copy_spans(const Draft& from, Role role, Draft& to, Role as) {
  for (const auto& span : from.spans) {
    if (span.role == role) to.spans.push_back({as, span.alternative, false, span.tokens});
  }
}

std::vector<Draft> parse_sentence(TokenView sentence) {
  std::vector<Draft> drafts;
  for (auto& segment : split_segments(sentence)) {
    const auto mark = segment.tokens.front().part;
    if (mark == Part::bad) segment.tokens.erase(segment.tokens.begin());
    for (auto& draft : parse_with_gate(segment)) {
      draft.contrast = segment.contrast;
      if (mark == Part::bad && !draft.mood.marked && draft.gate == Clause::Gate::none) {
        draft.mood.negate();
        // Beside a cross, a statement only describes a fault.
        if (draft.form == Clause::Form::statement) draft.certainty *= 0.6;
        if (draft.form == Clause::Form::listing) draft.form = Clause::Form::directive;
      }
      drafts.push_back(std::move(draft));
    }
  }
  inherit_forwards(drafts);
  inherit_backwards(drafts);
  link_sequences(drafts);
  read_brackets(drafts);
  split_absences(drafts);
  add_methods(drafts);
  add_commands_run(drafts);
  add_exclusions(drafts);
  return drafts;
}

}  // namespace rcg::extract
