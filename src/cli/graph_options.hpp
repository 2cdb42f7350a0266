#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cli/options.hpp"

namespace rcg::cli {

// The options of the commands that read the graph.
struct GraphOptions : EngineOptions {
  Subject subject;

  // For a command whose positional argument is not the corpus root.
  void declare_subject(Arguments& arguments);
  void declare_work(Arguments& arguments);

  // Opens the workspace and prints what `work` returns.
  void answer(const std::function<std::string(engine::Workspace&)>& work) const;
  // For output that has no place for them, unless it is JSON.
  void print_beside(const std::vector<Diagnostic>& diagnostics) const;
};

}  // namespace rcg::cli
