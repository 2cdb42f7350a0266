#include "extract/recipes.hpp"

#include "extract/clause_builder.hpp"
#include "extract/grammar.hpp"
#include "extract/lexicon.hpp"
#include "extract/sentences.hpp"
#include "extract/tagger.hpp"
#include "rcg/support/text.hpp"
#include "rcg/vocabulary/word_lists.hpp"

namespace rcg::extract {
namespace {

bool warns_against(const Frame& frame) {
  return frame.faults || (frame.order && frame.order->mood.negative) ||
         any_plays(frame.tokens, Part::bad, Part::banned) ||
         (frame.role == Role::label && !frame.tokens.empty() &&
          (is_negative(frame.tokens.front()) || is_negative(at(frame.tokens, 1)) ||
           std::any_of(frame.tokens.begin(), frame.tokens.end(),
                       [](const Token& token) { return vocabulary::is_listed(token.lower, "blame"); })));
}

}  // namespace

std::vector<RecipeLine> read_recipe(std::string_view block, const Frames& frames, const Lexicon& lexicon) {
  const bool framed_as_bad = std::any_of(frames.begin(), frames.end(), [](const Frame* frame) {
    return frame->role == Role::topic ? frame->faults || (frame->order && frame->order->mood.negative)
                                      : warns_against(*frame);
  });
  std::vector<RecipeLine> lines;
  Frame heading;  // the comment on a line of its own above
  bool bad = framed_as_bad;
  int offset = -1;
  for (auto line : split(block, '\n')) {
    ++offset;
    line = trim(line).substr(0, line.size() > longest_sentence ? 0 : line.size());
    const auto hash = line.starts_with('#') ? 0 : line.find(" #");
    auto remark = hash == std::string_view::npos
                      ? Frame{}
                      : read_frame(tag(line.substr(hash + 1), lexicon).tokens, Role::label, lexicon);
    if (hash == 0) {
      bad = warns_against(remark) || (framed_as_bad && !any_plays(remark.tokens, Part::good));
      heading = std::move(remark);
      continue;
    }
    const auto code = tag_code(trim(line.substr(0, hash)), lexicon);
    if (code.commands.empty() || bad || warns_against(remark) || is_upper(line.front())) continue;
    RecipeLine recipe{.text = line, .offset = offset};
    for (const auto& command : code.commands) {
      Draft draft{.form = Clause::Form::recipe, .tokens = {tag_code(command.text, lexicon)}};
      draft.mood.strength = Mood::Strength::should;
      draft.spans.push_back({.tokens = draft.tokens});
      // "npm run format  # with Prettier"
      const auto tool = find_token(remark.tokens, 0, [](const Token& token) { return token.plays(Part::means); }) + 1;
      if (!at(remark.tokens, tool).options.empty() && code.commands.size() == 1)
        draft.spans.push_back({.role = Role::means, .tokens = {remark.tokens[tool]}});
      auto around = frames;
      around.push_back(remark.tokens.empty() ? &heading : &remark);
      std::vector<Draft> drafts{std::move(draft)};
      apply_frames(drafts, around, false, lexicon);
      for (const auto* frame : around) {
        if (frame->order && frame->order->gate != Clause::Gate::none) drafts.front().gate = frame->order->gate;
      }
      if (auto clause = build_clause(std::move(drafts.front()), {}, around, lexicon))
        recipe.clauses.push_back(std::move(*clause));
    }
    if (!recipe.clauses.empty()) lines.push_back(std::move(recipe));
  }
  return lines;
}

}  // namespace rcg::extract
