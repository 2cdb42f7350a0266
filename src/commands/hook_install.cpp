#include <fmt/format.h>

#include <array>
#include <fstream>
#include <sstream>

#include "commands/editing/project_files.hpp"
#include "commands/hook/templates.hpp"
#include "rcg/commands/hook.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/text.hpp"

namespace rcg::commands {
namespace {

namespace fs = std::filesystem;

struct Hook {
  std::string_view name;
  std::string_view script;
  bool for_notes = false;
};

constexpr std::array kHooks{
    Hook{"pre-commit", "pre-commit"},           Hook{"pre-merge-commit", "pre-commit"},
    Hook{"post-commit", "post-commit", true},   Hook{"post-merge", "post-merge", true},
    Hook{"post-rewrite", "post-rewrite", true},
};

// Every later version knows its own hooks by this line.
constexpr std::string_view kHookMark = "# Written by `rcg hook install`, and removed by `rcg hook uninstall`.\n";
constexpr std::string_view kProgramLine = "rcg=rcg\n";

std::string hook_text(const fs::path& file) {
  std::ostringstream text;
  text << std::ifstream(file, std::ios::binary).rdbuf();
  return text.str();
}

bool is_there(const fs::path& file) { return fs::exists(fs::symlink_status(file)); }
bool is_our_hook(const fs::path& file) { return has_text(hook_text(file), kHookMark); }
fs::path kept_name(const fs::path& file) { return file.string() + ".before-rcg"; }

// `pre-commit install` moves a hook that it finds to a second name, and runs it from there.
fs::path place_of(const Hook& hook, const fs::path& folder) {
  const fs::path moved = folder / fmt::format("{}.legacy", hook.name);
  return is_our_hook(moved) ? moved : folder / hook.name;
}

bool lies_within(const fs::path& path, const fs::path& folder) {
  return !folder.empty() && *path.lexically_relative(folder).begin() != "..";
}

std::string shell_word(std::string_view text) {
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return word + "'";
}

std::string script_for(const Hook& hook, const fs::path& program) {
  std::string setup = fmt::format("{}hook={}\n", kHookMark, hook.name);
  // An editor or a graphical client may run git with a shorter PATH.
  setup += program.empty() ? std::string(kProgramLine)
                           : fmt::format("rcg={}\n[ -x \"$rcg\" ] || {}", shell_word(program.string()), kProgramLine);
  setup += fmt::format("\n{}", hook_script("keep-previous.sh"));
  std::string script(hook_script(hook.script));
  return script.replace(script.find(kProgramLine), kProgramLine.size(), setup);
}

std::string shown(const fs::path& file) {
  return (lies_within(file, fs::current_path()) ? file.lexically_relative(fs::current_path()) : file).string();
}

}  // namespace

Steps install_hooks(const Repository& repository, const fs::path& program, bool with_notes) {
  if (repository.is_bare()) throw Error("nobody commits in a bare repository: install the hook in a clone");
  const RepoLocation& location = repository.location();
  const fs::path folder = repository.hooks_folder();
  if (fs::exists(folder) && !fs::is_directory(folder)) {
    throw Error(fmt::format("git runs no hooks here: {} is not a folder (see core.hooksPath)", folder.string()));
  }
  const bool is_private = lies_within(folder, location.common_dir);
  // Such a folder may be committed, and must then name no path of this machine.
  const bool is_shared = !is_private && lies_within(folder, location.work_tree);

  std::vector<Hook> wanted;
  for (const Hook& hook : kHooks) {
    const fs::path file = place_of(hook, folder);
    if (hook.for_notes && !with_notes && !is_our_hook(file)) continue;
    wanted.push_back(hook);
    if (is_there(file) && !is_our_hook(file) && is_there(kept_name(file)) &&
        hook_text(file) != hook_text(kept_name(file))) {
      throw Error(fmt::format("both {} and {} exist, and rcg wrote neither: merge or delete one", shown(file),
                              shown(kept_name(file))));
    }
  }

  Steps steps;
  for (const Hook& hook : wanted) {
    const fs::path file = place_of(hook, folder);
    const std::string script = script_for(hook, is_shared ? "" : program);
    const bool is_foreign = is_there(file) && !is_our_hook(file);
    const bool is_current = hook_text(file) == script;
    if (is_foreign) fs::rename(file, kept_name(file));
    try {
      replace_file(file, script, fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec);
    } catch (const Error&) {
      if (is_foreign) fs::rename(kept_name(file), file);
      throw;
    }
    steps.push_back(is_current ? shown(file) + " is up to date" : "installed " + shown(file));
    if (is_foreign) steps.back() += "; your hook runs first, and is now " + kept_name(file).filename().string();
  }
  if (!is_private && !is_shared) steps.emplace_back("these hooks run in every repository with this core.hooksPath");
  return steps;
}

Steps uninstall_hooks(const Repository& repository) {
  const fs::path folder = repository.hooks_folder();
  Steps steps;
  for (const Hook& hook : kHooks) {
    const fs::path file = place_of(hook, folder);
    if (!is_our_hook(file)) continue;
    fs::remove(file);
    steps.push_back("removed " + shown(file));
    const fs::path usual = folder / hook.name;
    if (!is_there(kept_name(usual))) continue;
    if (is_there(usual) && hook_text(usual) == hook_text(kept_name(usual))) {
      fs::remove(kept_name(usual));
    } else {
      fs::rename(kept_name(usual), file);
      steps.back() += ", and put your hook back";
    }
  }
  if (steps.empty()) steps.push_back("rcg has no hook in " + shown(folder));
  return steps;
}

}  // namespace rcg::commands
