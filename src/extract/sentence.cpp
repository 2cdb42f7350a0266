#include "extract/sentence.hpp"

#include <utility>

#include "extract/approval.hpp"

namespace rcg::extract {
namespace {

using Link = Clause::Link;

bool is_stop(const Token& token) {
  return token.kind == Token::Kind::punctuation && !token.is(",") && !token.is("+") && !token.is("=");
}

bool is_joint(const Token& token) { return token.is(",") || token.plays(Part::conjunction, Part::disjunction); }

// The words up to the next mark.
TokenView stretch_at(TokenView tokens, std::size_t from) {
  const auto end = find_token(tokens, from, [](const Token& token) { return is_stop(token) || token.is(","); });
  return tokens.subspan(std::min(from, end), end - std::min(from, end));
}

bool starts_clause(TokenView stretch, bool follows_verb) {
  std::size_t i = 0;
  while (at(stretch, i).plays(Part::filler, Part::only, Part::hedge, Part::manner, Part::unasked)) ++i;
  const Token& first = at(stretch, i);
  if (is_modal(first) || first.plays(Part::auxiliary, Part::addressee, Part::ask)) return true;
  if (at(stretch, 0).plays(Part::only) && is_name(first)) return true;
  if (first.plays(Part::pronoun)) return i + 1 < stretch.size();
  const bool is_verb = first.is_content() && !first.verb.empty() && first.form != Token::Form::plural;
  if (is_verb && follows_verb) return true;  // "commit, log or expose"
  if (!is_imperative(stretch, i)) return false;
  const Token& next = at(stretch, i + 1);
  return !first.nounlike || next.plays(Part::determiner, Part::every, Part::pronoun) || is_code(next);
}

bool opens_preamble(TokenView tokens) {
  const Token& first = at(tokens, 0);
  return (opens_subclause(first) && !first.plays(Part::relative)) || is_preposition(first);
}

class Splitter {
 public:
  explicit Splitter(TokenView sentence) : sentence_(sentence) {}

  std::vector<Clause> run() && {
    for (std::size_t i = 0; i < sentence_.size(); ++i) {
      const Token& token = sentence_[i];
      if (is_stop(token) || token.plays(Part::so)) {
        open(token.is("->") || token.lower.ends_with("then") ? Link::sequence : Link::stop, token.plays(Part::so));
      } else if (token.plays(Part::reason, Part::example)) {
        i = find_token(sentence_, i, is_stop) - 1;
      } else if (opens_contrast(i)) {
        open(Link::contrast);
      } else if (!is_joint(token) || !split_at_joint(i)) {
        if (current_.tokens.empty()) current_.tokens.reserve(find_token(sentence_, i, is_stop) - i);
        current_.tokens.push_back(token);
      }
    }
    open(Link::stop);
    return std::move(clauses_);
  }

 private:
  bool opens_contrast(std::size_t i) const {
    const Token& token = sentence_[i];
    const Token& next = at(sentence_, i + 1);
    if (token.plays(Part::contrast)) return true;
    if (current_.tokens.empty() || is_number(next)) return false;
    const bool joins_names = is_name(current_.tokens.back()) && is_name(next);
    if (token.plays(Part::over)) return joins_names || any_plays(current_.tokens, Part::prefer);
    if (token.plays(Part::to)) return joins_names && any_plays(current_.tokens, Part::prefer);
    // "Use A not B"
    return token.plays(Part::negation) && current_.tokens.back().is_content() && is_name(next);
  }

  bool split_at_joint(std::size_t& i) {
    std::size_t last = i;
    while (is_joint(at(sentence_, last + 1))) ++last;
    const TokenView next = stretch_at(sentence_, last + 1);
    const Tokens& own = current_.tokens;
    if (own.empty()) return true;
    // "Do not add or change packages, without approval"
    if (at(next, 0).plays(Part::without, Part::unless)) return true;
    if (std::ranges::none_of(own, &Token::is_content) && !any_plays(own, Part::ask, Part::approval, Part::copula))
      return false;
    if (current_.link == Link::contrast && clauses_.empty()) {  // "Instead of A, use B"
      if (!sentence_[i].is(",")) return false;
    } else if (opens_preamble(own)) {
      if (!sentence_[i].is(",") || last != i) return false;
      preamble_ = std::exchange(current_.tokens, {});
      return true;
    } else {
      const bool is_lone_verb =
          !own.back().verb.empty() && !own.back().after_hyphen && std::ranges::count_if(own, &Token::is_content) == 1 &&
          (current_.link != Link::stop || !own.back().nounlike || own.size() > 1 || !at(next, 1).is_content()) &&
          !at(own, own.size() - 2).plays(Part::no, Part::determiner);
      const bool has_own_subject = sentence_[i].is(",") && find_finite(next) < next.size() && has_verb(own) &&
                                   (own.size() > 2 || !own.front().nounlike);
      if (!starts_clause(next, is_lone_verb) && !has_own_subject && !is_second_pair(next)) return false;
      // "if it builds and you have time" goes on with the condition.
      if (!sentence_[i].is(",") && std::ranges::any_of(own, opens_subclause) && !is_modal(at(next, 0))) return false;
    }
    const Token& joint = sentence_[last];
    const Token& first = at(next, 0);
    const bool denies =
        first.plays(Part::negation, Part::never) && !is_imperative(next, 1) && !at(next, 1).plays(Part::filler);
    i = last + (denies ? 1 : 0);
    open(denies                           ? Link::contrast
         : joint.plays(Part::disjunction) ? Link::disjunction
         : joint.plays(Part::conjunction) ? Link::conjunction
                                          : Link::comma);
    return true;
  }

  static bool has_verb(TokenView tokens) {
    return is_imperative(tokens, 0) || std::ranges::any_of(tokens, is_modal) || find_finite(tokens) < tokens.size();
  }

  // "Tabs for Go, *spaces for YAML*", "A over B, *C over D*", "80% lines, *70% branches*"
  bool is_second_pair(TokenView next) const {
    const auto has_both = [&](auto test) {
      return std::ranges::any_of(current_.tokens, test) && find_token(next, 1, test) < next.size();
    };
    return (is_name(at(next, 0)) && has_both([](const Token& token) { return token.plays(Part::purpose); })) ||
           (current_.link == Link::contrast &&
            at(sentence_, next.data() + next.size() + 1 - sentence_.data()).plays(Part::negation)) ||
           (current_.link == Link::contrast && any_plays(next, Part::contrast, Part::over, Part::purpose)) ||
           (std::ranges::any_of(current_.tokens, is_number) && next.size() > 1 && std::ranges::any_of(next, is_number));
  }

  void open(Link link, bool keeps_preamble = false) {
    if (opens_preamble(current_.tokens) && !current_.tokens.front().plays(Part::means) &&
        current_.link != Link::contrast && link == Link::stop && !is_last_mark()) {
      preamble_ = std::exchange(current_.tokens, {});  // "In tests: …"
      keeps_preamble = true;
    }
    if (!current_.tokens.empty()) {
      split_opening_phrase();
      parse_clause(current_);
      add_spans(current_, preamble_, Role::place);
      add_bracketed_contrasts(clauses_.emplace_back(std::move(current_)).tokens);
      if (link == Link::stop && !keeps_preamble && !clauses_.back().has(Role::condition)) preamble_.clear();
    }
    current_ = {.link = link};
  }

  bool is_last_mark() const { return current_.tokens.back().text == sentence_.back().text; }

  // "In tests never sleep" has no comma.
  void split_opening_phrase() {
    Tokens& tokens = current_.tokens;
    if (!opens_preamble(tokens) || current_.link == Link::contrast) return;
    for (std::size_t i = 2; i < tokens.size(); ++i) {
      if (tokens[i - 1].plays(Part::addressee, Part::to) || tokens[i].plays(Part::negation, Part::addressee) ||
          !starts_clause(TokenView(tokens).subspan(i), false))
        continue;
      preamble_.assign(tokens.begin(), tokens.begin() + i);
      tokens.erase(tokens.begin(), tokens.begin() + i);
      return;
    }
  }

  // "Use A (never B)"
  void add_bracketed_contrasts(TokenView tokens) {
    for (const Token& token : tokens) {
      if (token.aside.empty()) continue;
      for (std::size_t i = 0; at(token.aside, i).plays(Part::negation, Part::never, Part::contrast) ||
                              (at(token.aside, i).lower == "no" && is_name(at(token.aside, i + 1)));) {
        Clause contrast{.link = Link::contrast};
        const TokenView words = stretch_at(token.aside, i + 1);
        contrast.tokens.assign(words.begin(), words.end());
        parse_clause(contrast);
        clauses_.push_back(std::move(contrast));
        i += words.size() + 2;
      }
    }
  }

  TokenView sentence_;
  Tokens preamble_;
  Clause current_;
  std::vector<Clause> clauses_;
};

void copy_spans(const Clause& from, Clause& to, Role least, Role most) {
  const auto own = std::ssize(to.spans);
  for (const Span& span : from.spans) {
    const auto has_role = [&](const Span& other) { return other.role == span.role; };
    if (span.role >= least && span.role <= most && std::none_of(to.spans.begin(), to.spans.begin() + own, has_role))
      to.spans.push_back(span);
  }
}

// "Instead of B" is "do not do with B what is done with A".
void complete_contrast(Clause& rejected, const Clause& wanted) {
  // Two rejections, as in "never A instead of B", say which is wanted in no way that is sure.
  rejected.is_void |= wanted.is_void || wanted.mood.negative || rejected.mood.negative;
  // "Helpful, not binding" describes.
  rejected.is_void |= wanted.form != Claim::Form::order && std::ranges::none_of(wanted.tokens, is_name);
  const bool is_outright = wanted.mood.strength != Mood::Strength::may;
  rejected.mood.strength = wanted.mood.strength;
  rejected.mood.hedged |= wanted.mood.hedged || !is_outright;
  rejected.mood.negative = true;
  rejected.form = Claim::Form::order;
  if (!rejected.verb && !wanted.has(Role::means) &&
      (std::ranges::none_of(rejected.tokens, is_name) || wanted.family() == "modify" || wanted.family() == "commit"))
    rejected.verb = wanted.verb;
  copy_spans(wanted, rejected, Role::subject, Role::exception);
}

// "Never commit, log or expose secrets": the verbs share what follows the last.
void share_objects(std::vector<Clause>& clauses) {
  for (std::size_t i = clauses.size(); i-- > 1;) {
    Clause& earlier = clauses[i - 1];
    const Link link = clauses[i].link;
    if (link < Link::comma || link > Link::disjunction || !earlier.verb || earlier.verb->plays(Part::ask)) continue;
    const bool is_bare = !earlier.has(Role::object) && !earlier.has(Role::means);
    const bool is_listed = std::any_of(clauses.begin() + i, clauses.end(), [](const Clause& later) {
      return later.link == Link::disjunction || later.link == Link::conjunction;
    });
    const bool is_second_ban = clauses[i].mood.negative && clauses.front().mood.negative && link == Link::conjunction;
    if (!is_listed || (clauses[i].mood.is_marked() && !is_second_ban)) continue;
    if (is_bare && earlier.form == Claim::Form::listing) earlier.form = clauses[i].form;
    if (is_bare && !is_second_ban) copy_spans(clauses[i], earlier, Role::object, Role::after);
    copy_spans(clauses[i], earlier, Role::exception, Role::exception);
    // "… without asking" ends the whole list.
    for (const Span& span : clauses[i].spans) {
      if (!is_bare && span.role < Role::exception && any_plays(span.tokens, Part::approval, Part::ask))
        earlier.spans.push_back(span);
    }
  }
}

void share_mood(std::vector<Clause>& clauses) {
  for (std::size_t i = 1; i < clauses.size(); ++i) {
    Clause& clause = clauses[i];
    Clause& earlier = clauses[i - 1];
    if (clause.link < Link::comma || clause.link > Link::disjunction || clause.mood.is_marked()) continue;
    const Clause& lead = earlier.link == Link::contrast && i > 1 ? clauses[i - 2] : earlier;
    const bool is_alternative = std::any_of(clauses.begin() + i, clauses.end(),
                                            [&](const Clause& later) { return later.link == Link::disjunction; });
    clause.is_void |= lead.is_void;
    if (lead.mood.negative && !is_alternative) {
      // "Don't log and return errors" bans neither by itself, and after a comma comes the remedy.
      if (clause.link == Link::conjunction && !lead.has(Role::object)) earlier.is_void = true;
      clause.is_void |= clause.link == Link::conjunction;
      continue;
    }
    const bool is_turned = clause.mood.negative;
    clause.mood.strength = lead.mood.strength;
    // In "skip or delete", "skip" denies its own verb alone.
    const bool is_own_denial =
        i == 1 && !lead.mood.is_marked() && std::ranges::count_if(lead.tokens, &Token::is_content) == 1;
    clause.mood.negative = (lead.mood.negative && !is_own_denial) != is_turned;
    clause.mood.waived = lead.mood.waived;
    clause.mood.hedged |= lead.mood.hedged;
    clause.mood.exclusive |= lead.mood.exclusive;
    if (clause.form == Claim::Form::description) continue;
    if (!clause.verb) clause.verb = lead.verb;
    clause.form = lead.form == Claim::Form::listing ? clause.form : lead.form;
    copy_spans(lead, clause, Role::subject, Role::subject);
  }
}

// "When a branch is stale, delete it", "worktrees are slow, so never create them"
void resolve_pronouns(std::vector<Clause>& clauses) {
  for (Clause& clause : clauses) {
    const auto pronoun = std::ranges::find_if(clause.spans, [](const Span& span) {
      return span.role == Role::object && span.tokens.size() == 1 && span.tokens.front().plays(Part::pronoun);
    });
    const Tokens& opening = clauses.front().tokens;
    if (pronoun != clause.spans.end() && &clause == clauses.data() + 1 && is_name(at(opening, 0)) &&
        find_finite(opening) == 1)
      pronoun->tokens = {opening.front()};
    const auto condition = std::ranges::find_if(
        clause.spans, [](const Span& span) { return span.role == Role::when || span.role == Role::condition; });
    if (condition == clause.spans.end() || !clause.has(Role::object)) continue;
    Tokens& object = std::ranges::find(clause.spans, Role::object, &Span::role)->tokens;
    const TokenView words = TokenView(condition->tokens).subspan(1);
    const TokenView subject = words.first(find_finite(words));
    if (object.size() == 1 && object.front().plays(Part::pronoun) && subject.size() < words.size())
      object.assign(subject.begin(), subject.end());
  }
}

// "Tag, then publish" is "tag before publishing".
void put_in_order(std::vector<Clause>& clauses) {
  if (clauses.size() != 2 || clauses[0].mood.negative || clauses[1].mood.negative || !clauses[0].verb ||
      !clauses[1].verb)
    return;
  if (clauses[1].link != Link::sequence && !any_plays(clauses[1].tokens, Part::later)) return;
  Span next{Role::before, {{.text = "before", .part = Part::before}}};
  append(next.tokens, clauses[1].tokens);
  clauses[0].spans.push_back(std::move(next));
}

// "Semicolons: never", and "push, no need to ask".
void apply_verdicts(std::vector<Clause>& clauses) {
  for (std::size_t i = 0; i < clauses.size() && clauses.size() > 1; ++i) {
    Clause& verdict = clauses[i];
    if (is_bare_gate(verdict)) {
      bool is_applied = false;
      for (Clause& other : clauses) {
        is_applied |= other.gate == verdict.gate && !is_bare_gate(other) && verdict.spans.empty();
        if (other.gate != Act::Gate::none || other.form != Claim::Form::order || other.is_void) continue;
        // "If in doubt, stop and ask", "never guess: ask"
        if (verdict.gate == Act::Gate::ask_first && !verdict.spans.empty()) continue;
        if (other.mood.negative && verdict.gate == Act::Gate::unasked) continue;
        other.gate = verdict.gate;
        other.mood.negative = false;
        is_applied = true;
      }
      verdict.is_void |= is_applied;
    } else if (i > 0 && verdict.tokens.size() == 1 && verdict.tokens.front().lower == "false") {
      clauses[i - 1].is_void = true;
    } else if (i > 0 && verdict.mood.is_marked() && !verdict.verb && verdict.spans.empty() &&
               std::ranges::none_of(verdict.tokens, &Token::is_content) && !clauses[i - 1].mood.is_marked()) {
      clauses[i - 1].mood = verdict.mood;
      clauses[i - 1].form = Claim::Form::order;
      verdict.is_void = true;
    }
  }
}

}  // namespace

std::vector<Clause> parse_sentence(TokenView sentence) {
  std::vector<Clause> clauses = Splitter(sentence).run();
  share_objects(clauses);
  share_mood(clauses);
  for (std::size_t i = 0; i < clauses.size(); ++i) {
    if (clauses[i].link != Link::contrast) continue;
    auto wanted = i;
    while (wanted > 0 && clauses[wanted].link == Link::contrast) --wanted;
    if (clauses[wanted].link == Link::contrast) wanted = i + 1;
    const Clause nothing{.is_void = true};
    complete_contrast(clauses[i], wanted < clauses.size() ? clauses[wanted] : nothing);
  }
  resolve_pronouns(clauses);
  for (Clause& clause : clauses) read_approval(clause);
  // "Never add, force-remove or change X without asking" waives nothing, however its list was read.
  for (std::size_t i = 1; i < clauses.size() && clauses[i].link >= Link::comma && clauses[i].link <= Link::disjunction;
       ++i) {
    const bool ends_a_ban =
        clauses[i].link == Link::disjunction && any_plays(clauses.front().tokens, Part::never, Part::negation);
    if (ends_a_ban && clauses[i].gate == Act::Gate::unasked && any_plays(clauses[i].tokens, Part::without))
      clauses[i].gate = Act::Gate::ask_first;
  }
  apply_verdicts(clauses);
  put_in_order(clauses);
  return clauses;
}

}  // namespace rcg::extract
