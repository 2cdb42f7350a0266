#include <fmt/format.h>

#include <array>
#include <fstream>
#include <set>
#include <sstream>

#include "commands/editing/project_files.hpp"
#include "commands/hook/manager.hpp"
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

std::string program_lines(const fs::path& program) {
  // An editor or a graphical client may run git with a shorter PATH.
  return program.empty() ? std::string(kProgramLine)
                         : fmt::format("rcg={}\n[ -x \"$rcg\" ] || {}", shell_word(program.string()), kProgramLine);
}

// All else in the script may be the user's.
std::string with_program(std::string script, const fs::path& program) {
  const std::size_t begin = script.find("\nrcg=") + 1;
  const std::size_t end = begin == 0 ? std::string::npos : script.find(kProgramLine, begin);
  if (end == std::string::npos || std::ranges::count(std::string_view(script).substr(begin, end - begin), '\n') > 1)
    return script;
  return script.replace(begin, end + kProgramLine.size() - begin, program_lines(program));
}

std::string script_for(const Hook& hook) {
  std::string script(hook_script(hook.script));
  return script.replace(
      script.find(kProgramLine), kProgramLine.size(),
      fmt::format("{}hook={}\n{}\n{}", kHookMark, hook.name, kProgramLine, hook_script("keep-previous.sh")));
}

bool is_edited(const Hook& hook, const fs::path& file) { return with_program(hook_text(file), "") != script_for(hook); }

std::string shown(const fs::path& file) {
  return (lies_within(file, fs::current_path()) ? file.lexically_relative(fs::current_path()) : file).string();
}

constexpr fs::perms kRunnable = fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec;

std::string write_own_hook(const Hook& hook, const fs::path& file, const fs::path& program) {
  const bool is_ours = is_our_hook(file);
  const bool is_foreign = is_there(file) && !is_ours;
  const std::string script = with_program(is_ours ? hook_text(file) : script_for(hook), program);
  const bool is_current = hook_text(file) == script;
  if (is_foreign) fs::rename(file, kept_name(file));
  try {
    if (!is_ours || !fs::is_symlink(file)) replace_file(file, script, kRunnable);
  } catch (const Error&) {
    if (is_foreign) fs::rename(kept_name(file), file);
    throw;
  }
  if (is_foreign)
    return fmt::format("installed {}; your hook runs first, and is now {}", shown(file),
                       kept_name(file).filename().string());
  if (is_edited(hook, file)) return fmt::format("kept {}, with your changes", shown(file));
  return is_current ? shown(file) + " is up to date" : "installed " + shown(file);
}

std::string remove_own_hook(const Hook& hook, const fs::path& folder) {
  const fs::path file = place_of(hook, folder);
  std::string step = "removed " + shown(file);
  if (is_edited(hook, file)) {
    fs::path copy = file.string() + ".edited";
    for (int number = 2; is_there(copy); ++number) copy = fmt::format("{}.edited-{}", file.string(), number);
    fs::rename(file, copy);
    step += fmt::format(" (your changes to it no longer run, and are in {})", copy.filename().string());
  } else {
    fs::remove(file);
  }
  const fs::path usual = folder / hook.name;
  if (!is_there(kept_name(usual))) return step;
  if (is_there(usual) && hook_text(usual) == hook_text(kept_name(usual))) {
    fs::remove(kept_name(usual));
    return step;
  }
  fs::rename(kept_name(usual), file);
  return step + ", and put your hook back";
}

bool is_run_by_git(const HookManager& manager, const Hook& hook, const fs::path& folder) {
  const fs::path file = folder / hook.name;
  return manager.is_run_by(hook.name, hook_text(is_our_hook(file) ? kept_name(file) : file));
}

// The one that git runs, if the project has files of several.
std::unique_ptr<HookManager> find_manager(const fs::path& work_tree, const fs::path& folder) {
  std::array managers{find_husky(work_tree, folder), find_lefthook(work_tree), find_pre_commit(work_tree)};
  auto* const chosen = std::ranges::max_element(managers, {}, [&](const std::unique_ptr<HookManager>& manager) {
    return manager ? 1 + static_cast<int>(is_run_by_git(*manager, kHooks[0], folder)) : 0;
  });
  return std::move(*chosen);
}

// Adds and removes rcg's calls in a manager's files.
class ManagedHooks {
 public:
  ManagedHooks(const fs::path& work_tree, const fs::path& folder)
      : work_tree_(work_tree), folder_(folder), manager_(find_manager(work_tree, folder)) {}

  // Whether git now runs rcg for this hook through the manager.
  bool install(const Hook& hook, Steps& steps) {
    const std::optional<std::string> path = file_for(hook);
    if (!path) return false;
    const bool is_new = !is_there(work_tree_ / *path);
    // husky before version 9 has git run its scripts directly.
    ConfigLines file(is_new ? kNewScript : hook_text(work_tree_ / *path));
    // A script that an earlier rcg wrote there is rcg's own.
    if (has_text(file.bytes(), kHookMark)) return false;
    if (manager_->calls_rcg(file, hook.name)) {
      say_once(steps, *path, fmt::format("{} already has {} call rcg", *path, manager_->name()));
    } else if (!fs::is_symlink(work_tree_ / *path) && manager_->add_call(file, hook.name)) {
      write_project_file(work_tree_, *path, file.bytes());
      if (is_new) fs::permissions(work_tree_ / *path, kRunnable, fs::perm_options::add);
      say_once(steps, *path,
               fmt::format("added rcg to {}, where {} finds it on PATH; commit that file", *path, manager_->name()));
    } else {
      steps.push_back(fmt::format("cannot edit {}, and {} may replace rcg's hook: have its {} run `{}`", *path,
                                  manager_->name(), hook.name, call_in_hook(hook.name)));
      return false;
    }
    return is_run_by_git(*manager_, hook, folder_);
  }

  void uninstall(const Hook& hook, Steps& steps) {
    const std::optional<std::string> path = file_for(hook);
    if (!path) return;
    ConfigLines file(hook_text(work_tree_ / *path));
    if (has_text(file.bytes(), kHookMark) || !manager_->calls_rcg(file, hook.name)) return;
    if (!manager_->remove_call(file, hook.name))
      return say_once(steps, '!' + *path,
                      fmt::format("{} calls rcg in a way of your own, which is yours to remove", *path));
    if (file.bytes() == kNewScript) {
      fs::remove(work_tree_ / *path);
    } else {
      write_project_file(work_tree_, *path, file.bytes());
    }
    say_once(steps, *path, fmt::format("removed rcg from {}; commit that change", *path));
  }

 private:
  static constexpr const char* kNewScript = "#!/bin/sh\n";

  std::optional<std::string> file_for(const Hook& hook) const {
    return manager_ ? manager_->file_for(hook.name) : std::nullopt;
  }

  void say_once(Steps& steps, const std::string& subject, std::string step) {
    if (said_.insert(subject).second) steps.push_back(std::move(step));
  }

  fs::path work_tree_;
  fs::path folder_;
  std::unique_ptr<HookManager> manager_;
  std::set<std::string> said_;
};

void require_room(const fs::path& file) {
  if (is_there(file) && !is_our_hook(file) && is_there(kept_name(file)) &&
      hook_text(file) != hook_text(kept_name(file))) {
    throw Error(fmt::format("both {} and {} exist, and rcg wrote neither: merge or delete one", shown(file),
                            shown(kept_name(file))));
  }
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

  Steps steps;
  ManagedHooks managed(location.work_tree, folder);
  std::vector<Hook> own;
  for (const Hook& hook : kHooks) {
    const fs::path file = place_of(hook, folder);
    if (hook.for_notes && !with_notes && !is_our_hook(file)) continue;
    if (!managed.install(hook, steps)) {
      own.push_back(hook);
    } else if (is_our_hook(file) && !is_edited(hook, file)) {
      steps.push_back(remove_own_hook(hook, folder));
    }
  }
  for (const Hook& hook : own) require_room(place_of(hook, folder));
  for (const Hook& hook : own) steps.push_back(write_own_hook(hook, place_of(hook, folder), is_shared ? "" : program));
  if (!is_private && !is_shared) steps.emplace_back("these hooks run in every repository with this core.hooksPath");
  return steps;
}

bool has_git_hook(const Repository& repository) {
  const fs::path folder = repository.hooks_folder();
  const Hook& hook = kHooks.front();
  if (is_our_hook(place_of(hook, folder))) return true;
  const fs::path& work_tree = repository.location().work_tree;
  const std::unique_ptr<HookManager> manager = find_manager(work_tree, folder);
  return manager && is_run_by_git(*manager, hook, folder) &&
         manager->calls_rcg(ConfigLines(hook_text(work_tree / manager->file_for(hook.name).value_or(""))), hook.name);
}

std::string hook_manager_of(const Repository& repository) {
  const std::unique_ptr<HookManager> manager = find_manager(repository.location().work_tree, repository.hooks_folder());
  return manager ? std::string(manager->name()) : "";
}

Steps uninstall_hooks(const Repository& repository) {
  const fs::path folder = repository.hooks_folder();
  Steps steps;
  for (const Hook& hook : kHooks) {
    if (is_our_hook(place_of(hook, folder))) steps.push_back(remove_own_hook(hook, folder));
  }
  if (!repository.is_bare()) {
    ManagedHooks managed(repository.location().work_tree, folder);
    for (const Hook& hook : kHooks) managed.uninstall(hook, steps);
  }
  if (steps.empty()) steps.push_back("rcg has no hook in " + shown(folder));
  return steps;
}

}  // namespace rcg::commands
