#include "extract/approval.hpp"

#include "extract/grammar.hpp"
#include "extract/lexicon.hpp"
#include "rcg/support/text.hpp"
#include "rcg/vocabulary/word_lists.hpp"

namespace rcg::extract {
namespace {

using Gate = Clause::Gate;

bool names_consent(const Token& token) { return token.plays(Part::approval, Part::ask) && !token.after_hyphen; }

bool is_person(const Token& token) {
  return token.key == "user" || token.plays(Part::addressee) || vocabulary::is_listed(token.lower, "people");
}

// The words for consent that follow the opener at `i`, as in "unless the user explicitly asks": the index past them,
// or 0 if there are none.
std::size_t consent_end(TokenView tokens, std::size_t i) {
  bool person = false;
  for (auto k = i + 1; k < tokens.size() && k <= i + 9 && !tokens[k].is(","); ++k) {
    const auto& token = tokens[k];
    const bool wish = person && (token.key == "request" || vocabulary::is_listed(token.lower, "accepting"));
    // "Nobody asked" and "confirm the result" are not consent.
    if (token.lower == "nobody" || (token.lower == "confirm" && !person && at(tokens, k + 1).is_content())) break;
    if (names_consent(token) || wish) {
      const auto end = find_token(tokens, k + 1, [](const Token& later) {
        return later.is(",") || later.plays(Part::when, Part::before, Part::condition) || later.lower == "in";
      });
      return end;
    }
    person |= is_person(token);
    if ((opens_subclause(token) && !token.plays(Part::relative)) || (token.plays(Part::without) && k > i)) break;
  }
  return 0;
}

struct Adjunct {
  std::size_t begin = 0;
  std::size_t end = 0;
  bool waives = false;  // "without asking", as against "after asking"
  bool needs_only = false;
};

std::optional<Adjunct> find_consent_adjunct(TokenView tokens) {
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const auto& token = tokens[i];
    if (token.plays(Part::unasked) && !(at(tokens, i + 1).after_hyphen && i > 0 && tokens[i - 1].is_content()))
      return Adjunct{i, i + 1, true};
    const bool waives = token.plays(Part::without, Part::unless, Part::until) ||
                        (token.plays(Part::before) && at(tokens, i + 1).form != Token::Form::gerund);
    const bool limits = token.plays(Part::when, Part::condition, Part::after, Part::relative) ||
                        token.lower == "with" || token.lower == "on";
    if (!waives && !limits) continue;
    if (const auto end = consent_end(tokens, i); end > 0) {
      // "Once the plan is approved" is a stage of the work; "once approved" is a gate on this step.
      if (!waives && !any_plays(tokens, Part::only) && at(tokens, i + 1).plays(Part::determiner) &&
          !is_person(at(tokens, i + 2)))
        continue;
      if (waives || any_plays(tokens, Part::only) || token.plays(Part::after) || token.lower == "once") {
        return Adjunct{i, end, waives};
      }
    }
  }
  return std::nullopt;
}

void set_gate(Draft& draft, Gate gate) {
  draft.gate = gate;
  draft.mood.negative = false;
  draft.mood.exclusive = false;
  draft.gate_only = !draft.verb && !draft.has(Role::object);
  draft.mood.waived = false;
  draft.form = Clause::Form::directive;
}

// "All permissions are granted", "you have full permission".
bool grants_everything(TokenView tokens) {
  const auto word = find_token(tokens, 0, [](const Token& token) {
    return singular(token.lower) == "permission" || token.lower == "pre approved";
  });
  const auto scope = [](const Token& token) {
    return vocabulary::is_listed(token.lower, "total") || token.key == "full";
  };
  const auto given = [](const Token& token) {
    return vocabulary::is_listed(token.verb, "granting") || token.plays(Part::unasked);
  };
  return word < tokens.size() &&
         std::any_of(tokens.begin(), tokens.begin() + static_cast<std::ptrdiff_t>(word), scope) &&
         std::any_of(tokens.begin(), tokens.end(), given) &&
         std::none_of(tokens.begin(), tokens.end(), [&](const Token& token) {
           return is_negative(token) || opens_subclause(token) ||
                  (token.is_content() && token.shape != Term::Shape::light && !given(token) && !scope(token) &&
                   &token != &tokens[word]);
         });
}

// One draft for each action of "deleting files or pushing".
std::vector<Draft> parse_actions(TokenView tokens) {
  std::vector<Draft> drafts;
  // "Any command that installs or deletes": the actions are in the relative clause.
  const auto relative = find_token(tokens, 0, [](const Token& token) {
    return token.plays(Part::relative) || (token.is_content() && token.shape != Term::Shape::light);
  });
  Tokens rewritten;
  if (at(tokens, relative).plays(Part::relative) && relative > 0) {
    append(rewritten, tokens.subspan(relative + 1));
    for (std::size_t i = 0; i < rewritten.size(); ++i) {
      if (!rewritten[i].verb.empty() && !at(rewritten, i - 1).is_content() && rewritten[i].form == Token::Form::plural)
        rewritten[i].form = Token::Form::gerund;
    }
    tokens = rewritten;
  }
  std::size_t start = 0;
  for (std::size_t i = 1; i <= tokens.size(); ++i) {
    const auto& next = at(tokens, i + 1);
    const bool joint = at(tokens, i).is(",") || at(tokens, i).plays(Part::conjunction, Part::disjunction);
    const bool new_action =
        joint && !next.verb.empty() &&
        (next.form == Token::Form::gerund || (next.form == Token::Form::base && !tokens[i - 1].verb.empty()));
    if (i < tokens.size() && !new_action) continue;
    drafts.push_back(parse_action(tokens.subspan(start, i - start)));
    if (start > 0) drafts.back().link = Segment::Link::disjunction;
    start = i + 1;
  }
  if (drafts.empty()) drafts.emplace_back();
  return drafts;
}

// How surely "never ask …" bans every question. "About style" and "twice" leave the rest to be asked, and so may any
// word that is not known.
double breadth_of_waiver(TokenView asked) {
  const auto narrows = [](const Token& token) {
    return token.lower == "about" || token.kind == Token::Kind::number || vocabulary::is_listed(token.lower, "excess");
  };
  const auto is_unknown = [](const Token& token) {
    return token.is_content() && !is_person(token) && !names_consent(token) &&
           !vocabulary::is_listed(token.lower, "what is asked");
  };
  return std::ranges::any_of(asked, narrows) ? 0.6 : std::ranges::any_of(asked, is_unknown) ? 0.88 : 1;
}

// "Ask before X", "get approval to X", "X needs no approval": consent is what the clause is about.
std::optional<std::vector<Draft>> read_consent_clause(const Segment& segment) {
  const TokenView tokens = segment.tokens;
  const auto consent = find_token(tokens, 0, names_consent);
  const auto lead = tokens.first(consent);
  if (consent == tokens.size() || std::any_of(lead.begin(), lead.end(), opens_subclause) ||
      any_plays(lead, Part::without)) {
    return std::nullopt;
  }
  const auto& word = tokens[consent];
  const auto need = find_token(lead, 0, [](const Token& token) {
    return vocabulary::is_listed(token.verb, "needing consent") || token.plays(Part::must, Part::avoid);
  });
  const bool bare = std::all_of(lead.begin(), lead.end(), [](const Token& token) {
    return !token.is_content() || token.key == "user" || token.shape == Term::Shape::light ||
           vocabulary::is_listed(token.verb, "halting");
  });
  const auto tail = tokens.subspan(consent + 1);
  const bool marked =
      any_plays(tail, Part::required, Part::optional, Part::before, Part::banned) || any_plays(lead, Part::no);
  const bool asks =
      word.plays(Part::ask) && bare &&
      (word.lower != "confirm" || std::any_of(lead.begin(), lead.end(), is_negative) ||
       at(tail, 0).plays(Part::before) || std::any_of(tail.begin(), tail.end(), is_person) ||
       (tail.empty() && !segment.preamble.empty()) ||
       std::any_of(tail.begin(), tail.end(), [](const Token& token) { return token.key == "destructive"; }));
  const bool noun = word.plays(Part::approval) && (word.form != Token::Form::past || any_plays(lead, Part::copula));
  if (!asks &&
      !(noun && (need < lead.size() || (bare && marked) || (marked && any_plays(lead, Part::negation, Part::never)))))
    return std::nullopt;
  // File and API permissions are not consent.
  if (word.lower == "permission" && consent > 0 && lead.back().is_content() && lead.back().verb.empty() &&
      lead.back().key != "user" && lead.back().shape != Term::Shape::light) {
    return std::nullopt;
  }
  if (word.lower == "permission" && at(tail, 0).is_content()) return std::nullopt;

  Mood mood;
  for (const auto& token : lead) mood.take(token);
  if (any_plays(tail.first(std::min<std::size_t>(3, tail.size())), Part::optional, Part::banned) ||
      at(lead, need).verb == "skip" || (word.form == Token::Form::gerund && at(lead, consent - 1).lower == "stop"))
    mood.negate();
  const auto gate = mood.negative ? Gate::unasked : Gate::ask_first;

  auto opener = find_token(tail, 0, [](const Token& token) { return token.plays(Part::before); });
  if (opener == tail.size() && noun)
    opener = find_token(tail, 0, [](const Token& token) { return token.plays(Part::to, Part::purpose); });
  const auto subject = lead.first(std::min(need, find_finite(lead, 0)));
  const bool has_subject = !bare && !asks && std::any_of(subject.begin(), subject.end(), [](const Token& token) {
    return token.is_content();
  });
  const bool in_preamble = !segment.preamble.empty() && segment.preamble.front().plays(Part::before, Part::purpose);
  auto drafts = parse_actions(has_subject            ? subject
                              : opener < tail.size() ? tail.subspan(opener + 1)
                              : in_preamble          ? TokenView(segment.preamble).subspan(1)
                                                     : TokenView());
  const auto condition = find_token(tail.first(opener), 0, [](const Token& token) {
    return token.plays(Part::when, Part::condition, Part::unless, Part::relative, Part::purpose, Part::place, Part::to);
  });
  Tokens limits;
  std::copy_if(tail.begin() + static_cast<std::ptrdiff_t>(condition),
               tail.begin() + static_cast<std::ptrdiff_t>(opener), std::back_inserter(limits), [](const Token& token) {
                 return !names_consent(token) && !is_person(token) && token.key != "question" && token.key != "confirm";
               });
  const auto breadth = asks && mood.negative ? breadth_of_waiver(tail.first(std::min(condition + 1, opener))) : 1;
  for (auto& draft : drafts) {
    draft.mood.strength = mood.strength;
    draft.mood.marked = true;
    draft.mood.universal |= mood.universal;
    draft.mood.hedged |= mood.hedged;
    add_spans(draft, limits, Role::condition);
    if (!in_preamble) add_spans(draft, segment.preamble, Role::place);
    set_gate(draft, gate);
    if (draft.gate_only) draft.certainty *= breadth;
  }
  return drafts;
}

}  // namespace

std::vector<Draft> parse_with_gate(const Segment& segment) {
  Tokens tokens = segment.tokens;
  Tokens preamble = segment.preamble;
  if (grants_everything(tokens)) {
    Draft grant{.link = segment.link, .mood = {.marked = true, .universal = true}, .tokens = tokens};
    set_gate(grant, Gate::unasked);
    grant.gate_only = false;
    return {grant};
  }
  if (segment.link == Segment::Link::contrast && std::any_of(tokens.begin(), tokens.end(), names_consent)) {
    Draft waiver;
    set_gate(waiver, Gate::unasked);
    waiver.link = Segment::Link::comma;
    // "Prefer acting over asking" is a leaning, which a firm gate outweighs.
    if (segment.contrast == Segment::Contrast::outranked) waiver.certainty = 0.85;
    return {waiver};
  }
  auto adjunct = find_consent_adjunct(tokens);
  auto* holder = &tokens;
  if (!adjunct || find_token(tokens, 0, names_consent) < adjunct->begin) {
    if (auto drafts = read_consent_clause(segment)) {
      drafts->front().link = segment.link;
      return *drafts;
    }
  }
  if (!adjunct) {
    adjunct = find_consent_adjunct(preamble);
    holder = &preamble;
  }
  bool by_adverb = false;
  bool by_unless = false;
  if (adjunct) {
    by_adverb = (*holder)[adjunct->begin].plays(Part::unasked);
    by_unless = (*holder)[adjunct->begin].plays(Part::unless, Part::until, Part::before);
    holder->erase(holder->begin() + static_cast<std::ptrdiff_t>(adjunct->begin),
                  holder->begin() + static_cast<std::ptrdiff_t>(adjunct->end));
    if (const auto second = find_consent_adjunct(tokens); second && second->waives) {
      by_adverb &= tokens[second->begin].plays(Part::unasked);
      tokens.erase(tokens.begin() + static_cast<std::ptrdiff_t>(second->begin),
                   tokens.begin() + static_cast<std::ptrdiff_t>(second->end));
    }
  }
  auto draft = parse_clause(tokens);
  draft.link = segment.link;
  add_spans(draft, preamble, Role::place);
  append(draft.tokens, preamble);
  if (!adjunct) return {draft};
  const bool negative = draft.mood.negative || segment.link == Segment::Link::contrast;
  if (by_adverb && draft.form != Clause::Form::directive && !negative && !any_plays(tokens, Part::addressee)) {
    // "X is generated automatically" describes a machine.
    if (draft.form == Clause::Form::statement) draft.certainty *= 0.5;
  } else if (by_unless && !negative && segment.link != Segment::Link::disjunction) {
    // "Use tabs unless told otherwise" is a default, not a gate.
    if (!draft.verb && !draft.has(Role::object)) set_gate(draft, Gate::ask_first);
  } else {
    set_gate(draft, adjunct->waives == negative || by_unless || !adjunct->waives ? Gate::ask_first : Gate::unasked);
    // "Auto-save" alone is the name of a feature.
    if (by_adverb && !negative && segment.tokens.size() == 2 && segment.tokens.back().after_hyphen)
      draft.certainty *= 0.6;
    // A list item in lower case may continue "The feature will …".
    if (by_adverb)
      draft.certainty *= !segment.tokens.empty() && !segment.tokens.front().text.empty() &&
                                 is_lower(segment.tokens.front().text.front())
                             ? 0.8
                             : 0.93;
  }
  return {draft};
}

}  // namespace rcg::extract
