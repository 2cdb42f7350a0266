#pragma once

#include <string>
#include <vector>

#include "rcg/eval/cases.hpp"
#include "rcg/providers/session.hpp"
#include "rcg/repo/file_set.hpp"

namespace rcg::app {

// What a method may use.
struct Bench {
  providers::Session& models;
  FileSet& own_files;  // the corpus of a case that brings none
  std::string llm;
  std::string judge;
};

// A way to label a pair of rules.
struct Method {
  enum class Needs { nothing, judge, llm };

  const char* name;
  Needs needs;
  std::vector<eval::Prediction> (*predict)(const Bench& bench, const std::vector<eval::Case>& cases);
};

std::vector<Method> all_methods();

}  // namespace rcg::app
