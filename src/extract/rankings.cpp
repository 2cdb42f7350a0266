// "This file takes precedence over `AGENTS.md`"

#include "extract/claims.hpp"
#include "rcg/support/text.hpp"
#include "rcg/vocabulary/word_lists.hpp"

namespace rcg::extract {
namespace {

bool names_rule_file(const Token& token) {
  const auto& name = token.lower;
  return token.kind != Token::Kind::punctuation && !has_text(name, " ") &&
         (name.ends_with(".md") || name.ends_with(".mdc") ||
          (has_text(name, "rules") && name.find_first_of("./") != std::string::npos) ||
          name.starts_with(".github/instructions") || name.starts_with(".kiro/"));
}

bool means_rules(const Token& token) { return vocabulary::is_listed(token.key, "rule documents"); }

// The files that one side of "A overrides B" names.
std::vector<std::string> files_in(TokenView side) {
  std::vector<std::string> files;
  for (const auto& token : side) {
    if (names_rule_file(token)) files.emplace_back(token.text.substr(token.text.starts_with('@') ? 1 : 0));
  }
  if (!files.empty()) return files;
  for (std::size_t i = 0; i < side.size(); ++i) {
    const auto& word = side[i].lower;
    const bool rules_follow =
        means_rules(at(side, i + 1)) || means_rules(at(side, i + 2)) || means_rules(at(side, i + 3));
    if (((word == "this" || word == "these") && rules_follow) || (word == "here" && means_rules(at(side, i - 1))))
      return {Ranking::this_file};
    if (((side[i].plays(Part::every) || word == "other") && rules_follow) || word == "everything")
      return {Ranking::all_others};
  }
  return {};
}

}  // namespace

std::vector<Ranking> read_rankings(TokenView sentence) {
  const auto verb = find_token(
      sentence, 0, [](const Token& token) { return token.plays(Part::outranks, Part::prevails, Part::defers); });
  if (verb == sentence.size() || is_negative(at(sentence, verb - 1))) return {};
  auto start = verb;
  while (start > 0 && !sentence[start - 1].is(",") && !sentence[start - 1].is(";") && !sentence[start - 1].is(":"))
    --start;
  auto winners = files_in(sentence.subspan(start, verb - start));
  // "Where this file and B disagree, B wins" names the loser first.
  auto losers = files_in(sentence[verb].plays(Part::prevails) ? sentence.first(start) : sentence.subspan(verb + 1));
  if (sentence[verb].plays(Part::prevails)) {
    std::erase_if(losers, [&](const std::string& file) { return contains(winners, file); });
    // "When an A conflicts with a B, this rule wins" is about those two.
    const bool names_a_pair = sentence.front().plays(Part::when, Part::condition) &&
                              any_plays(sentence.first(verb), Part::means) && !any_plays(sentence, Part::every) &&
                              at(sentence, 1).lower == "a";
    if (losers.empty() && !winners.empty() && !names_a_pair)
      losers = {winners.front() == Ranking::this_file ? Ranking::all_others : Ranking::this_file};
  }
  if (sentence[verb].plays(Part::defers)) {
    if (winners.empty()) winners = {Ranking::this_file};
    std::swap(winners, losers);
  }
  std::vector<Ranking> rankings;
  for (const auto& winner : winners) {
    for (const auto& loser : losers) {
      if (winner != loser && winner != Ranking::all_others) rankings.push_back({winner, loser});
    }
  }
  return rankings;
}

}  // namespace rcg::extract
