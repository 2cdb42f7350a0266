#pragma once

#include <cstddef>
#include <functional>
#include <string>

#include "cli/options.hpp"
#include "rcg/app/history.hpp"
#include "rcg/app/hook.hpp"

namespace rcg::cli {

// The options of the commands that walk history, and the steps that follow from them.
struct HistoryOptions {
  std::string format = "text";
  std::string colour = "auto";
  bool all = false;
  bool progress = false;
  bool stats = false;
  bool no_cache = false;

  void declare(Arguments& arguments);
  report::Options for_report() const;

  // Opens the workspace, and prints what `work` returns.
  Exit answer(const std::function<std::string(app::Workspace&, const app::Progress&)>& work) const;
};

// Throws Error outside git.
Repository current_repository();

// This executable, for the hooks to call.
std::filesystem::path own_program();

void print_steps(const app::Steps& steps);
void print_store_notes(const app::Workspace& workspace);
void print_work(const app::Stats& stats);

// For an option that only one of a command's actions takes.
void require_action(bool is_given, const std::string& option, const std::string& action, const std::string& wanted);

}  // namespace rcg::cli
