#include "extract/sentence_reader.hpp"

#include "extract/clause_builder.hpp"
#include "extract/coordination.hpp"
#include "extract/grammar.hpp"
#include "extract/ranking_reader.hpp"

namespace rcg::extract {
namespace {

// Where the label of "Label: text" or "**Label** - text" ends, or 0.
std::size_t label_end(TokenView sentence) {
  const auto end = find_token(sentence, 0, [](const Token& token) {
    return token.is(":") || token.is("-") || token.is(";") || token.is("->");
  });
  if (end == sentence.size() || end > 10) return 0;
  return sentence[end].is(":") || (sentence[end].is("-") && end <= 3) ? end : 0;
}

bool is_bare(const Draft& draft) {
  return !draft.has(Role::object) && !draft.has(Role::subject) &&
         (draft.mood.marked || draft.gate != Clause::Gate::none || draft.pronoun);
}

// In "if the cache is stale, clear it" and "**Cache**: clear it" the pronoun stands for the opening noun.
bool take_up_case(Draft& draft) {
  const auto source = std::find_if(draft.spans.begin(), draft.spans.end(), [](const Span& span) {
    return span.role == Role::when || span.role == Role::condition || span.role == Role::label;
  });
  if (source == draft.spans.end() || draft.has(Role::object)) return false;
  // The words of the case, as they stood before they were cut into phrases.
  const auto opener = find_token(draft.tokens, 0, opens_subclause);
  const TokenView all = source->role == Role::label    ? TokenView(draft.label)
                        : opener < draft.tokens.size() ? TokenView(draft.tokens).subspan(opener)
                                                       : TokenView(source->tokens);
  const auto start = find_token(
      all, 0, [](const Token& token) { return token.is_content() && (token.verb.empty() || token.nounlike); });
  auto end = start;
  while (end < all.size() && end < start + 3 && all[end].is_content() && (all[end].verb.empty() || all[end].nounlike) &&
         (end == start || all[end].form < Token::Form::past) &&
         (end == start || all[end - 1].form != Token::Form::plural))
    ++end;
  if (start == end) return false;
  Span object{
      .tokens = {all.begin() + static_cast<std::ptrdiff_t>(start), all.begin() + static_cast<std::ptrdiff_t>(end)}};
  draft.spans.insert(draft.spans.begin(), std::move(object));
  draft.certainty *= 0.92;
  return true;
}

}  // namespace

std::vector<Draft> SentenceReader::read_labelled(TokenView label, TokenView rest) {
  auto own = parse_sentence(label.subspan(label.front().plays(Part::good) ? 1 : 0));
  auto drafts = parse_sentence(rest);
  // "Use tabs: false" copies a formatter's setting.
  if (own.size() == 1 && own.front().family() == "use" && rest.size() == 1 && rest.front().lower == "false")
    own.front().mood.negate();
  auto frame = read_frame(label, Role::label, lexicon_);
  const bool is_order = !frame.order && std::any_of(own.begin(), own.end(), [](const Draft& draft) {
    return draft.mood.marked || draft.gate != Clause::Gate::none ||
           (draft.form == Clause::Form::directive && draft.verb && draft.has(Role::object) && !draft.verb->nounlike);
  });
  const bool under_ban = std::any_of(frames_.begin(), frames_.end(),
                                     [](const Frame* outer) { return outer->order && outer->order->mood.negative; });
  const bool counts =
      std::any_of(label.begin(), label.end(), [](const Token& token) { return token.kind == Token::Kind::number; });
  if (!frame.order && !own.empty() && !drafts.empty() &&
      (!is_order || (!own.back().mood.marked && !drafts.front().verb)) && is_bare(drafts.front()) &&
      !drafts.front().has(Role::place)) {
    // "Semicolons: never", "`dist/` - do not edit"
    auto& first = drafts.front();
    if (!first.verb) first.verb = own.back().verb;
    for (const auto role : {Role::object, Role::place, Role::purpose}) copy_spans(own.back(), role, first, role);
    append(first.tokens, label);
    first.pronoun = first.gate_only = false;
    own.clear();
  } else if (frame.order ||
             (!is_order && !under_ban && !(counts && at(rest, 0).plays(Part::at_most, Part::at_least)) &&
              std::any_of(drafts.begin(), drafts.end(), [](const Draft& draft) { return draft.mood.negative; }))) {
    own.clear();
  } else if (!is_order && !under_ban) {
    // A plain label demands nothing, unless it names a tool or command that the rest explains.
    const bool names_tool = std::any_of(label.begin(), label.end(), [](const Token& token) {
      return !token.options.empty() || !token.commands.empty();
    });
    // "Configuring X:" is a topic.
    const bool is_topic = label.front().form == Token::Form::gerund && label.size() == 2;
    if ((!names_tool || is_topic) && !counts) own.clear();
    for (auto& draft : own) {
      draft.label.assign(rest.begin(), rest.end());
      // "Biome: alternative formatter"
      if (at(rest, 0).plays(Part::may, Part::optional)) draft.mood.take(rest.front());
      if (rest.size() <= 5) add_spans(draft, rest, Role::label);
    }
    // "`make test` - run the tests" explains a command and orders nothing.
    if (label.size() == 1 && label.front().kind == Token::Kind::code &&
        (!label.front().commands.empty() || label.front().text.starts_with('/'))) {
      std::erase_if(drafts, [](const Draft& draft) { return !draft.mood.marked; });
    }
  }
  apply_frames(own, frames_, opening_, lexicon_);
  if ((is_order || under_ban) && !own.empty()) {
    // What follows "Never use X:" lists cases or gives reasons, unless it is an order itself.
    if (!own.empty() && own.back().mood.negative)
      std::erase_if(drafts,
                    [](const Draft& draft) { return draft.form == Clause::Form::listing && !draft.mood.marked; });
    if (!own.empty()) previous_ = own.back();
    // "Don't use X when: A, B" and "Omit X: if there is no Y, drop it"
    for (auto& draft : own) {
      if (!frame.cases && !drafts.empty() && at(rest, 0).plays(Part::condition))
        copy_spans(drafts.front(), Role::condition, draft, Role::condition);
      if (frame.cases) add_spans(draft, rest, Role::condition);
    }
    if (frame.cases) drafts.clear();
    // "Read lock:" may be the name of a thing, which the rest is then about.
    if (label.size() == 2 && !own.back().mood.marked && own.back().family() != "use") {
      for (auto& draft : drafts) add_spans(draft, label, Role::label);
    }
    apply_frames(drafts, frames_, false, lexicon_);
  } else {
    // "Incorrect: render props" is the caption of a sample.
    if (frame.caption && rest.size() <= 6) {
      for (auto& draft : drafts) draft.certainty *= 0.78;
    }
    label_ = std::move(frame);
    frames_.push_back(&*label_);
    apply_frames(drafts, frames_, true, lexicon_);
  }
  own.insert(own.end(), drafts.begin(), drafts.end());
  return own;
}

void SentenceReader::resolve_pronouns(std::vector<Draft>& drafts) {
  for (auto& draft : drafts) {
    if (draft.pronoun && !draft.gate_only && !previous_ && take_up_case(draft)) {
      previous_ = draft;
      continue;
    }
    const bool dangling = draft.pronoun || draft.gate_only ||
                          (draft.verb && draft.mood.negative && is_bare(draft) && draft.has(Role::manner));
    if (dangling && previous_ && draft.gate_only && !draft.has(Role::condition) && previous_->verb) {
      // "Push when done. No need to ask."
      draft.verb = previous_->verb;
      copy_spans(*previous_, Role::object, draft, Role::object);
      copy_spans(*previous_, Role::place, draft, Role::place);
    } else if (dangling && previous_ && !draft.gate_only) {
      // "New ones" takes up the noun alone.
      const bool other_ones = std::any_of(draft.tokens.begin(), draft.tokens.end(),
                                          [](const Token& token) { return token.lower == "ones"; });
      // "Another one" leaves the first standing.
      if (std::any_of(draft.tokens.begin(), draft.tokens.end(),
                      [](const Token& token) { return token.lower == "another"; }))
        draft.certainty *= 0.5;
      std::erase_if(draft.spans, [](const Span& span) {
        return span.role == Role::object && span.tokens.back().shape == Term::Shape::light;
      });
      if (!draft.has(Role::object)) {
        const auto named = [](const Span& span) {
          return span.role == Role::object && span.tokens.back().shape >= Term::Shape::name;
        };
        const bool by_object = !previous_->has(Role::subject) ||
                               (previous_->family() == "handle" && previous_->has(Role::object)) ||
                               std::any_of(previous_->spans.begin(), previous_->spans.end(), named);
        copy_spans(*previous_, by_object ? Role::object : Role::subject, draft, Role::object);
        // Where the verb before was not known, the noun ends at its plural: "Barrel files bloat bundles; drop them".
        if (previous_->form == Clause::Form::listing && !previous_->verb && draft.has(Role::object)) {
          auto& words = draft.spans.back().tokens;
          words.resize(std::min(words.size(), 1 + find_token(words, 0, [](const Token& token) {
                                                return token.form == Token::Form::plural;
                                              })));
        }
        if (other_ones && draft.has(Role::object))
          std::erase_if(draft.spans.back().tokens,
                        [&, last = draft.spans.back().tokens.back().key](const Token& token) {
                          return token.shape == Term::Shape::light && token.key != last;
                        });
        draft.certainty *=
            draft.has(Role::object) && draft.spans.back().tokens.front().shape >= Term::Shape::code ? 0.95 : 0.88;
      }
    } else if (draft.pronoun && !draft.gate_only) {
      draft.certainty *= 0.5;
    }
    if (draft.has(Role::object) || draft.has(Role::subject) || draft.verb) previous_ = draft;
  }
}

SentenceReader::Reading SentenceReader::read(TokenView sentence) {
  Reading reading;
  if (sentence.empty()) return reading;
  if (sentence.back().is("?")) {
    question_.assign(sentence.begin(), sentence.end());
    return reading;
  }
  const bool opening = opening_ || sentence.front().plays(Part::good, Part::bad);
  const auto end = label_ ? 0 : label_end(sentence);
  std::vector<Draft> drafts;
  if (end > 0) {
    drafts = read_labelled(sentence.first(end), sentence.subspan(end + 1));
  } else {
    drafts = parse_sentence(sentence);
    apply_frames(drafts, frames_, opening, lexicon_);
  }
  opening_ = false;
  if (drafts.size() == 1 && drafts.front().gate_only &&
      std::all_of(drafts.front().spans.begin(), drafts.front().spans.end(),
                  [](const Span& span) { return span.role >= Role::aside; }) &&
      previous_ && previous_->verb && previous_->form == Clause::Form::directive && !previous_->mood.negative) {
    reading.gate = drafts.front().gate;
    return reading;
  }
  // "Build broken? Clean it."
  for (auto& draft : drafts) add_spans(draft, question_, Role::when);
  resolve_pronouns(drafts);
  reading.exception = declares_exception(sentence);
  const bool excepted = reading.exception || std::any_of(frames_.begin(), frames_.end(),
                                                         [](const Frame* frame) { return frame->exception; });
  for (auto& draft : drafts) {
    // The longer a sentence runs, the likelier it is an account of something, and the likelier it is misread.
    draft.certainty *= sentence.size() > 60 ? 0.7 : sentence.size() > 35 ? 0.88 : 1;
    const auto action = text_of(TokenView(draft.tokens).subspan(find_token(draft.tokens, 0, [](const Token& token) {
      return !is_modal(token) && !token.plays(Part::auxiliary, Part::addressee, Part::filler);
    })));
    auto clause = build_clause(std::move(draft), sentence, frames_, lexicon_);
    if (!clause) continue;
    clause->exception = excepted;
    if (reading.clauses.empty()) reading.action = action;
    reading.clauses.push_back(std::move(*clause));
  }
  if (auto rankings = read_rankings(sentence); !rankings.empty()) {
    reading = {
        .clauses = {{.modality = Modality::must, .form = Clause::Form::statement, .rankings = std::move(rankings)}},
        .action = text_of(sentence)};
  }
  return reading;
}

}  // namespace rcg::extract
