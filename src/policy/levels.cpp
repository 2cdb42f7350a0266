#include "rcg/policy/levels.hpp"

#include <cmath>

#include "rcg/policy/chosen_gate.hpp"
#include "rcg/support/text.hpp"
#include "rcg/vocabulary/tables.hpp"

namespace rcg::policy {
namespace {

constexpr double kSemanticWeight = 0.7;
constexpr double kSemanticBlockConfidence = 0.85;
constexpr double kSureReaderConfidence = 0.97;
constexpr double kUnsureReaderConfidence = 0.5;

std::pair<Severity, double> severity_and_weight(FindingType type) {
  switch (type) {
    case FindingType::direct_contradiction:
    case FindingType::constitution_conflict:
      return {Severity::critical, 1};
    case FindingType::implicit_contradiction:
      return {Severity::error, 1};
    case FindingType::exception_conflict:
    case FindingType::precedence_ambiguity:
      return {Severity::warning, 0.4};
    default:
      return {Severity::info, 0};
  }
}

// Whoever asks for strict precedence, or names a check, has asked for its pairs.
bool is_unearned(const EarnedLevel& earned, const std::string& check, const config::Config& config) {
  return earned.level == CheckLevel::lead && check != "strict_precedence" && !config.gate.contains(check);
}

std::optional<Finding> grade_as_earned(const judge::Ruling& ruling, const config::Config& config) {
  using Outcome = judge::Ruling::Outcome;
  if (ruling.outcome == Outcome::apart || ruling.outcome == Outcome::excepted) return std::nullopt;
  Finding finding = ruling.finding;
  std::tie(finding.severity, finding.weight) = severity_and_weight(finding.type);
  if (ruling.outcome == Outcome::overridden) finding.reason += ' ' + ruling.why;
  if (ruling.outcome == Outcome::doubtful) finding.doubt = ruling.why;
  const bool can_block =
      ruling.outcome == Outcome::conflict && finding.severity >= Severity::error && !ruling.can_both_be_met;

  if (finding.pass == Pass::review) {
    finding.confidence = finding.is_outright ? kSureReaderConfidence : kUnsureReaderConfidence;
    finding.blocking = can_block && finding.is_outright && finding.confidence >= config.block_confidence.value_or(0);
    if (!finding.is_outright)
      std::tie(finding.severity, finding.weight) = std::pair(std::min(finding.severity, Severity::warning), 0.0);
    return finding;
  }
  if (finding.pass == Pass::semantic) {
    finding.confidence = std::round(std::min(finding.confidence, 0.99) * 100) / 100;
    finding.weight = std::min(finding.weight, kSemanticWeight);
    finding.blocking = can_block && config.semantic_blocks && finding.is_outright &&
                       finding.confidence >= config.block_confidence.value_or(kSemanticBlockConfidence);
    return finding;
  }
  const EarnedLevel earned = level_of(finding.check);
  if (finding.type == FindingType::precedence_ambiguity || finding.type == FindingType::valid_override)
    finding.pass = Pass::precedence;
  finding.confidence = finding.is_outright ? earned.outright_confidence : earned.plain_confidence;
  if (finding.doubt.empty() && is_unearned(earned, finding.check, config)) finding.doubt = kUnearned;
  finding.blocking = can_block && finding.doubt.empty() &&
                     (config.block_confidence ? finding.confidence >= *config.block_confidence
                                              : finding.is_outright && earned.level == CheckLevel::blocking);
  return finding;
}

}  // namespace

EarnedLevel level_of(std::string_view check) {
  const auto& table = vocabulary::table("levels");
  const vocabulary::Section& section = table[check];
  const std::string_view level = section.value("level");
  return {level == "blocking"   ? CheckLevel::blocking
          : level == "reported" ? CheckLevel::reported
                                : CheckLevel::lead,
          parse_number(section.value("outright confidence")), parse_number(section.value("plain confidence"))};
}

CheckLevel level_under(const config::Config& config, const std::string& check) {
  const auto blocking_if = [](bool blocks) { return blocks ? CheckLevel::blocking : CheckLevel::reported; };
  if (check == "review") return blocking_if(kSureReaderConfidence >= config.block_confidence.value_or(0));
  if (check == "semantic") return blocking_if(config.semantic_blocks);
  const EarnedLevel earned = level_of(check);
  if (is_unearned(earned, check, config)) return CheckLevel::lead;
  return blocking_if(config.block_confidence ? earned.outright_confidence >= *config.block_confidence
                                             : earned.level == CheckLevel::blocking);
}

double least_blocking_confidence() {
  double least = kSureReaderConfidence;
  for (const vocabulary::Section& check : vocabulary::table("levels").sections) {
    if (const EarnedLevel earned = level_of(check.name); earned.level == CheckLevel::blocking)
      least = std::min(least, earned.outright_confidence);
  }
  return least;
}

std::optional<Finding> grade(const judge::Ruling& ruling, const config::Config& config) {
  std::optional<Finding> finding = grade_as_earned(ruling, config);
  if (!finding) return finding;
  const config::Effect effect =
      effect_of(config, finding->check, finding->blocking ? CheckLevel::blocking : CheckLevel::reported);
  if (effect == config::Effect::off) return std::nullopt;
  finding->blocking =
      effect == config::Effect::fail && finding->doubt.empty() && finding->weight > 0 && !ruling.never_blocks;
  return finding;
}

}  // namespace rcg::policy
