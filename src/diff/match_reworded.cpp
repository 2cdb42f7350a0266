#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "diff/matching.hpp"
#include "rcg/diff/normalised_text.hpp"
#include "rcg/support/text.hpp"

namespace rcg::diff {
namespace {

// Only rules that share a clue are compared, and a clue that would make more pairs than this is too common to help.
// The work is therefore linear in the number of words that changed.
constexpr std::size_t kMostPairsPerClue = 256;

// Two rules are one when their similarity, plus what their places and meanings add, reaches kSameRule.
constexpr double kSameRule = 0.72;
constexpr double kSameFileBonus = 0.12;
constexpr double kSameGapBonus = 0.12;
constexpr double kSameMeaningBonus = 0.45;

// The shares of a part's words that the whole sentence must have, and of its words that the parts must have.
constexpr double kPartInWhole = 0.75;
constexpr double kWholeInParts = 0.7;
// A text this similar to the whole is a rewording of it.
constexpr double kNotAPart = 0.92;
constexpr std::size_t kFewestNewWords = 2;

// A statement that has no link yet.
struct Loose {
  std::size_t side;
  std::size_t index;
  const Statement* statement;
  std::string home;
  std::string gap;       // names the stretch between two linked statements in which it sits
  std::string rule_gap;  // the same between two linked rules, which an edit to the remarks around them leaves alone
  NormalisedText text;

  auto order() const { return std::tie(statement->place, statement->id); }
};

struct Candidate {
  const Loose* base;
  const Loose* head;
  double similarity;
  double score;
};

struct Division {
  const Loose* whole;
  std::vector<const Loose*> parts;
  double coverage;
};

std::vector<Loose> loose_statements(const Matching& matching) {
  std::vector<Loose> loose;
  for (std::size_t side = 0; side < 2; ++side) {
    const Version& version = matching.versions[side];
    std::string anchor;
    std::string rule_anchor;
    for (std::size_t i = 0; i < version.linked.size(); ++i) {
      const Statement& statement = version.corpus.statements[i];
      const std::string home(version.homes[i]);
      if (i > 0 && home != version.homes[i - 1]) anchor = rule_anchor = "";
      if (version.linked[i]) {
        anchor = statement.id;
        if (statement.is_rule) rule_anchor = statement.id;
      } else {
        loose.push_back({side, i, &statement, home, join({home, anchor, statement.section}, "\n"),
                         join({home, rule_anchor, statement.section}, "\n"), NormalisedText(statement.text)});
      }
    }
  }
  return loose;
}

// Most statements are no rules. They get only the narrow clues, which is cheaper and leaves the wide ones useful.
std::set<std::string> clues_of(const Loose& loose) {
  const bool is_rule = loose.statement->is_rule;
  std::set<std::string> clues{"gap " + loose.gap};
  if (is_rule)
    clues.insert({"rule gap " + loose.rule_gap, "file " + loose.home, "meaning " + loose.statement->meaning});
  const auto& words = loose.text.words;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string pair = i > 0 ? "pair " + words[i - 1] + ' ' + words[i] : "";
    if (i > 0) clues.insert(is_rule ? pair : pair + ' ' + loose.home);
    if (is_rule) clues.insert({"word " + words[i], "local " + words[i] + ' ' + loose.home});
  }
  return clues;
}

Candidate assess(const Loose& base, const Loose& head) {
  const double alike = similarity(base.text, head.text);
  double score = alike;
  if (base.home == head.home) score += kSameFileBonus;
  const bool are_rules = base.statement->is_rule && head.statement->is_rule;
  if (are_rules ? base.rule_gap == head.rule_gap : base.gap == head.gap) score += kSameGapBonus;
  if (base.statement->meaning == head.statement->meaning) score += kSameMeaningBonus;
  return {&base, &head, alike, score};
}

std::vector<Candidate> candidates_among(const std::vector<Loose>& loose) {
  std::unordered_map<std::string, std::array<std::vector<const Loose*>, 2>> by_clue;
  for (const Loose& one : loose) {
    for (const std::string& clue : clues_of(one)) by_clue[clue][one.side].push_back(&one);
  }
  std::vector<std::pair<const Loose*, const Loose*>> pairs;
  for (const auto& [clue, sides] : by_clue) {
    if (sides[0].size() * sides[1].size() > kMostPairsPerClue) continue;
    for (const Loose* base : sides[0]) {
      for (const Loose* head : sides[1]) pairs.emplace_back(base, head);
    }
  }
  std::ranges::sort(pairs);
  pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());

  std::vector<Candidate> candidates;
  candidates.reserve(pairs.size());
  for (const auto& [base, head] : pairs) candidates.push_back(assess(*base, *head));
  std::ranges::sort(candidates, {}, [](const Candidate& c) {
    return std::tuple(-c.score, std::min(c.base->order(), c.head->order()), std::max(c.base->order(), c.head->order()),
                      c.base->index + c.head->index);
  });
  return candidates;
}

double share_of(std::size_t words, const Loose& loose) {
  return static_cast<double>(words) / static_cast<double>(std::max<std::size_t>(loose.text.vocabulary.size(), 1));
}

// Takes, best first, each text that lies within `whole` and accounts for more of it.
Division divide(const Loose& whole, const std::vector<const Loose*>& texts) {
  Division division{&whole, {}, 0};
  std::set<std::string> covered;
  for (const Loose* text : texts) {
    const auto shared = shared_words(whole.text, text->text);
    const auto fresh = std::ranges::count_if(shared, [&](const std::string& word) { return !covered.contains(word); });
    if (share_of(shared.size(), *text) < kPartInWhole || std::cmp_less(fresh, kFewestNewWords)) continue;
    covered.insert(shared.begin(), shared.end());
    division.parts.push_back(text);
  }
  division.coverage = share_of(covered.size(), whole);
  return division;
}

std::vector<Division> divisions_among(const std::vector<Candidate>& candidates) {
  std::set<const Loose*> reworded;
  std::map<const Loose*, std::vector<const Loose*>> neighbours;
  for (const Candidate& candidate : candidates) {
    if (candidate.base->home != candidate.head->home ||
        candidate.base->statement->is_rule != candidate.head->statement->is_rule)
      continue;
    if (candidate.similarity >= kNotAPart) reworded.insert({candidate.base, candidate.head});
    if (reworded.contains(candidate.base) || reworded.contains(candidate.head)) continue;
    neighbours[candidate.base].push_back(candidate.head);
    neighbours[candidate.head].push_back(candidate.base);
  }
  std::vector<Division> divisions;
  for (const auto& [whole, texts] : neighbours) {
    Division division = divide(*whole, texts);
    if (division.parts.size() > 1 && division.coverage >= kWholeInParts) divisions.push_back(std::move(division));
  }
  std::ranges::stable_sort(divisions, {}, [](const Division& d) { return std::tuple(-d.coverage, d.whole->order()); });
  return divisions;
}

}  // namespace

void match_reworded(Matching& matching) {
  const auto all_linked = [](const Version& version) { return std::ranges::count(version.linked, false) == 0; };
  if (std::ranges::any_of(matching.versions, all_linked)) return;

  const std::vector<Loose> loose = loose_statements(matching);
  const std::vector<Candidate> candidates = candidates_among(loose);
  matching.comparisons = candidates.size();
  const auto is_free = [&](const Loose* one) { return !matching.versions[one->side].linked[one->index]; };

  for (const auto& [whole, parts, coverage] : divisions_among(candidates)) {
    if (!is_free(whole) || !std::ranges::all_of(parts, is_free)) continue;
    for (const Loose* part : parts) {
      matching.add(whole->side == 0 ? Link{whole->index, part->index, Link::Kind::split}
                                    : Link{part->index, whole->index, Link::Kind::joined});
    }
  }
  for (const Candidate& candidate : candidates) {
    if (candidate.score < kSameRule) break;
    if (is_free(candidate.base) && is_free(candidate.head)) {
      matching.add({candidate.base->index, candidate.head->index});
    }
  }
}

}  // namespace rcg::diff
