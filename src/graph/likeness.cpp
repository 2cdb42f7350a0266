#include "graph/likeness.hpp"

#include <algorithm>
#include <cmath>

namespace rcg::graph {
namespace {

constexpr double kLightWeight = 0.3;

// No key starts with a space.
std::string family_key(const BagOfWords::Word& word) { return ' ' + word.verb; }

}  // namespace

Likeness::Likeness(const std::vector<Paragraph>& paragraphs) : count_(paragraphs.size()) {
  const auto add = [](Index& index, const BagOfWords& wording, std::size_t paragraph) {
    for (const BagOfWords::Word& word : wording.words) {
      index[word.key].insert(paragraph);
      if (!word.verb.empty()) index[family_key(word)].insert(paragraph);
    }
  };
  for (std::size_t i = 0; i < paragraphs.size(); ++i) {
    add(by_word_, paragraphs[i].wording, i);
    add(by_context_, paragraphs[i].context, i);
  }
  for (const Paragraph& paragraph : paragraphs) {
    double& total = weights_.emplace_back();
    for (const BagOfWords::Word& word : paragraph.wording.words) total += weight_of(word);
  }
}

std::set<std::size_t> Likeness::having(const Index& index, const BagOfWords::Word& word) {
  std::set<std::size_t> paragraphs;
  for (const std::string& key : {word.key, family_key(word)}) {
    if (const auto found = index.find(key); found != index.end()) {
      paragraphs.insert(found->second.begin(), found->second.end());
    }
  }
  return paragraphs;
}

double Likeness::weight_of(const BagOfWords::Word& word) const {
  const auto found = by_word_.find(word.key);
  const std::size_t uses = found == by_word_.end() ? 1 : found->second.size();
  return (word.light ? kLightWeight : 1) * std::log(2 + static_cast<double>(count_) / static_cast<double>(uses));
}

std::map<std::size_t, Likeness::Measure> Likeness::to(const BagOfWords& wording) const {
  std::map<std::size_t, Measure> measures;
  double total = 0;
  for (const BagOfWords::Word& word : wording.words) {
    const double weight = weight_of(word);
    total += weight;
    std::set<std::size_t> in_context = having(by_context_, word);
    for (const std::size_t paragraph : having(by_word_, word)) {
      Measure& measure = measures[paragraph];
      measure.shared += word.light ? 0 : 1;
      measure.of_wording += weight;
      measure.of_paragraph += weight;
      in_context.erase(paragraph);
    }
    for (const std::size_t paragraph : in_context) measures[paragraph].of_wording += weight;
  }
  std::erase_if(measures, [](const auto& entry) { return entry.second.shared == 0; });
  for (auto& [paragraph, measure] : measures) {
    measure.of_wording /= total;
    measure.of_paragraph = std::min(1.0, measure.of_paragraph / weights_[paragraph]);
  }
  return measures;
}

}  // namespace rcg::graph
