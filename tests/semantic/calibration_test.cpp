#include "semantic/calibration.hpp"

#include <gtest/gtest.h>

namespace rcg::semantic {
namespace {

Statement rule_in(std::string file, std::string text, Modality modality = Modality::must) {
  return {
      .text = std::move(text), .place = {std::move(file), 1, 1}, .claims = std::vector{Claim{.modality = modality}}};
}

double against_an_order(const Statement& other, double similarity = 0.6, double contradiction = 0.99) {
  const std::vector rules{rule_in("AGENTS.md", "Address the reader as an expert."), other};
  const Calibration calibration(rules);
  const double confidence = calibration.confidence(0, 1, similarity, contradiction);
  EXPECT_EQ(confidence, calibration.confidence(1, 0, similarity, contradiction));
  return confidence;
}

constexpr const char* kOrder = "Address the reader as a beginner.";

TEST(Calibration, RisesWithTheJudgeAndTheSimilarity) {
  const Statement other = rule_in("CLAUDE.md", kOrder);
  EXPECT_GT(against_an_order(other, 0.7), against_an_order(other));
  EXPECT_GT(against_an_order(other, 0.6, 0.999), against_an_order(other));
  EXPECT_EQ(against_an_order(other, 0.6, 1), 1);
}

TEST(Calibration, TrustsABanAndDoubtsFragmentsAndOneSection) {
  const double usual = against_an_order(rule_in("CLAUDE.md", kOrder));
  EXPECT_GT(against_an_order(rule_in("CLAUDE.md", kOrder, Modality::must_not)), usual);
  EXPECT_LT(against_an_order(rule_in("CLAUDE.md", "Beginners")), usual);
  EXPECT_LT(against_an_order(rule_in("AGENTS.md", kOrder)), usual);
}

TEST(Calibration, LeavesLimitsToTheAnalyser) {
  std::vector rules{rule_in("AGENTS.md", "Keep files under 400 lines."),
                    rule_in("CLAUDE.md", "Keep tests under 90 lines.")};
  const double usual = Calibration(rules).best_confidence(0, 1, 0.6);
  for (Statement& rule : rules) rule.claims.edit().front().content = Quantity();
  EXPECT_LT(Calibration(rules).best_confidence(0, 1, 0.6), usual);
}

}  // namespace
}  // namespace rcg::semantic
