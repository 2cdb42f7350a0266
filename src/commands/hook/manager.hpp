#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "commands/hook/config_lines.hpp"

namespace rcg::commands {

// A program that writes git's hooks anew from a configuration of its own, which must therefore call rcg.
class HookManager {
 public:
  virtual ~HookManager() = default;

  virtual std::string_view name() const = 0;
  // From the top of the work tree. Nothing if the manager cannot run this hook.
  virtual std::optional<std::string> file_for(std::string_view hook) const = 0;
  // Whether git runs the manager for this hook, in this clone. `script` is the hook that git would run without rcg.
  virtual bool is_run_by(std::string_view hook, std::string_view script) const = 0;

  virtual bool calls_rcg(const ConfigLines& file, std::string_view hook) const = 0;
  // False if the file is written in a way that rcg cannot safely edit.
  virtual bool add_call(ConfigLines& file, std::string_view hook) const = 0;
  // False if there is no call as rcg wrote it.
  virtual bool remove_call(ConfigLines& file, std::string_view hook) const = 0;
};

// Each is null unless the project uses that manager.
std::unique_ptr<HookManager> find_husky(const std::filesystem::path& work_tree, const std::filesystem::path& hooks);
std::unique_ptr<HookManager> find_lefthook(const std::filesystem::path& work_tree);
std::unique_ptr<HookManager> find_pre_commit(const std::filesystem::path& work_tree);

// What `rcg` is to do in this hook, as it stands in any call.
inline std::string_view job_in_hook(std::string_view hook) {
  return hook.starts_with("pre-") ? "hook run" : "notes add";
}

// One line of shell, which is also a plain YAML scalar. Like the scripts in hooks/, it lets those commit who lack rcg.
inline std::string call_in_hook(std::string_view hook) {
  const std::string start = "if command -v rcg >/dev/null; then ";
  if (hook == "post-commit") return start + "rcg notes add --quiet HEAD; fi";
  if (hook == "post-merge")
    return start + "! git rev-parse -q --verify ORIG_HEAD >/dev/null || rcg notes add --quiet ORIG_HEAD..HEAD; fi";
  if (hook == "post-rewrite") return start + R"(cut -d " " -f 2 | xargs -r rcg notes add --quiet; fi)";
  return start +
         "rcg hook run || exit; else echo rcg is not on PATH, so the rules were not checked >&2; "
         R"sh([ "$(git config --bool rcg.strict)" != true ] || exit; fi)sh";
}

}  // namespace rcg::commands
