#pragma once

#include <cstdint>
#include <functional>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "rcg/onnx/encoder.hpp"

namespace rcg::onnx {

using Splitter = std::function<std::vector<std::int64_t>(const std::string& text)>;

// Each takes the contents of a tokenizer.json.
Splitter word_piece_splitter(const nlohmann::json& definition);
Splitter unigram_splitter(const nlohmann::json& definition);

class Tokeniser {
 public:
  explicit Tokeniser(const nlohmann::json& definition);

  Tokens tokenise(const std::vector<std::string>& texts, std::size_t most_tokens) const;

 private:
  Splitter split_;
  nlohmann::json layout_;  // where the special tokens go
};

}  // namespace rcg::onnx
