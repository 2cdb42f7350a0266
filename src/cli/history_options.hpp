#pragma once

#include <cstddef>
#include <functional>
#include <string>

#include "cli/options.hpp"
#include "rcg/commands/history.hpp"
#include "rcg/commands/hook.hpp"
#include "rcg/report/history.hpp"

namespace rcg::cli {

// The options of the commands that walk history, and the steps that follow from them.
struct HistoryOptions : EngineOptions {
  void declare(Arguments& arguments);

  // Opens the workspace, and prints what `work` returns.
  Exit answer(const std::function<std::string(engine::Workspace&, const commands::Progress&)>& work) const;
};

// Throws Error outside git.
Repository current_repository();

// This executable, for the hooks to call.
std::filesystem::path own_program();

void print_steps(const commands::Steps& steps);

// For an option that only one of a command's actions takes.
void require_action(bool is_given, const std::string& option, const std::string& action, const std::string& wanted);

}  // namespace rcg::cli
