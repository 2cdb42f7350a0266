#pragma once

#include <vector>

#include "rcg/eval/cases.hpp"

namespace rcg::providers {
class Llm;
}

// The methods that use nothing of the analyser.
namespace rcg::eval {

// Folders, shared words and negation: what a short script would do.
Prediction by_keywords(const Case& sample);

// One call for each case, in which the model sees the files and names the label.
std::vector<Prediction> by_asking(providers::Llm& llm, const std::vector<Case>& cases);
// The same, and a second call in which it checks its first answer.
std::vector<Prediction> by_asking_twice(providers::Llm& llm, const std::vector<Case>& cases);

}  // namespace rcg::eval
