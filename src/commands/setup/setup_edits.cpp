#include "commands/setup/setup_edits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "commands/editing/project_files.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/hash.hpp"
#include "rcg/support/paths.hpp"

namespace rcg::commands {
namespace {

namespace fs = std::filesystem;

// One fact a line follows.
constexpr std::string_view kJournalHeader = "rcg init journal 1";

std::string written_as(std::string_view text) { return "wrote " + content_hash(text); }

}  // namespace

SetupEdits::SetupEdits(const Repository& repository)
    : root_(repository.location().work_tree), journal_file_(repository.location().common_dir / "rcg" / "init-journal") {
  if (repository.is_bare()) throw Error("a bare repository has no files to set up: run this in a clone");
  has_config_ = fs::exists(root_ / config::config_paths[0]);
  std::ifstream file(journal_file_);
  std::string line;
  has_journal_ = static_cast<bool>(std::getline(file, line));
  if (has_journal_ && line != kJournalHeader)
    throw Error(fmt::format("{} is damaged, or is a later rcg's: upgrade rcg, or delete it", journal_file_.string()));
  while (std::getline(file, line)) journal_.insert(line);
}

void SetupEdits::save_journal() const {
  std::string text = std::string(kJournalHeader) + '\n';
  for (const std::string& fact : journal_) text.append(fact).push_back('\n');
  replace_file(journal_file_, text);
}

// It stays, so that a second undoing takes no more than the first.
void SetupEdits::clear_journal() {
  journal_.clear();
  if (has_journal_ || has_config_) save_journal();
}

std::string SetupEdits::real_path_of(const std::string& path) const {
  const fs::path real = fs::weakly_canonical(root_ / path).lexically_relative(root_);
  if (std::ranges::any_of(real, [](const fs::path& name) { return name == ".." || name == ".git"; }))
    throw Error("a symlink leads it out of the work tree");
  return real.generic_string();
}

std::optional<std::string> SetupEdits::read(const std::string& path) const {
  return read_project_file(root_, real_path_of(path));
}

std::string SetupEdits::read_if_in_reach(const std::string& path) const {
  try {
    return read(path).value_or("");
  } catch (const std::exception&) {
    return "";
  }
}

void SetupEdits::write(const std::string& path, std::string_view bytes) {
  const std::string real = real_path_of(path);
  for (std::string folder = folder_of(real); !folder.empty(); folder = folder_of(folder)) {
    if (fs::is_directory(root_ / folder) && fs::is_empty(root_ / folder)) note("found empty " + folder);
  }
  write_project_file(root_, real, bytes);
  written_.push_back(real);
}

bool SetupEdits::remove(const std::string& path) {
  if (fs::is_symlink(root_ / path)) return false;
  fs::remove(root_ / real_path_of(path));
  for (std::string folder = folder_of(path); !folder.empty(); folder = folder_of(folder)) {
    const fs::path full = root_ / folder;
    if (fs::is_symlink(full) || !fs::is_empty(full) || has_noted("found empty " + folder)) break;
    fs::remove(full);
  }
  return true;
}

void SetupEdits::write_whole(const std::string& path, std::string_view text) {
  write(path, text);
  note(written_as(text));
  say("wrote " + path);
}

void SetupEdits::remove_if_unchanged(const std::string& path,
                                     const std::function<bool(const std::string&)>& is_as_written) {
  std::string text = read_if_in_reach(path);
  if (text.empty()) return;
  // git may have checked it out with other line ends.
  std::erase(text, '\r');
  attempt(path, [&] {
    const bool is_unchanged = has_noted(written_as(text)) || is_as_written(text);
    say(is_unchanged && remove(path) ? "removed " + path
                                     : fmt::format("kept {}, which is not as `rcg init` writes it", path));
  });
}

void SetupEdits::attempt(const std::string& subject, const std::function<void()>& edit) {
  try {
    edit();
  } catch (const std::exception& error) {
    report_.failures.push_back(fmt::format("left {} alone: {}", subject, error.what()));
  }
}

}  // namespace rcg::commands
