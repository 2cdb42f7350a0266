#include "extract/segments.hpp"

#include <optional>

#include "extract/mood.hpp"

namespace rcg::extract {
namespace {

using Link = Segment::Link;
using Contrast = Segment::Contrast;

bool is_stop(const Token& token) {
  return token.is(";") || token.is("-") || token.is("->") || token.is(":") || token.is(".") || token.is("|");
}

bool is_joint(const Token& token) { return token.is(",") || token.plays(Part::conjunction, Part::disjunction); }

bool is_base_verb(const Token& token) {
  return token.kind == Token::Kind::word && token.form == Token::Form::base &&
         ((token.part == Part::none && !token.verb.empty()) || token.plays(Part::ask));
}

bool starts_noun_phrase(const Token& token) {
  return token.plays(Part::determiner, Part::every, Part::pronoun, Part::only, Part::no) ||
         token.kind == Token::Kind::code || token.kind == Token::Kind::number || token.shape == Term::Shape::name;
}

std::optional<Contrast> contrast_marked_by(const Token& token) {
  if (token.plays(Part::contrast)) return Contrast::replaced;
  if (token.plays(Part::over, Part::to)) return Contrast::outranked;
  return is_negative(token) ? std::optional(Contrast::denied) : std::nullopt;
}

// The tokens from `i` up to the next comma or stop.
TokenView stretch(TokenView tokens, std::size_t i) {
  const auto end = find_token(tokens, i, [](const Token& token) { return token.is(",") || is_stop(token); });
  return tokens.subspan(std::min(i, end), end - std::min(i, end));
}

class Splitter {
 public:
  explicit Splitter(TokenView sentence) : tokens_(sentence) {}

  std::vector<Segment> run() {
    for (std::size_t i = 0; i < tokens_.size();) i = step(i);
    close(Link::none);
    return std::move(segments_);
  }

 private:
  void close(Link next) {
    if (!current_.tokens.empty()) segments_.push_back(current_);
    if (next == Link::stop && !current_.tokens.empty()) current_.preamble.clear();
    current_.tokens.clear();
    current_.link = next;
    current_.contrast = Contrast::denied;
  }

  std::size_t step(std::size_t i) {
    const auto& token = tokens_[i];
    if (is_stop(token)) return close(token.is("->") ? Link::sequence : Link::stop), i + 1;
    if (token.plays(Part::good, Part::bad) && !current_.tokens.empty()) close(Link::stop);
    if (current_.tokens.empty() && current_.link != Link::contrast) {
      if (token.lower.ends_with("then")) current_.link = Link::sequence;
      if (is_joint(token) || token.plays(Part::so)) return i + 1;
      if (const auto end = preamble_end(i); end > i) return take_preamble(i, end);
    }
    if (token.plays(Part::reason) && !(token.lower == "to avoid" && current_.tokens.empty())) {
      return find_token(tokens_, i, [](const Token& later) { return later.is(";") || later.is("->"); });
    }
    if (token.plays(Part::so) && !at(tokens_, i + 1).plays(Part::negation)) {
      // "so" leads to an order or to a mere consequence.
      const auto outcome = stretch(tokens_, i + 1);
      if (token.lower == "so" && !starts_order(i + 1) &&
          !any_plays(outcome, Part::must, Part::should, Part::never, Part::banned, Part::unchanged, Part::required))
        return find_token(tokens_, i, is_stop);
      return close(token.lower.ends_with("then") ? Link::sequence : Link::stop), i + 1;
    }
    if (const auto length = contrast_length(i); length > 0) {
      close(Link::contrast);
      current_.contrast = contrast_marked_by(token).value_or(Contrast::denied);
      return i + length;
    }
    if (const auto verb = interruption_end(i); verb > i) {
      take_preamble(i + 1, verb - 1);
      return verb;
    }
    if (is_joint(token)) {
      const auto next = i + (token.is(",") && is_joint(at(tokens_, i + 1)) ? 2 : 1);
      if (contrast_length(next) > 0 || at(tokens_, next).plays(Part::reason, Part::so)) return next;
      if (const auto link = link_at(i, next)) return close(*link), next;
    }
    current_.tokens.push_back(token);
    return i + 1;
  }

  std::size_t take_preamble(std::size_t start, std::size_t end) {
    const auto& first = tokens_[start];
    if (first.plays(Part::contrast)) {
      segments_.push_back({Tokens(tokens_.begin() + static_cast<std::ptrdiff_t>(start) + 1,
                                  tokens_.begin() + static_cast<std::ptrdiff_t>(end)),
                           Link::contrast, current_.preamble, Contrast::replaced});
      current_.link = Link::stop;
    } else if (!first.plays(Part::reason)) {
      append(current_.preamble, tokens_.subspan(start, end - start));
    }
    return end;
  }

  // In "do not, even in tests, use X" the negation waits for its verb. Where that is, or `i` if nothing interrupts.
  std::size_t interruption_end(std::size_t i) const {
    const auto& said = current_.tokens;
    if (!tokens_[i].is(",") || !any_plays(said, Part::negation, Part::never) ||
        std::ranges::any_of(said, [](const Token& token) { return token.is_content() || opens_subclause(token); }))
      return i;
    if (at(tokens_, i + 1).lower == "ever" && is_base_verb(at(tokens_, i + 2))) return i + 2;
    const auto closing = i + 1 + stretch(tokens_, i + 1).size();
    return closing > i + 1 && !starts_order(i + 1) && at(tokens_, closing).is(",") &&
                   is_base_verb(at(tokens_, closing + 1))
               ? closing + 1
               : i;
  }

  // Where an opening phrase such as "When adding a route" ends, or `i` if there is none.
  std::size_t preamble_end(std::size_t i) const {
    const auto& first = at(tokens_, skip_adverbs(tokens_, i + (tokens_[i].plays(Part::only) ? 1 : 0)));
    if (!is_preposition(first) && !(opens_subclause(first) && !first.plays(Part::relative)) &&
        !first.plays(Part::reason, Part::contrast, Part::without)) {
      return i;
    }
    std::optional<std::size_t> first_comma;
    std::optional<std::size_t> first_verb;
    for (auto k = i + 2; k < tokens_.size(); ++k) {
      const auto& token = tokens_[k];
      const auto& before = tokens_[k - 1];
      if (token.lower == "then" || token.lower == "go ahead and") return k;
      // A clause of its own has a verb that is not yet the order.
      const bool has_own_verb =
          first.plays(Part::when, Part::condition, Part::unless) && at(tokens_, i + 1).form != Token::Form::gerund;
      if (is_stop(token) || (token.is(",") && starts_clause(k + 1))) {
        return first_verb && (!has_own_verb || !starts_order(k + 1)) && (!is_stop(token) || !token.is(":"))
                   ? *first_verb
                   : k;
      }
      if (token.is(",") && !first_comma) first_comma = k;
      const auto& next = at(tokens_, k + 1);
      const bool verb = is_base_verb(token) && (!token.nounlike || starts_noun_phrase(next) || next.plays(Part::means));
      const bool bare_order = before.is_content() && !token.after_hyphen &&
                              (verb || token.plays(Part::never, Part::always, Part::prefer, Part::addressee) ||
                               (token.lower == "do" && next.plays(Part::negation)));
      if (bare_order && !first_verb && !first_comma) first_verb = k;
    }
    return first_comma.value_or(first_verb.value_or(i));
  }

  // The number of tokens at `i` that turn what follows into the rejected option.
  std::size_t contrast_length(std::size_t i) const {
    const auto& token = at(tokens_, i);
    if (current_.tokens.empty()) return 0;
    if (token.plays(Part::contrast)) return token.lower.starts_with("in fav") ? 0 : 1;
    const bool preferring = any_plays(current_.tokens, Part::prefer, Part::preferred);
    const auto& next = at(tokens_, i + 1);
    if (token.plays(Part::over) && next.kind != Token::Kind::number) {
      // "Iterate over", "or switch over"
      if (is_base_verb(current_.tokens.back()) && !at(current_.tokens, current_.tokens.size() - 2).is_content() &&
          !preferring)
        return 0;
      const bool choosing = preferring || current_.tokens.front().verb == "use" || !has_verb();
      return choosing ? 1 : 0;
    }
    if (token.lower == "to" && preferring && !current_.tokens.back().plays(Part::prefer) && !is_base_verb(next) &&
        !any_plays(tokens_.subspan(i), Part::over, Part::contrast)) {
      return 1;
    }
    const auto& before = current_.tokens.back();
    if (token.plays(Part::so) && next.plays(Part::negation)) return 2;
    const bool after_noun = before.is_content() || before.plays(Part::manner, Part::pronoun);
    if (token.plays(Part::negation) && token.lower == "not" && !token.text.empty() && after_noun &&
        !is_predicate(next) && next.form != Token::Form::past && !in_subclause() && !narrows_a_ban(i)) {
      return 1;
    }
    const bool after_joint = is_joint(at(tokens_, i - 1));
    const bool verbless = !is_base_verb(at(tokens_, skip_adverbs(tokens_, i + 1))) || next.shape == Term::Shape::name;
    return after_joint &&
                   ((token.lower == "not" && (verbless || !token.translated)) || (token.plays(Part::never) && verbless))
               ? 1
               : 0;
  }

  // "Never add packages not on the list": with no comma, the second negation says which.
  bool narrows_a_ban(std::size_t i) const {
    return !is_joint(at(tokens_, i - 1)) && any_plays(current_.tokens, Part::negation, Part::never, Part::avoid);
  }

  bool in_subclause() const { return std::any_of(current_.tokens.begin(), current_.tokens.end(), opens_subclause); }

  bool has_verb() const {
    const auto& tokens = current_.tokens;
    return is_imperative(tokens, skip_adverbs(tokens, 0)) || find_finite(tokens, 0) < tokens.size();
  }

  bool starts_order(std::size_t i) const {
    i = skip_adverbs(tokens_, i);
    if (at(tokens_, i).plays(Part::addressee)) ++i;
    const auto& token = at(tokens_, i);
    return is_modal(token) || is_imperative(tokens_, i) || (token.lower == "do" && is_negative(at(tokens_, i + 1)));
  }

  bool starts_clause(std::size_t i) const {
    const auto words = stretch(tokens_, i);
    return starts_order(i) || find_finite(words, 0) < words.size();
  }

  // Whether the comma, "and" or "or" at `i` joins two clauses rather than two words.
  std::optional<Link> link_at(std::size_t i, std::size_t next) const {
    const auto& joint = tokens_[next - 1];
    const auto link = joint.is(",")                    ? Link::comma
                      : joint.plays(Part::conjunction) ? Link::conjunction
                                                       : Link::disjunction;
    const auto first = skip_adverbs(tokens_, next + (at(tokens_, next).plays(Part::only) ? 1 : 0));
    const auto& opening = at(tokens_, first);
    const auto words = stretch(tokens_, next);
    if (current_.tokens.empty()) return std::nullopt;
    if (is_modal(opening) || (opening.plays(Part::auxiliary) && is_negative(at(tokens_, first + 1)))) {
      return in_subclause() && !tokens_[i].is(",") && opening.plays(Part::negation, Part::may) ? std::nullopt
                                                                                               : std::optional(link);
    }
    if (current_.link == Link::contrast && tokens_[i].is(",") && starts_clause(next)) return Link::stop;
    if (link != Link::disjunction && starts_another_contrast(next)) return Link::gap;
    if (is_base_verb(opening) && any_plays(current_.tokens, Part::first) && any_plays(words, Part::later)) return link;

    // "No npm, only pnpm"
    if (link == Link::comma && at(tokens_, next).plays(Part::only) && opening.shape >= Term::Shape::name &&
        std::any_of(current_.tokens.begin(), current_.tokens.end(), is_negative))
      return Link::stop;
    // "Fix it and `git commit`"
    if (link == Link::conjunction && current_.tokens.back().plays(Part::pronoun) && !opening.commands.empty() &&
        opening.commands.front().words.size() > 1)
      return link;
    // "Code first, reasons afterwards"
    if (current_.tokens.back().plays(Part::first) && any_plays(words, Part::later)) return Link::sequence;
    // "… to create or update X"
    if (is_base_verb(current_.tokens.back()) && at(current_.tokens, current_.tokens.size() - 2).plays(Part::to))
      return std::nullopt;
    // "No unsafe code, clear errors" is a checklist, where "no A, B or C" is one ban.
    if (current_.tokens.front().plays(Part::no) && link == Link::comma && opening.shape < Term::Shape::name &&
        words.size() > 1 && !any_plays(tokens_.subspan(next), Part::disjunction, Part::conjunction)) {
      return Link::stop;
    }
    if (current_.tokens.front().plays(Part::example)) return std::nullopt;
    if (!has_verb() && (current_.link != Link::gap || holds_value(words)) && !is_negative(current_.tokens.front())) {
      return tokens_[i].is(",") && (holds_value(words) || starts_clause(next)) && !lists_subjects(next)
                 ? std::optional(Link::gap)
                 : std::nullopt;
    }
    if (in_subclause() && !tokens_[i].is(",") &&
        (!is_base_verb(opening) || any_plays(current_.tokens, Part::addressee, Part::condition, Part::to))) {
      return std::nullopt;
    }
    const auto& last = current_.tokens.back();
    const bool verb_list = is_base_verb(last) && is_base_verb(opening) &&
                           std::none_of(current_.tokens.begin(), current_.tokens.end() - 1,
                                        [](const Token& token) { return token.is_content(); });
    const bool plain_order =
        is_base_verb(opening) && is_imperative(tokens_, first) &&
        (!opening.nounlike || starts_noun_phrase(at(tokens_, first + 1)) || at(tokens_, first + 1).plays(Part::means));
    // "Don't use X, place Y last": two items alone are not a list.
    const bool splice = link == Link::comma && is_base_verb(opening) && at(tokens_, first + 1).is_content() &&
                        has_verb() && std::none_of(current_.tokens.begin(), current_.tokens.end(), is_joint) &&
                        std::none_of(tokens_.begin() + static_cast<std::ptrdiff_t>(next), tokens_.end(), is_joint) &&
                        std::any_of(words.begin(), words.end(), is_preposition);
    if (verb_list || splice || (plain_order && joint.text != "/" && !any_plays(current_.tokens, Part::example)))
      return link;
    const auto finite = find_finite(words, 0);
    if (finite > 0 && finite < words.size() && (tokens_[i].is(",") || !words[finite].is_content()) &&
        link != Link::disjunction) {
      return Link::stop;
    }
    if (repeats_shape(words) && joint.text != "/") return Link::gap;
    // A list has a conjunction or a second comma. One long stretch after a comma is a remark.
    const bool lone =
        link == Link::comma &&
        std::none_of(tokens_.begin() + static_cast<std::ptrdiff_t>(next),
                     tokens_.begin() + static_cast<std::ptrdiff_t>(find_token(tokens_, next, is_stop)), is_joint) &&
        std::none_of(current_.tokens.begin(), current_.tokens.end(), [](const Token& token) { return token.is(","); });
    const bool remark = words.size() >= 3 && !is_preposition(opening) && !opens_subclause(opening) &&
                        !opening.plays(Part::example, Part::without, Part::only) &&
                        (words.size() >= 4 || opening.plays(Part::pronoun, Part::addressee, Part::determiner) ||
                         words.back().form == Token::Form::past);
    return lone && remark ? std::optional(Link::stop) : std::nullopt;
  }

  // "A instead of B, and *C instead of D*"
  bool starts_another_contrast(std::size_t i) const {
    const auto end = find_token(tokens_, i, [](const Token& token) {
      return is_joint(token) || is_stop(token) || opens_subclause(token) || contrast_marked_by(token);
    });
    const auto& marker = at(tokens_, end + (at(tokens_, end).is(",") ? 1 : 0));
    return current_.link == Link::contrast && end > i && !starts_order(i) && !marker.plays(Part::to) &&
           contrast_marked_by(marker) == current_.contrast;
  }

  // "Commit messages, titles and replies are …"
  bool lists_subjects(std::size_t next) const {
    const auto words = stretch(tokens_, next);
    return !holds_value(current_.tokens) && !starts_order(next) && find_finite(words, 0) < words.size() &&
           !at(tokens_, next).plays(Part::pronoun);
  }

  static bool holds_value(TokenView words) {
    return std::any_of(words.begin(), words.end(),
                       [](const Token& token) { return token.kind == Token::Kind::number || !token.options.empty(); });
  }

  // "… for A, Y for B" and "A under 5 lines, B under 9".
  bool repeats_shape(TokenView words) const {
    const auto end = find_token(words, 0, [](const Token& token) { return is_joint(token) || opens_subclause(token); });
    if (words.empty() || is_preposition(words.front())) return false;
    return std::any_of(words.begin(), words.begin() + static_cast<std::ptrdiff_t>(end), [&](const Token& token) {
      return std::any_of(current_.tokens.begin(), current_.tokens.end(), [&](const Token& earlier) {
        if (token.kind == Token::Kind::number) return earlier.kind == Token::Kind::number && end > 2;
        return token.plays(Part::purpose, Part::place, Part::means) && earlier.lower == token.lower;
      });
    });
  }

  TokenView tokens_;
  Segment current_;
  std::vector<Segment> segments_;
};

}  // namespace

bool opens_subclause(const Token& token) {
  return token.plays(Part::when, Part::condition, Part::before, Part::after, Part::until, Part::unless, Part::relative);
}

bool is_preposition(const Token& token) { return token.plays(Part::place, Part::purpose, Part::to, Part::means); }

std::size_t skip_adverbs(TokenView tokens, std::size_t i) {
  return find_token(tokens, i, [](const Token& token) {
    const bool adverb = token.part == Part::none && token.kind == Token::Kind::word && token.verb.empty() &&
                        token.lower.size() > 5 && token.lower.ends_with("ly") && !token.lower.ends_with("bly");
    return !adverb && !token.plays(Part::filler, Part::hedge, Part::unasked, Part::first, Part::later) &&
           !(token.plays(Part::manner) && token.lower.ends_with("ly"));
  });
}

std::size_t find_finite(TokenView tokens, std::size_t from) {
  for (auto i = from; i < tokens.size(); ++i) {
    const auto& token = tokens[i];
    const auto& before = at(tokens, i - 1);
    const auto& next = at(tokens, i + 1);
    if (is_stop(token) || (token.plays(Part::to, Part::reason, Part::contrast) && is_base_verb(next))) break;
    if (opens_subclause(token) && !token.plays(Part::relative)) break;
    if (token.plays(Part::relative) || (token.plays(Part::addressee) && i > from && before.is_content())) {
      // The relative clause has a verb of its own.
      i = find_token(tokens, i + 1, [](const Token& word) { return !word.verb.empty() || word.plays(Part::copula); });
      continue;
    }
    // "Docs get updated"
    if (i > from && token.verb == "have" && token.lower.starts_with("get") && next.form == Token::Form::past) return i;
    if (token.plays(Part::copula, Part::auxiliary, Part::past, Part::outranks, Part::prevails, Part::defers) ||
        (is_modal(token) && !token.plays(Part::no, Part::negation))) {
      return i;
    }
    if (i == from || token.after_hyphen || next.after_hyphen) continue;
    const bool ends_phrase = i + 1 == tokens.size() || is_preposition(next) || opens_subclause(next) || next.is(",");
    if (is_predicate(token) && ends_phrase) return before.plays(Part::negation) ? i - 1 : i;
    // A word that the vocabulary lacks is a verb between code and an article: "`x` corrupts the cache".
    if (before.kind == Token::Kind::code && token.is_content() && token.form == Token::Form::plural &&
        token.verb.empty() && next.plays(Part::determiner))
      return i;
    if (token.verb.empty() || !token.is_content() || token.kind != Token::Kind::word) continue;
    const auto& subject = at(tokens, before.plays(Part::filler, Part::only, Part::every, Part::hedge) ? i - 2 : i - 1);
    if (!subject.is_content() && !subject.plays(Part::pronoun, Part::addressee) && subject.lower != "everything")
      continue;
    if (token.form == Token::Form::past && ends_phrase && (token.verb == "enable" || token.verb == "disable")) return i;
    if (token.form == Token::Form::past || token.form == Token::Form::gerund || i + 1 == tokens.size() ||
        next.plays(Part::copula, Part::must, Part::should))
      continue;
    // In "calls from Elixir go" the subject's head stands before the preposition.
    const auto preposition = find_token(tokens, from, is_preposition);
    const bool plural_subject =
        subject.form == Token::Form::plural || subject.plays(Part::pronoun, Part::addressee) ||
        (preposition < i && !token.nounlike && at(tokens, preposition - 1).form == Token::Form::plural);
    const bool agrees = token.form == Token::Form::plural
                            ? subject.form != Token::Form::plural || subject.shape == Term::Shape::name
                            : plural_subject || subject.kind == Token::Kind::code;
    const bool locative = (token.verb == "put" && (token.lower.starts_with("go") || token.lower.starts_with("live")) &&
                           is_preposition(next)) ||
                          (token.verb == "use" && token.lower.starts_with("go"));
    if (locative || (agrees && (!token.nounlike || starts_noun_phrase(next) ||
                                (plural_subject && token.form == Token::Form::base && !is_joint(next))))) {
      return i;
    }
  }
  return tokens.size();
}

bool is_imperative(TokenView tokens, std::size_t i) {
  const auto& token = at(tokens, i);
  const auto& next = at(tokens, i + 1);
  if ((next.after_hyphen && !token.after_hyphen) || (token.verb == "use" && next.plays(Part::of))) return false;
  // A word that the vocabulary lacks is a verb if an article follows it.
  if (!is_base_verb(token)) {
    return i == 0 && token.is_content() && token.kind == Token::Kind::word && token.shape == Term::Shape::word &&
           !token.foreign && token.facets.empty() && token.form == Token::Form::base &&
           next.plays(Part::determiner, Part::every) && find_finite(tokens, 1) == tokens.size();
  }
  if (!token.nounlike || next.plays(Part::determiner, Part::every, Part::pronoun, Part::unasked, Part::filler,
                                    Part::only, Part::manner, Part::when, Part::after, Part::before))
    return !next.plays(Part::copula);
  // "Test files use …" has a subject where "Test the files" has a verb.
  const auto words = tokens.subspan(i, find_token(tokens, i, is_stop) - i);
  const auto finite = find_finite(words, 0);
  return finite == words.size() || next.lower == "as" ||
         (words[finite].plays(Part::never, Part::always, Part::auxiliary, Part::avoid, Part::prefer) &&
          is_joint(words[finite - 1])) ||
         std::any_of(words.begin(), words.begin() + static_cast<std::ptrdiff_t>(finite), [&](const Token& word) {
           return word.plays(Part::determiner, Part::pronoun, Part::so) ||
                  (word.is(",") && !words[finite].plays(Part::copula, Part::must, Part::should));
         });
}

std::vector<Segment> split_segments(TokenView sentence) { return Splitter(sentence).run(); }

}  // namespace rcg::extract
