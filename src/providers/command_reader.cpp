#include <fmt/format.h>

#include "providers/adapters.hpp"
#include "providers/cached_model.hpp"
#include "rcg/process/process.hpp"
#include "rcg/process/scratch_folder.hpp"
#include "rcg/support/encoding.hpp"
#include "rcg/support/escape.hpp"
#include "rcg/support/text.hpp"

namespace rcg::providers {
namespace {

constexpr std::size_t kLongestOutput = std::size_t{8} << 20U;
constexpr Provider kCommand{.name = kCommandReader, .is_command = true};

// Within a hook, these would lead the command back to the repository.
EnvChanges without_repository() {
  EnvChanges env;
  for (const char* name : {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX", "OLDPWD"})
    env[name] = std::nullopt;
  return env;
}

class CommandReader : public Reader {
 public:
  explicit CommandReader(Session& session)
      : options_(session.options()),
        cached_(session, kCommand, sha256_hex(options_.judge_command).substr(0, 8), [] { return ""; }) {}

  std::string name() const override { return std::string(kCommandReader); }

  std::vector<Reply> read(const Assignment& assignment) override {
    Workload work{.task = assignment.name,
                  .activity = assignment.activity,
                  .inputs = assignment.prompts,
                  .is_sound = assignment.is_sound};
    work.ask = [&](std::span<const std::size_t> indices) { return std::vector{run(assignment.prompts[indices[0]])}; };
    return cached_.run(work);
  }

 private:
  Reply run(const std::string& prompt) const {
    const ScratchFolder scratch;
    const std::filesystem::path folder = scratch.path() / "empty";
    std::filesystem::create_directory(folder);
    // Standard input is a file, since some programs cannot reopen a socket as /dev/stdin.
    const ProcessSpec spec{{"/bin/sh", "-c", R"(exec /bin/sh -c "$1" <"$2")", "sh", options_.judge_command,
                            scratch.write("prompt", prompt).string()},
                           folder,
                           without_repository(),
                           ProcessLimits{std::chrono::seconds(options_.timeout_seconds), kLongestOutput}};
    ProcessResult result;
    try {
      result = run_process(spec);
    } catch (const LimitPassed& limit) {
      throw CallFailed(CallFailed::Kind::outage, fmt::format("the judge's command {}", limit.what()));
    }
    if (result.status == 0 && !trim(result.out).empty()) return {.value = std::move(result.out)};
    const std::string said = one_line(clipped(trim(result.err), 300));
    throw CallFailed(CallFailed::Kind::outage,
                     fmt::format("the judge's command {}{}{}",
                                 result.status == 0 ? "printed nothing" : fmt::format("exited with {}", result.status),
                                 said.empty() ? "" : ": ", said));
  }

  const Options& options_;
  CachedModel cached_;
};

}  // namespace

std::unique_ptr<Reader> command_reader(Session& session) {
  if (trim(session.options().judge_command).empty())
    throw Error("the judge `command` needs one: set RCG_JUDGE_COMMAND, or run `git config rcg.judgeCommand COMMAND`");
  return std::make_unique<CommandReader>(session);
}

}  // namespace rcg::providers
