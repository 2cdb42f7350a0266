#pragma once

#include <map>
#include <string>
#include <vector>

#include "lsp/view.hpp"

namespace rcg::lsp {

// Something to underline. It points into the view's assessment.
struct Problem {
  Span span;
  Json published;  // the protocol's Diagnostic
  const Diagnostic* diagnostic = nullptr;
  // Of a finding: the rule here, and the one that it is at odds with.
  const Statement* rule = nullptr;
  const Statement* rival = nullptr;
};

// By file, in the order of the text. What concerns no file is left out.
using Problems = std::map<std::string, std::vector<Problem>>;
Problems problems_of(View& view);

}  // namespace rcg::lsp
