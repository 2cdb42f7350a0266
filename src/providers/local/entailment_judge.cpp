#include <fmt/format.h>

#include <cmath>

#include "providers/local/local.hpp"
#include "providers/local/runtime.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/text.hpp"

namespace rcg::providers {
namespace {

// Raise it when the same weights would give other verdicts.
constexpr int kMethodVersion = 2;
constexpr std::size_t kMostPairTokens = 512;
// Most pairs score below this, and are spared the second run.
constexpr double kHopelessLogOdds = -2;

double probability(double log_odds) { return 1 / (1 + std::exp(-log_odds)); }

std::size_t contradiction_label(const ModelFolder& folder) {
  const auto labels = folder.json(kConfigFile).value("id2label", nlohmann::json::object());
  for (const auto& [index, label] : labels.items()) {
    if (label.is_string() && ascii_lower(label.get<std::string>()).starts_with("contradict"))
      return static_cast<std::size_t>(parse_number(index));
  }
  throw Error(
      fmt::format("the model {} cannot judge: no label in its config.json is \"contradiction\"", folder.name()));
}

// A natural-language-inference cross-encoder.
class EntailmentJudge : public Judge {
 public:
  explicit EntailmentJudge(const std::string& model)
      : network_(model, true), contradiction_(contradiction_label(network_.folder())) {}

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
  double log_odds_of(const onnx::Tokens& tokens) {
    const std::vector<float> logits = network_.run(tokens).values;
    double others = 0;
    for (std::size_t label = 0; label < logits.size(); ++label) {
      if (label != contradiction_) others += std::exp(logits[label]);
    }
    return logits.at(contradiction_) - std::log(others);
  }

  // A contradiction holds both ways round, and much that only looks like one does not.
  Verdict verdict_on(const Pair& pair) {
    const onnx::Tokens forward = network_.tokenise({pair.a.text, pair.b.text}, kMostPairTokens);
    if (forward.truncated) return {.reasoning = fmt::format("the two rules exceed {} tokens", kMostPairTokens)};
    double log_odds = log_odds_of(forward);
    std::string reasoning = fmt::format("The judge scores a contradiction {:.3f}", probability(log_odds));
    if (log_odds > kHopelessLogOdds) {
      const double backward = log_odds_of(network_.tokenise({pair.b.text, pair.a.text}, kMostPairTokens));
      reasoning += fmt::format(" one way round and {:.3f} the other", probability(backward));
      log_odds = (log_odds + backward) / 2;
    }
    if (std::isnan(log_odds)) return {.reasoning = "the model's output is not a number"};
    return {log_odds > 0 ? Verdict::Outcome::incompatible : Verdict::Outcome::compatible,
            probability(std::abs(log_odds)), reasoning + "."};
  }

  Network network_;
  std::size_t contradiction_;
};

}  // namespace

std::unique_ptr<Judge> local_judge(const std::string& model) { return std::make_unique<EntailmentJudge>(model); }

}  // namespace rcg::providers
