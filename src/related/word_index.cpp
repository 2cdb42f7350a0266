#include "related/word_index.hpp"

#include <cmath>
#include <map>

namespace rcg::related {
namespace {

constexpr double kHeadingWeight = 0.5;
constexpr double kLengthWeight = 0.25;  // BM25's b, lower than usual since a long line is no less to the point
// A word in more statements than this tells none apart, and costs the most to look up.
constexpr std::size_t kMostStatementsOfAWord = 2000;

bool is_indexed(const Statement& statement) {
  return statement.is_rule || statement.kind == StatementKind::sentence || statement.kind == StatementKind::table_row;
}

}  // namespace

WordIndex::WordIndex(const Corpus& corpus) : corpus_(corpus) {
  for (std::size_t i = 0; i < corpus.statements.size(); ++i) {
    const Statement& statement = corpus.statements[i];
    if (!is_indexed(statement)) continue;
    ++count_;
    mean_length_ += (static_cast<double>(statement.keys.size()) - mean_length_) / count_;
    for (const std::string& key : statement.keys) by_key_[key].in_text.push_back(i);
    if (statement.context.empty()) continue;
    for (const Term& term : statement.context.back().terms) {
      if (!std::ranges::binary_search(statement.keys, term.key)) by_key_[term.key].in_heading.push_back(i);
    }
  }
}

std::vector<WordIndex::Hit> WordIndex::near(const Statement& statement) const {
  std::map<std::size_t, Hit> hits;
  double whole = 0;
  for (const std::string& key : statement.keys) {
    const auto found = by_key_.find(key);
    // A word that only this statement has can match nothing, and so counts for half.
    const std::size_t uses = found == by_key_.end() ? 1 : std::max<std::size_t>(1, found->second.in_text.size());
    const double rarity = std::log(1 + (count_ + 1) / static_cast<double>(uses));
    whole += uses > 1 ? rarity : rarity / 2;
    if (found == by_key_.end() || uses > kMostStatementsOfAWord) continue;
    for (const std::size_t other : found->second.in_text) {
      hits[other].closeness += rarity;
      ++hits[other].shared;
    }
    for (const std::size_t other : found->second.in_heading) hits[other].closeness += kHeadingWeight * rarity;
  }
  std::vector<Hit> ranked;
  for (auto& [other, hit] : hits) {
    const double length = static_cast<double>(corpus_.statements[other].keys.size()) / mean_length_;
    if (hit.shared > 0)
      ranked.push_back(
          {other, std::min(1.0, hit.closeness / whole / (1 - kLengthWeight + kLengthWeight * std::max(length, 0.5))),
           hit.shared});
  }
  std::ranges::stable_sort(ranked, std::greater(), &Hit::closeness);
  return ranked;
}

}  // namespace rcg::related
