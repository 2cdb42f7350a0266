#include "commands/hook/manager.hpp"
#include "commands/hook/yaml_config.hpp"

namespace rcg::commands {
namespace {

constexpr const char* kPreCommitConfig = ".pre-commit-config.yaml";

// One entry serves both checks. The notes' hooks stay rcg's own: pre-commit keeps and runs the hooks that it finds, and
// gives its own entries no input.
class PreCommit : public HookManager {
 public:
  std::string_view name() const override { return "pre-commit"; }
  std::optional<std::string> file_for(std::string_view hook) const override {
    return hook.starts_with("pre-") ? std::optional<std::string>(kPreCommitConfig) : std::nullopt;
  }
  bool is_run_by(std::string_view /*hook*/, std::string_view script) const override {
    return has_text(script, "hook-impl");
  }

  bool calls_rcg(const ConfigLines& file, std::string_view hook) const override {
    return holds_value(yaml_of(file), [&](const config::Value& value) {
      return (value.key == "id" && value.text == "rcg") || (value.key == "entry" && runs_rcg(value, job_in_hook(hook)));
    });
  }

  bool add_call(ConfigLines& file, std::string_view hook) const override {
    const config::Value root = yaml_of(file);
    const config::Value* repos = member_named(root, "repos");
    // pre-commit before 3.2 rejects a file with these stages' names, so they are left out where there is but one stage.
    const bool has_stages = holds_value(root, [](const config::Value& value) {
      return value.key.ends_with("stages") || value.key == "default_install_hook_types";
    });
    return repos != nullptr && file.insert_below_key(static_cast<std::size_t>(repos->line) - 1, entry(has_stages)) &&
           calls_rcg(file, hook);
  }

  bool remove_call(ConfigLines& file, std::string_view /*hook*/) const override {
    return file.erase(entry(true)) || file.erase(entry(false));
  }

 private:
  static LineBlock entry(bool with_stages) {
    LineBlock block{"- repo: local",
                    "  hooks:",
                    "    - id: rcg",
                    "      name: rcg",
                    "      entry: sh -c '" + call_in_hook("pre-commit") + "'",
                    "      language: system",
                    "      always_run: true",
                    "      pass_filenames: false",
                    "      verbose: true"};
    if (with_stages) block.emplace_back("      stages: [pre-commit, pre-merge-commit]");
    return block;
  }
};

}  // namespace

std::unique_ptr<HookManager> find_pre_commit(const std::filesystem::path& work_tree) {
  return exists(work_tree / kPreCommitConfig) ? std::make_unique<PreCommit>() : nullptr;
}

}  // namespace rcg::commands
