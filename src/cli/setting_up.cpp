#include "cli/setting_up.hpp"

#include "cli/output.hpp"
#include "rcg/process/platform.hpp"
#include "rcg/support/escape.hpp"

namespace rcg::cli {

Repository current_repository() { return engine::Workspace({}, {}, false).repository(); }

std::filesystem::path own_program() {
  try {
    return running_program();
  } catch (const std::filesystem::filesystem_error&) {
    return {};
  }
}

void print_steps(const commands::Steps& steps) {
  for (const std::string& step : steps) print_result(printable(step) + '\n');
}

}  // namespace rcg::cli
