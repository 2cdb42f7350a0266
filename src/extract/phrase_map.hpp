#pragma once

#include <span>
#include <string>
#include <string_view>

#include "rcg/vocabulary/word_map.hpp"

namespace rcg::extract {

// Looks up phrases of one or more words, the longest first. It views the phrases.
template <class Value>
class PhraseMap {
 public:
  // What is known of the words so far.
  struct Start {
    const Value* value = nullptr;  // if they are a phrase
    bool continues = false;        // a longer phrase begins with them
  };
  struct Match {
    const Value* value = nullptr;
    std::size_t length = 0;
  };

  explicit PhraseMap(std::size_t expected = 0) : nodes_(expected) {}

  // `phrase` has single spaces between its words.
  Value& operator[](std::string_view phrase) {
    for (auto end = phrase.find(' '); end != std::string_view::npos; end = phrase.find(' ', end + 1))
      nodes_[phrase.substr(0, end)].continues = true;
    Node& node = nodes_[phrase];
    node.present = true;
    return node.value;
  }

  Start start(std::string_view words) const {
    const Node* node = nodes_.find(words);
    return node == nullptr ? Start() : Start{node->present ? &node->value : nullptr, node->continues};
  }

  const Value* find(std::string_view phrase) const { return start(phrase).value; }

  // The longest phrase that begins with `word_at(0)`, of which `first` is the start. An empty word ends the search.
  template <class WordAt>
  Match longest(Start first, WordAt word_at) const {
    Match match{first.value, first.value == nullptr ? 0U : 1U};
    if (!first.continues) return match;
    std::string phrase(word_at(0));
    for (std::size_t i = 1; !word_at(i).empty(); ++i) {
      const Start longer = start((phrase += ' ') += word_at(i));
      if (longer.value != nullptr) match = {longer.value, i + 1};
      if (!longer.continues) break;
    }
    return match;
  }

  Match longest(std::span<const std::string_view> words) const {
    const auto word_at = [&](std::size_t i) { return i < words.size() ? words[i] : std::string_view(); };
    return word_at(0).empty() ? Match() : longest(start(words.front()), word_at);
  }

 private:
  struct Node {
    Value value{};
    bool present = false;
    bool continues = false;
  };
  vocabulary::WordMap<Node> nodes_;
};

}  // namespace rcg::extract
