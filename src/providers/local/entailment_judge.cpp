#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "providers/local/local.hpp"
#include "providers/local/runtime.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/text.hpp"

namespace rcg::providers {
namespace {

// Raise it when the same weights would give other verdicts.
constexpr int kMethodVersion = 1;
constexpr std::size_t kMostPairTokens = 512;

// A natural-language-inference cross-encoder.
class EntailmentJudge : public Judge {
 public:
  explicit EntailmentJudge(const std::string& model) : network_(model, true) {
    const auto labels = network_.folder().json(kConfigFile).value("id2label", nlohmann::json::object());
    for (const auto& [index, label] : labels.items()) {
      if (label.is_string() && ascii_lower(label.get<std::string>()).starts_with("contradict"))
        contradiction_ = static_cast<std::size_t>(parse_number(index));
    }
    if (!contradiction_)
      throw Error(fmt::format("the model {} cannot judge: no label in its config.json is \"contradiction\"", model));
  }

  Identity identity() override {
    return {"local", network_.folder().name(), fmt::format("{}-{}", network_.folder().digest(), kMethodVersion)};
  }

  std::vector<Verdict> judge(const std::vector<Pair>& pairs) override {
    std::vector<Verdict> verdicts;
    verdicts.reserve(pairs.size());
    for (const Pair& pair : pairs) verdicts.push_back(verdict_on(pair));
    return verdicts;
  }

 private:
  double contradiction_in(const onnx::Tokens& tokens) {
    const std::vector<float> logits = network_.run(tokens).values;
    double sum = 0;
    for (const float logit : logits) sum += std::exp(logit - logits.at(*contradiction_));
    return 1 / sum;
  }

  Verdict verdict_on(const Pair& pair) {
    const onnx::Tokens forward = network_.tokenise({pair.a.text, pair.b.text}, kMostPairTokens);
    if (forward.truncated) return {.reasoning = fmt::format("the two rules exceed {} tokens", kMostPairTokens)};
    const double one_way = contradiction_in(forward);
    const double other_way = contradiction_in(network_.tokenise({pair.b.text, pair.a.text}, kMostPairTokens));
    if (std::isnan(one_way + other_way)) return {.reasoning = "the model's output is not a number"};
    const auto [low, high] = std::minmax(one_way, other_way);
    return {low > 0.5 ? Verdict::Outcome::incompatible : Verdict::Outcome::compatible, std::max(low, 1 - low),
            fmt::format("The judge scores a contradiction {:.3f} one way round and {:.3f} the other.", high, low)};
  }

  Network network_;
  std::optional<std::size_t> contradiction_;
};

}  // namespace

std::unique_ptr<Judge> local_judge(const std::string& model) { return std::make_unique<EntailmentJudge>(model); }

}  // namespace rcg::providers
