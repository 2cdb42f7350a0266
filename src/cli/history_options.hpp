#pragma once

#include <functional>
#include <string>

#include "cli/options.hpp"
#include "rcg/commands/history.hpp"
#include "rcg/report/history.hpp"

namespace rcg::cli {

// The options of the commands that walk history, and the steps that follow from them.
struct HistoryOptions : EngineOptions {
  void declare(Arguments& arguments);

  // Opens the workspace, and prints what `work` returns.
  Exit answer(const std::function<std::string(engine::Workspace&, const commands::Progress&)>& work) const;
};

}  // namespace rcg::cli
