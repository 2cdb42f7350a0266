#include "extract/prose.hpp"

#include "extract/claims.hpp"
#include "extract/phrases.hpp"
#include "extract/sentence.hpp"
#include "extract/tagger.hpp"
#include "extract/word_pool.hpp"
#include "rcg/support/text.hpp"

namespace rcg::extract {
namespace {

constexpr std::size_t kLongestLabel = 7;  // tokens

// The index of the mark that ends a label, or 0.
std::size_t end_of_label(TokenView sentence) {
  const auto mark = find_token(sentence, 0, [](const Token& token) { return token.is(":") || token.is("-"); });
  return mark + 1 < sentence.size() && mark <= kLongestLabel ? mark : 0;
}

// "Never push to main: open a pull request" has an order in front, and no label.
bool is_whole_order(TokenView label, const Frame& frame, const Lexicon& lexicon) {
  const bool has_name = std::ranges::any_of(label, is_name);
  return frame.stance != Frame::Stance::orders &&
         std::ranges::any_of(label, [&](const Token& token) { return is_specific(token, lexicon); }) &&
         (std::ranges::any_of(label, is_modal) || (label.front().verb == "use" && has_name));
}

TokenView innermost_heading(const Frames& frames) { return frames.empty() ? TokenView() : frames.back()->tokens; }

void describe(Clause& clause) {
  if (!clause.mood.is_marked() && clause.gate == Act::Gate::none && clause.form == Claim::Form::order)
    clause.form = Claim::Form::description;
}

}  // namespace

SentenceReading read_sentence(TokenView sentence, Frames frames, bool is_opening, const Lexicon& lexicon) {
  SentenceReading reading{.is_exception =
                              declares_exception(sentence) || std::ranges::any_of(frames, &Frame::is_exception)};
  if (sentence.empty() || sentence.back().is("?")) return reading;
  for (Ranking& ranking : read_rankings(sentence)) reading.claims.push_back({.content = std::move(ranking)});
  if (!reading.claims.empty()) return reading;

  // "Indent: 4 spaces; width: 120" is two labelled lines.
  const auto end = find_token(sentence, 0, [](const Token& token) { return token.is(";"); });
  if (end < sentence.size() && end_of_label(sentence.first(end)) > 0 && end_of_label(sentence.subspan(end + 1)) > 0) {
    reading = read_sentence(sentence.first(end), frames, is_opening, lexicon);
    std::ranges::move(read_sentence(sentence.subspan(end + 1), frames, is_opening, lexicon).claims,
                      std::back_inserter(reading.claims));
    return reading;
  }
  const TokenView heading = innermost_heading(frames);
  Frame mark;
  if (sentence.front().plays(Part::good, Part::bad)) {
    mark = read_frame(sentence.first(1), Role::label, lexicon);
    frames.push_back(&mark);
    sentence = sentence.subspan(1);
    is_opening = true;
    if (sentence.empty()) return reading;
  }
  const std::size_t colon = end_of_label(sentence);
  Frame label = read_frame(sentence.first(colon), Role::label, lexicon);
  const bool has_label = !label.tokens.empty() && !is_whole_order(label.tokens, label, lexicon);
  const bool is_stance = has_label && label.stance != Frame::Stance::neutral && !opens_subclause(sentence.front());
  if (is_stance) frames.push_back(&label);

  std::vector<Clause> clauses = parse_sentence(sentence.subspan(is_stance ? colon + 1 : 0));
  apply_frames(clauses, frames, is_opening || is_stance);
  const Tokens whole = with_asides(sentence);
  bool is_past_label = is_stance || opens_subclause(at(sentence, 0)) || is_preposition(at(sentence, 0));
  bool is_past_opening = false;
  for (Clause& clause : clauses) {
    is_past_label |= &clause != &clauses.front() && clause.link == Clause::Link::stop;
    // "Write guard: use …" has no verb in its label, and "`make up` - Start the stack" says what a command does.
    if (has_label && (!is_past_label || (label.tokens.back().kind == Token::Kind::code && clause.family() != "use")))
      describe(clause);
    const bool is_labelled = has_label && is_past_label && label.stance != Frame::Stance::orders &&
                             !label.tokens.back().plays(Part::only) && !opens_subclause(sentence.front()) &&
                             !is_preposition(sentence.front());
    if (clause.link == Clause::Link::stop || clause.link == Clause::Link::sequence)
      is_past_opening |= &clause != &clauses.front();
    // What a sentence describes before it comes to an order is the case that the order is for.
    const Clause& opening = clauses.front();
    const bool is_for_a_case =
        is_past_opening && !has_label && opening.form != Claim::Form::order && !any_plays(clause.tokens, Part::pronoun);
    add_claims({clause,
                is_labelled     ? TokenView(label.tokens)
                : is_for_a_case ? TokenView(opening.tokens)
                                : TokenView(),
                whole, heading, lexicon},
               reading.claims);
  }
  for (Claim& claim : reading.claims) claim.is_exception = reading.is_exception;
  return reading;
}

void keep_as_description(std::vector<Claim>& claims) {
  std::erase_if(claims, [](const Claim& claim) { return claim.as<Act>() != nullptr; });
  for (Claim& claim : claims) claim.form = std::max(claim.form, Claim::Form::description);
}

std::vector<Claim> read_row(const std::vector<Tokens>& cells, const Frames& columns, const Frames& frames,
                            const Lexicon& lexicon) {
  std::vector<Claim> claims;
  // In "| Don't | Do |" each cell stands by itself; otherwise the first labels the others.
  const bool is_contrasted = std::ranges::any_of(columns, [](const Frame* column) { return column->warns(); });
  const bool has_label =
      cells.size() > 1 && !is_contrasted && !cells.front().empty() && cells.front().size() <= kLongestLabel;
  for (std::size_t i = has_label ? 1 : 0; i < cells.size(); ++i) {
    Frames around = frames;
    const Frame* column = i < columns.size() ? columns[i] : nullptr;
    if (column != nullptr && column->warns()) around.push_back(column);
    Tokens sentence = has_label ? cells.front() : Tokens();
    if (has_label) sentence.push_back(punctuation(":"));
    // "| Mail server | 2525 |" under "Port"
    if (column != nullptr && cells.size() == 2 && at(cells[i], 0).kind == Token::Kind::number)
      append(sentence, column->tokens);
    append(sentence, cells[i]);
    // "| `verbose` | No |" answers its column's question, where "| Restart the server | Never |" is a verdict.
    const bool is_answer =
        has_label && cells[i].size() == 1 && !cells[i].front().is_content() && !is_imperative(cells.front(), 0);
    if (is_answer) continue;
    const bool is_ordered = is_contrasted || std::ranges::any_of(cells[i], is_modal) || at(cells[i], 0).verb == "use";
    for (Claim& claim : read_sentence(sentence, around, true, lexicon).claims) {
      if (!is_ordered) claim.form = std::max(claim.form, Claim::Form::description);
      if (column != nullptr && cells.size() > 2 && !is_contrasted)
        claim.limits.push_back(make_phrase(Role::heading, column->tokens, lexicon));
      if (!contains(claims, claim)) claims.push_back(std::move(claim));
    }
  }
  return claims;
}

std::vector<Claim> read_demand(const Demand& demand, WordPool& pool) {
  Clause clause{.tokens = tag(demand.action, pool).tokens, .gate = demand.gate};
  clause.mood.strength = demand.modality == Modality::may ? Mood::Strength::may
                         : is_strict(demand.modality)     ? Mood::Strength::must
                                                          : Mood::Strength::should;
  clause.mood.negative = forbids(demand.modality) && demand.gate == Act::Gate::none;
  if (forbids(demand.modality) && demand.gate != Act::Gate::none) clause.gate = Act::Gate::ask_first;
  parse_action(clause);
  for (const auto& [role, text] : {std::pair{Role::when, demand.condition}, {Role::exception, demand.exception}}) {
    if (Tokens words = tag(text, pool).tokens; !words.empty()) clause.spans.push_back({role, std::move(words)});
  }
  std::vector<Claim> claims;
  add_claims({clause, {}, clause.tokens, {}, pool.lexicon}, claims);
  return claims;
}

}  // namespace rcg::extract
