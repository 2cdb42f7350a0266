#pragma once

#include <string>

#include "explain/wording.hpp"

namespace rcg::explain {

// Tells which rules bear on an action such as "deploy to production".
class Relevance {
 public:
  Relevance(const std::string& action, const Wording& wording);

  // Why the rule is about the action, or "".
  std::string match(const Statement& rule) const;

 private:
  bool governs(const Clause& clause) const;

  const Wording& wording_;
  Words verbs_;
  Words things_;
};

// Whether the rule says whether to ask, whatever the action.
bool is_blanket(const Statement& rule);

}  // namespace rcg::explain
