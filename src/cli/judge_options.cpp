#include "cli/judge_options.hpp"

#include <fmt/format.h>

#include "cli/surroundings.hpp"
#include "rcg/process/process.hpp"
#include "rcg/providers/reader.hpp"
#include "rcg/repo/hook_context.hpp"
#include "rcg/review/task.hpp"

namespace rcg::cli {

void JudgeOptions::declare(Arguments& arguments, const std::string& flag, const std::string& help) {
  arguments.text(flag, name, help, "PROVIDER[:MODEL]");
  arguments.flag("--trust-judge", is_trusted, "Let its sure findings block without a trial");
  arguments.bounded(
      "--task-tokens", task_tokens, review::kLeastTaskTokens, 2'000'000,
      fmt::format("The largest task of a review (default: {}; less to Ollama)", review::kDefaultTaskTokens));
}

std::optional<commands::ReviewJudge> JudgeOptions::choose(ModelOptions& models) const {
  if (!name) return std::nullopt;
  commands::ReviewJudge judge{*name == "llm" && !models.llm_name().empty() ? models.llm_name() : *name, is_trusted};
  if (judge.name == providers::kCommandReader) {
    const std::optional<std::string> command = env_value("RCG_JUDGE_COMMAND");
    models.session.judge_command =
        command ? *command : git_setting(std::string(kJudgeCommandSetting.names)).value_or("");
  }
  models.reads_whole_files = true;
  return judge;
}

}  // namespace rcg::cli
