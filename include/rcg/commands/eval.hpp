#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "rcg/engine/workspace.hpp"
#include "rcg/eval/results.hpp"

namespace rcg::commands {

struct EvaluationRequest {
  std::filesystem::path cases;
  std::vector<std::string> methods;  // empty: those that need no model, and those of `llm` if it is named
  std::string llm;
  std::string judge;  // of the method `local`; empty: the usual one
  bool swap = true;
  providers::Options models;
  std::optional<std::string> save_to;
  std::optional<std::string> replay_from;  // supplies the models, `swap` and, unless some are named, the methods
};

struct EvaluationResult {
  eval::Evaluation evaluation;
  providers::UsageByModel usage;
};

std::vector<std::string> evaluation_methods();

// The workspace gives its reply cache, and its rule files to the cases that bring none.
EvaluationResult evaluate(engine::Workspace& workspace, EvaluationRequest request);

}  // namespace rcg::commands
