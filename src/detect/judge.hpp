#pragma once

#include <map>
#include <optional>

#include "detect/clash.hpp"
#include "detect/precedence.hpp"
#include "rcg/detect/analyse.hpp"

namespace rcg::detect {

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
  const RuleFile& file_of(const Rule& rule) const;

  const Corpus& corpus_;
  const Precedence& precedence_;
  const Options& options_;
  std::map<std::pair<std::vector<std::string>, std::vector<std::string>>, std::optional<std::string>> witnesses_;
};

}  // namespace rcg::detect
