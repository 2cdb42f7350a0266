#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "rcg/process/process.hpp"

namespace rcg::harness {

// An empty home and cache, a fixed git identity, and none of the developer's git or colour settings.
// RCG_GIT_BACKEND passes through, so that a whole suite can be run on one backend.
const EnvChanges& isolated_env();

// Runs a program in the isolated environment, with `env` on top of it.
ProcessResult run(const std::vector<std::string>& arguments, const std::filesystem::path& folder,
                  const EnvChanges& env = {}, std::string_view input = {});

// Changes this process's environment until it goes out of scope.
class ScopedEnv {
 public:
  explicit ScopedEnv(const EnvChanges& changes);
  ScopedEnv(const ScopedEnv&) = delete;
  ScopedEnv& operator=(const ScopedEnv&) = delete;
  ~ScopedEnv();

 private:
  EnvChanges previous_;
};

}  // namespace rcg::harness
