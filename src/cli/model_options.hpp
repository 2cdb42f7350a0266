#pragma once

#include <optional>
#include <string>

#include "cli/command_line.hpp"
#include "rcg/providers/session.hpp"

namespace rcg::cli {

// How models are reached and how much they may be asked.
struct ModelOptions {
  providers::Options session{.timeout_seconds = 0, .max_tokens = 0};  // 0: not given
  bool reads_whole_files = false;
  bool progress = false;
  std::optional<std::string> extractor;
  std::optional<std::string> llm;
  std::string timeout_flag = "--timeout";  // another, where the command has one of its own

  void declare(Arguments& arguments);
  void declare_without_extractor(Arguments& arguments);

  providers::Options for_session() const;
  // From --llm or RCG_LLM; empty if neither names one.
  std::string llm_name() const;
  // Empty for the built-in extractor.
  std::string extractor_name() const;

  // Tells on stderr what the models were asked. After a dry run, returns the plan, to print in place of the report.
  std::optional<std::string> conclude(const providers::UsageByModel& used, bool as_json, bool with_stats) const;
};

}  // namespace rcg::cli
