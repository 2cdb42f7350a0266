#include "harness/run.hpp"

#include <cstdlib>

#include "harness/temp_folder.hpp"

namespace rcg::harness {
namespace {

EnvChanges isolation_in(const std::filesystem::path& home) {
  EnvChanges env{{"HOME", home},
                 {"XDG_CONFIG_HOME", home / ".config"},
                 {"XDG_CACHE_HOME", home / ".cache"},
                 {"GIT_CONFIG_NOSYSTEM", "1"},
                 {"GIT_AUTHOR_NAME", "Test"},
                 {"GIT_AUTHOR_EMAIL", "test@example.invalid"},
                 {"GIT_COMMITTER_NAME", "Test"},
                 {"GIT_COMMITTER_EMAIL", "test@example.invalid"},
                 {"NO_COLOR", std::nullopt},
                 {"CLICOLOR_FORCE", std::nullopt}};
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string variable = *entry;
    if (variable.starts_with("GIT_")) env.try_emplace(variable.substr(0, variable.find('=')), std::nullopt);
  }
  return env;
}

void set_variables(const EnvChanges& changes) {
  for (const auto& [name, value] : changes) {
    if (value) {
      setenv(name.c_str(), value->c_str(), 1);
    } else {
      unsetenv(name.c_str());
    }
  }
}

}  // namespace

const EnvChanges& isolated_env() {
  static const TempFolder home;
  static const EnvChanges env = isolation_in(home.path());
  return env;
}

ProcessResult run(const std::vector<std::string>& arguments, const std::filesystem::path& folder, const EnvChanges& env,
                  std::string_view input) {
  EnvChanges merged = env;
  merged.insert(isolated_env().begin(), isolated_env().end());
  return run_process({arguments, folder, merged}, input);
}

ScopedEnv::ScopedEnv(const EnvChanges& changes) {
  for (const auto& change : changes) previous_[change.first] = env_value(change.first.c_str());
  set_variables(changes);
}

ScopedEnv::~ScopedEnv() { set_variables(previous_); }

}  // namespace rcg::harness
