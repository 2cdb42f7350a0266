#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "providers/local/local.hpp"
#include "providers/local/runtime.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/text.hpp"

namespace rcg::providers {
namespace {

constexpr std::size_t kUsualSentenceTokens = 256;
// English models have about 30,000 tokens, and multilingual ones over 100,000.
constexpr int kLeastMultilingualVocabulary = 100'000;

// A name or two in another script does not count.
bool is_in_another_script(std::string_view text) {
  // The first bytes, in UTF-8, of Greek to Thai and of Chinese, Japanese and Korean.
  const auto starts_foreign_letter = [](unsigned char byte) {
    return (byte >= 0xCE && byte <= 0xE0) || (byte >= 0xE3 && byte <= 0xED);
  };
  return 4 * std::ranges::count_if(text, starts_foreign_letter) > std::ranges::count_if(text, is_alpha);
}

// A sentence-transformers model: an encoder, then the mean of its tokens or its first token.
class SentenceEmbedder : public Embedder {
 public:
  explicit SentenceEmbedder(const std::string& model) : network_(model, false) {
    const ModelFolder& folder = network_.folder();
    for (const auto& module : folder.json(kModulesFile)) {
      const std::string type = module.value("type", "");
      if (!type.ends_with(".Transformer") && !type.ends_with(".Pooling") && !type.ends_with(".Normalize"))
        throw Error(fmt::format("the model {} has a layer that rcg lacks: {}", model, type));
    }
    is_multilingual_ = folder.json(kConfigFile).value("vocab_size", 0) >= kLeastMultilingualVocabulary;
    read_pooling(folder.json(kPoolingFile));
    if (const auto lengths = folder.json(kLengthFile); lengths.contains("max_seq_length"))
      most_tokens_ = lengths["max_seq_length"];
  }

  Identity identity() override { return {"local", network_.folder().name(), network_.folder().digest()}; }

  std::vector<Vector> embed(const std::vector<std::string>& texts) override {
    std::vector<Vector> vectors;
    vectors.reserve(texts.size());
    for (const std::string& text : texts) {
      // To an English model all such texts look alike, so each would be a neighbour of every other.
      const bool is_readable = is_multilingual_ || !is_in_another_script(text);
      vectors.push_back(is_readable ? pooled(network_.run(network_.tokenise({text}, most_tokens_))) : Vector());
    }
    return vectors;
  }

 private:
  // Older files have a switch for each mode.
  void read_pooling(const nlohmann::json& settings) {
    for (const auto& [key, value] : settings.items()) {
      if (!key.starts_with("pooling_mode") || value == false) continue;
      takes_first_token_ = key == "pooling_mode_cls_token" || value == "cls";
      if (!takes_first_token_ && key != "pooling_mode_mean_tokens" && value != "mean")
        throw Error(fmt::format("the model {} pools by neither mean nor first token", network_.folder().name()));
    }
  }

  Vector pooled(const onnx::Output& states) const {
    Vector sum(states.width);
    const std::size_t count = takes_first_token_ ? states.width : states.values.size();
    for (std::size_t i = 0; i < count; ++i) sum[i % states.width] += states.values[i];
    const float length = std::sqrt(std::inner_product(sum.begin(), sum.end(), sum.begin(), 0.0F));
    if (!std::isnormal(length)) return {};
    for (float& value : sum) value /= length;
    return sum;
  }

  Network network_;
  std::size_t most_tokens_ = kUsualSentenceTokens;
  bool takes_first_token_ = false;
  bool is_multilingual_ = false;
};

}  // namespace

std::unique_ptr<Embedder> local_embedder(const std::string& model) { return std::make_unique<SentenceEmbedder>(model); }

}  // namespace rcg::providers
