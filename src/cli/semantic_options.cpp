#include "cli/semantic_options.hpp"

#include "rcg/process/process.hpp"
#include "rcg/support/error.hpp"

namespace rcg::cli {

void SemanticOptions::declare(Arguments& arguments) {
  arguments.under_heading("Semantic options", [&] {
    arguments.flag("--semantic", enabled,
                   "Also ask models for contradictions of meaning; the other semantic options imply it");
    arguments.text("--embedder", embedder, "What finds neighbouring rules (default: $RCG_EMBEDDER, or local)",
                   "PROVIDER[:MODEL]");
    arguments.text("--judge", judge, "What judges them; llm is the --llm model (default: $RCG_JUDGE, or local)",
                   "PROVIDER[:MODEL]");
    arguments.fraction("--min-similarity", min_similarity,
                       "The cosine from which two rules are neighbours (default: 0.35 with a local judge, else 0.5)");
    arguments.fraction("--min-confidence", min_confidence, "The least confidence of a semantic finding (default: 0.6)");
    arguments.text("--log-pairs", pairs_log, "Append each judged pair and its verdict, as JSON lines", "FILE");
  });
}

std::optional<semantic::Settings> SemanticOptions::settings(const ModelOptions& models) const {
  if (!(enabled || embedder || judge || min_similarity || min_confidence || pairs_log)) return std::nullopt;
  semantic::Settings chosen;
  chosen.embedder = embedder.value_or(env_value("RCG_EMBEDDER").value_or(chosen.embedder));
  chosen.judge = judge.value_or(env_value("RCG_JUDGE").value_or(chosen.judge));
  if (chosen.judge == "llm") {
    chosen.judge = models.llm_name();
    if (chosen.judge.empty()) throw Error("--judge llm needs a model: add --llm PROVIDER[:MODEL], or set RCG_LLM");
  }
  chosen.min_similarity = min_similarity;
  chosen.min_confidence = min_confidence;
  chosen.pairs_log = pairs_log.value_or("");
  return chosen;
}

}  // namespace rcg::cli
