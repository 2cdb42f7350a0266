#include <utility>

#include "commands/hook/manager.hpp"
#include "rcg/support/paths.hpp"

namespace rcg::commands {
namespace {

// Its hooks are the user's shell scripts. Version 9 runs them from the folder `_` beside them, which it owns.
class Husky : public HookManager {
 public:
  Husky(std::string folder, bool is_installed) : folder_(std::move(folder)), is_installed_(is_installed) {}

  std::string_view name() const override { return "husky"; }
  std::optional<std::string> file_for(std::string_view hook) const override { return in_folder(folder_, hook); }
  bool is_run_by(std::string_view /*hook*/, std::string_view /*script*/) const override { return is_installed_; }

  bool calls_rcg(const ConfigLines& file, std::string_view hook) const override {
    for (std::size_t i = 0; i < file.size(); ++i) {
      const std::string_view line = trim(file.line(i));
      if (!line.starts_with('#') && has_text(line, "rcg") && has_text(line, job_in_hook(hook))) return true;
    }
    return false;
  }

  bool add_call(ConfigLines& file, std::string_view hook) const override {
    const bool has_interpreter = file.size() > 0 && file.line(0).starts_with("#!");
    if (has_interpreter && !has_text(file.line(0), "sh")) return false;
    // The check goes first, where no `exit` skips it and it hides no command's failure. A note may need the input,
    // which the user's commands must get first.
    std::size_t place = has_interpreter ? 1 : 0;
    for (std::size_t i = 0; i < file.size(); ++i) {
      if (hook == "post-rewrite" || has_text(file.line(i), "husky.sh")) place = i + 1;
    }
    file.insert(place, {call_in_hook(hook)});
    return true;
  }

  bool remove_call(ConfigLines& file, std::string_view hook) const override { return file.erase({call_in_hook(hook)}); }

 private:
  std::string folder_;
  bool is_installed_;
};

}  // namespace

std::unique_ptr<HookManager> find_husky(const std::filesystem::path& work_tree, const std::filesystem::path& hooks) {
  const std::filesystem::path scripts = hooks.filename() == "_" ? hooks.parent_path() : hooks;
  const std::string folder = scripts.lexically_relative(work_tree).generic_string();
  const bool is_installed =
      !folder.starts_with("..") &&
      (scripts.filename() == ".husky" || exists(scripts / "_" / "h") || exists(scripts / "_" / "husky.sh"));
  if (is_installed) return std::make_unique<Husky>(folder, true);
  // In a fresh clone husky has yet to take over.
  return is_directory(work_tree / ".husky") ? std::make_unique<Husky>(".husky", false) : nullptr;
}

}  // namespace rcg::commands
