#include "extract/coordination.hpp"

#include "extract/approval.hpp"
#include "extract/grammar.hpp"

namespace rcg::extract {
namespace {

using Join = Segment::Link;

bool is_coordinated(const Draft& draft) {
  return draft.link == Join::comma || draft.link == Join::conjunction || draft.link == Join::disjunction;
}

bool is_bare_verb(const Draft& draft) {
  return draft.verb && !draft.pronoun && !draft.has(Role::object) && !draft.has(Role::place);
}

// "Never A, B or C" bans all three; "Never A, do B" bans one.
bool continues_ban(const std::vector<Draft>& drafts, std::size_t i) {
  if (is_bare_verb(drafts[i - 1])) return true;
  while (i < drafts.size() && drafts[i].link == Join::comma && !drafts[i].mood.marked) ++i;
  return i < drafts.size() && drafts[i].link == Join::disjunction;
}

// In "use X for Y instead of Z", Z is rejected for Y alone.
void complete_contrast(Draft& draft, const Draft& chosen) {
  const auto hedged = chosen.mood.hedged || draft.mood.hedged;
  const bool opposite_place = !draft.has(Role::object) && !draft.verb;
  draft.mood = chosen.mood;
  draft.mood.hedged = hedged;
  draft.mood.exclusive = false;
  draft.mood.negate();
  if (chosen.mood.strength == Mood::Strength::may) draft.mood.strength = Mood::Strength::must;
  draft.form = chosen.form;
  if (opposite_place) {
    draft.verb = chosen.verb;
    copy_spans(chosen, Role::object, draft, Role::object);
  } else if (!draft.verb) {
    const bool replaces_adjunct =
        chosen.has(Role::means) || (chosen.has(Role::place) && chosen.family() != "use") || chosen.passive;
    if (!replaces_adjunct) draft.verb = chosen.verb;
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
    if (draft.link == Join::gap && !draft.mood.marked && !draft.verb && draft.form == Clause::Form::listing) {
      draft.mood = previous.mood;
      draft.verb = previous.verb;
      draft.form = previous.form;
    } else if (is_coordinated(draft) && !draft.mood.marked && previous.link != Join::contrast) {
      const bool gated_ban = previous.gate == Clause::Gate::ask_first;
      if (!previous.mood.negative || continues_ban(drafts, i)) {
        draft.mood = previous.mood;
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
      draft.mood.negative = false;
      draft.form = Clause::Form::directive;
      draft.gate_only = !draft.verb && !draft.has(Role::object);
    }
    if (!is_coordinated(later) || !later.verb || later.gate_only) continue;
    const bool bare = is_bare_verb(draft);
    for (const auto role : {Role::object, Role::place, Role::purpose, Role::means, Role::manner, Role::when,
                            Role::condition, Role::before, Role::after, Role::exception}) {
      const bool shared = bare || (role >= Role::when && draft.mood.negative && later.link == Join::disjunction);
      if (shared && !draft.has(role) && draft.mood.negative == later.mood.negative)
        copy_spans(later, role, draft, role);
    }
    draft.pronoun |= bare && later.pronoun;
  }
  for (auto& draft : drafts) draft.mood.negative &= draft.gate == Clause::Gate::none;
  const bool spread = std::any_of(drafts.begin(), drafts.end(), [](const Draft& draft) {
    return draft.gate != Clause::Gate::none && !draft.gate_only;
  });
  if (spread) std::erase_if(drafts, [](const Draft& draft) { return draft.gate_only; });
}

// "Write X without Y" also bans Y there. "Never X without Y" is a ban with a way out.
void split_absences(std::vector<Draft>& drafts) {
  for (std::size_t i = 0, count = drafts.size(); i < count; ++i) {
    Draft absence{.link = Join::contrast, .mood = drafts[i].mood, .form = drafts[i].form, .certainty = 0.9};
    for (auto& span : drafts[i].spans) {
      if (!span.absent) continue;
      if (!drafts[i].mood.negative) absence.spans.push_back({Role::object, span.alternative, false, span.tokens});
      span.role = drafts[i].mood.negative ? Role::condition : Role::exception;
    }
    if (absence.spans.empty()) continue;
    if (const auto& first = absence.spans.front().tokens.front();
        first.form == Token::Form::gerund && !first.verb.empty()) {
      absence.verb = first;
      absence.spans.front().tokens.erase(absence.spans.front().tokens.begin());
      if (absence.spans.front().tokens.empty()) absence.spans.erase(absence.spans.begin());
    }
    absence.mood.negate();
    copy_spans(drafts[i], Role::object, absence, Role::place);
    std::erase_if(drafts[i].spans, [](const Span& span) { return span.absent; });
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
      } else {
        add_spans(drafts[i], aside, Role::aside);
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
    if (mark == Part::good || mark == Part::bad) segment.tokens.erase(segment.tokens.begin());
    for (auto& draft : parse_with_gate(segment)) {
      if (mark == Part::bad && !draft.mood.marked && draft.gate == Clause::Gate::none) draft.mood.negate();
      drafts.push_back(std::move(draft));
    }
  }
  inherit_forwards(drafts);
  inherit_backwards(drafts);
  read_brackets(drafts);
  split_absences(drafts);
  return drafts;
}

}  // namespace rcg::extract
