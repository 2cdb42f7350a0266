#pragma once

#include <map>
#include <optional>

#include "detect/clash.hpp"
#include "detect/precedence.hpp"
#include "rcg/detect/analyse.hpp"

namespace rcg::detect {

// Below this, fewer findings are true than a reader would put up with; docs/accuracy.md has the measurements.
constexpr double least_confidence = 0.65;
// An override blocks nothing and weighs nothing, and a deeper file is itself a sign that its rule differs on purpose.
constexpr double least_override_confidence = 0.45;

double confidence_of(const Clash& clash);

// Turns a clash into a finding, or dismisses it: is there enough evidence, can both rules apply at once, has the author
// declared an exception, and does something rank them?
class Judge {
 public:
  Judge(const Corpus& corpus, const Precedence& precedence, const Options& options)
      : corpus_(corpus), precedence_(precedence), options_(options) {}

  std::optional<Finding> judge(const Clash& clash, std::string_view detector);

  // A finding of the given type, if the two rules can apply to one file.
  std::optional<Finding> relate(std::size_t a, std::size_t b, FindingType type, double confidence);

  // Sets the type, and the severity, weight and gate that go with it.
  void classify(Finding& finding, FindingType type) const;

 private:
  using Globs = std::vector<std::string>;

  const RuleFile& file_of(const Statement& rule) const;
  const std::optional<std::string>& witness_of(const Globs& a, const Globs& b);
  std::vector<std::string> agents_of_both(const Statement& a, const Statement& b);
  // Lifts the block if the two rules meet only on a guess about what an agent does.
  void spare_if_unconfirmed(Finding& finding);

  const Corpus& corpus_;
  const Precedence& precedence_;
  const Options& options_;
  std::map<std::pair<Globs, Globs>, std::optional<std::string>> witnesses_;
};

}  // namespace rcg::detect
