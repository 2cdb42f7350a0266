#pragma once

#include <string_view>

#include "cli/command_line.hpp"
#include "rcg/config/keys.hpp"

// What rcg takes from whoever runs it, besides arguments, and what it gives back. The help, the man page and the
// reference are made from these, and a test holds them against the sources.
namespace rcg::cli {

struct ExitMeaning {
  Exit status;
  std::string_view meaning;
};

inline constexpr ExitMeaning kExitMeanings[] = {
    {Exit::passed, "passed"}, {Exit::gate_failed, "the gate failed"}, {Exit::trouble, "rcg could not do the job"}};

inline constexpr config::Key kStrictSetting{"rcg.strict", "false", "The hook stops a commit that it could not check"};
inline constexpr config::Key kReviewSetting{
    "rcg.review", "", "The hook has this judge read the staged change: `PROVIDER[:MODEL]`, or `command`"};
inline constexpr config::Key kTrustSetting{"rcg.trustJudge", "false",
                                           "That judge's sure findings block without a trial"};
inline constexpr config::Key kJudgeCommandSetting{
    "rcg.judgeCommand", "", "What the judge `command` runs with `sh`, unless `RCG_JUDGE_COMMAND` is set"};
inline constexpr config::Key kGitSettings[] = {kStrictSetting, kReviewSetting, kTrustSetting, kJudgeCommandSetting};

inline constexpr config::Key kEnvironment[] = {
    {"RCG_LLM", "", "The language model, if `--llm` names none"},
    {"RCG_EMBEDDER RCG_JUDGE", "local", "The models of `--semantic`, if `--embedder` and `--judge` name none"},
    {"RCG_JUDGE_COMMAND", "", "What the judge `command` runs with `sh`: the task on stdin, the reply on stdout"},
    {"RCG_MODELS", "~/.cache/rcg/models", "Where pulled models are kept"},
    {"RCG_ONNX_LIBRARY", "", "The path of `rcg-onnx.so`, if it is not where rcg was built or installed"},
    {"RCG_SERVE_TOKEN", "", "The bearer token that `rcg serve` demands"},
    {"RCG_GIT_BACKEND", "auto", "What reads repositories: `libgit2`, `plumbing` (git itself), or `auto`"},
    {"ANTHROPIC_API_KEY OPENAI_API_KEY OLLAMA_API_KEY AWS_BEARER_TOKEN_BEDROCK", "", "Each provider's key"},
    {"ANTHROPIC_BASE_URL OPENAI_BASE_URL OLLAMA_HOST AWS_ENDPOINT_URL_BEDROCK_RUNTIME", "", "Each provider's endpoint"},
    {"AWS_ACCESS_KEY_ID AWS_SECRET_ACCESS_KEY AWS_SESSION_TOKEN", "", "Sign calls to Bedrock, in place of its key"},
    {"AWS_REGION AWS_DEFAULT_REGION", "", "Bedrock's region; the first that is set counts"},
    {"HF_ENDPOINT HF_TOKEN", "", "For `rcg models pull`: a mirror of the hub, and a token for a gated model"},
    {"SSL_CERT_FILE", "", "The certificates to trust. libcurl's proxy variables apply too"},
    {"NO_COLOR TERM", "", "`--color auto` gives no colour if the first is set, or the second is `dumb`"},
    {"HOME", "", "What `~` stands for, and where agents keep their global files"},
    {"CLAUDE_CONFIG_DIR CODEX_HOME", "", "Where `--with '~'` finds those two agents' global files"},
    {"XDG_CACHE_HOME", "~/.cache", "Holds `rcg/`, with pulled models and the store of what is outside git"},
    {"XDG_CONFIG_HOME", "~/.config", "Holds `rcg/providers.yaml`"},
};

}  // namespace rcg::cli
