#pragma once

#include <span>
#include <string>
#include <unordered_map>

namespace rcg::extract {

// Looks up phrases of one or more words, the longest first.
template <class Value>
class PhraseMap {
 public:
  struct Match {
    const Value* value = nullptr;
    std::size_t length = 0;
  };

  // `phrase` has single spaces between its words.
  Value& operator[](const std::string& phrase) {
    for (auto end = phrase.find(' '); end != std::string::npos; end = phrase.find(' ', end + 1)) {
      nodes_[phrase.substr(0, end)].continues = true;
    }
    auto& node = nodes_[phrase];
    node.present = true;
    return node.value;
  }

  const Value* find(const std::string& phrase) const {
    const auto node = nodes_.find(phrase);
    return node != nodes_.end() && node->second.present ? &node->second.value : nullptr;
  }

  // The longest phrase that `words` begin with. An empty word ends the search.
  Match longest(std::span<const std::string> words) const {
    Match match;
    std::string phrase;
    for (std::size_t i = 0; i < words.size() && !words[i].empty(); ++i) {
      if (i > 0) phrase += ' ';
      phrase += words[i];
      const auto node = nodes_.find(phrase);
      if (node == nodes_.end()) break;
      if (node->second.present) match = {&node->second.value, i + 1};
      if (!node->second.continues) break;
    }
    return match;
  }

 private:
  struct Node {
    Value value{};
    bool present = false;
    bool continues = false;
  };
  std::unordered_map<std::string, Node> nodes_;
};

}  // namespace rcg::extract
