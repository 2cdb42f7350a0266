#include "cli/agent_hook.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <cstdio>

#include "cli/options.hpp"
#include "cli/output.hpp"
#include "rcg/commands/agent_hook.hpp"
#include "rcg/report/edit_feedback.hpp"
#include "rcg/support/error.hpp"

namespace rcg::cli {
namespace {

constexpr std::size_t kMostBytesOfPayload = std::size_t{32} << 20U;

// It reads to the end even so, as the agent would take a closed pipe for a fault.
std::string payload_on_stdin() {
  std::string payload;
  std::array<char, 1U << 16U> block{};
  while (const std::size_t size = std::fread(block.data(), 1, block.size(), stdin)) {
    if (payload.size() <= kMostBytesOfPayload) payload.append(block.data(), size);
  }
  if (payload.size() > kMostBytesOfPayload) throw Error("standard input is larger than 32 MiB");
  return payload;
}

}  // namespace

Exit answer_agent(bool with_stats) {
  if (isatty(STDIN_FILENO) == 1)
    throw Error("a coding agent runs this, with its JSON on standard input; `rcg init --agent-hook` sets that up");
  engine::Stats work;
  try {
    const commands::AgentCall call = commands::read_agent_call(payload_on_stdin());
    const std::vector<results::EditFeedback> feedback = commands::follow_agent(call, work);
    if (!feedback.empty()) print_result(commands::reply_to(call, report::render_for_agent(feedback, call.folder)));
  } catch (const std::exception& error) {
    // The usual status for trouble would stop the user's prompt, or replace the tool's result.
    print_message("warning", fmt::format("the agent's edit was not checked: {}", error.what()));
  }
  if (with_stats) print_work(work);
  return Exit::passed;
}

}  // namespace rcg::cli
