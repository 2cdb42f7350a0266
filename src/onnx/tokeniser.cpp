#include "onnx/tokeniser.hpp"

#include <algorithm>

#include "rcg/support/error.hpp"

namespace rcg::onnx {
namespace {

Splitter splitter_for(const nlohmann::json& definition) {
  const std::string type = definition.at("model").value("type", "unnamed");
  if (type == "WordPiece") return word_piece_splitter(definition);
  if (type == "Unigram") return unigram_splitter(definition);
  throw Error("its tokeniser is " + type +
              ", and rcg has only WordPiece (BERT, MPNet) and Unigram (DeBERTa-v3, XLM-R)");
}

}  // namespace

Tokeniser::Tokeniser(const nlohmann::json& definition)
    : split_(splitter_for(definition)), layout_(definition.at("post_processor")) {
  if (layout_.value("type", "") != "TemplateProcessing")
    throw Error("its tokenizer.json has no template for the special tokens; save it again with `transformers`");
}

Tokens Tokeniser::tokenise(const std::vector<std::string>& texts, std::size_t most_tokens) const {
  const nlohmann::json& parts = layout_.at(texts.size() == 1 ? "single" : "pair");
  std::vector<std::vector<std::int64_t>> sequences;
  std::size_t count = parts.size() - texts.size();
  for (const std::string& text : texts) count += sequences.emplace_back(split_(text)).size();

  Tokens tokens{.truncated = count > most_tokens};
  for (; count > std::max(most_tokens, parts.size()); --count) {
    std::ranges::max_element(sequences, {}, &std::vector<std::int64_t>::size)->pop_back();
  }
  for (const nlohmann::json& part : parts) {
    const std::string name = part.front().at("id");
    const auto ids = part.contains("Sequence")
                         ? sequences.at(name == "A" ? 0 : 1)
                         : layout_.at("special_tokens").at(name).at("ids").get<std::vector<std::int64_t>>();
    tokens.ids.insert(tokens.ids.end(), ids.begin(), ids.end());
    tokens.types.resize(tokens.ids.size(), part.front().at("type_id").get<std::int64_t>());
  }
  return tokens;
}

}  // namespace rcg::onnx
