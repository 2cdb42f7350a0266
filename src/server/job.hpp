#pragma once

#include <string>
#include <vector>

#include "rcg/server/settings.hpp"
#include "server/operations.hpp"

namespace rcg::server {

struct Job {
  std::string operation;
  Json arguments;  // checked, and with `format`
  std::string repository;
};

struct Outcome {
  enum class Kind { answered, failed, too_slow, crashed };

  Kind kind = Kind::answered;
  std::string text;                   // the answer, or why there is none
  std::vector<std::string> warnings;  // diagnostics for which the answer's format has no place
};

// Runs the job on the corpus at `folder`, in a new worker.
Outcome dispatch(const Job& job, const std::string& folder, const Workers& workers);

}  // namespace rcg::server
