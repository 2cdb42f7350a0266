#pragma once

#include <memory>
#include <string>
#include <vector>

#include "rcg/eval/cases.hpp"
#include "rcg/providers/session.hpp"
#include "rcg/repo/file_set.hpp"

namespace rcg::commands {

// What a method may use.
struct EvaluationContext {
  providers::Session& models;
  std::shared_ptr<FileSet> own_files;  // the corpus of a case that brings none
  std::string llm;
  std::string judge;
};

// A way to label a pair of rules.
struct Method {
  enum class Needs { nothing, judge, llm };

  const char* name;
  Needs needs;
  std::vector<eval::Prediction> (*predict)(const EvaluationContext& context, const std::vector<eval::Case>& cases);
};

std::vector<Method> all_methods();

}  // namespace rcg::commands
