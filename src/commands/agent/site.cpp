#include "commands/agent/site.hpp"

#include <algorithm>
#include <fstream>
#include <sstream>
#include <vector>

#include "commands/editing/project_files.hpp"
#include "rcg/config/limits.hpp"
#include "rcg/process/user_folders.hpp"
#include "rcg/repo/hook_context.hpp"
#include "rcg/store/fingerprint.hpp"
#include "rcg/support/hash.hpp"

namespace rcg::commands {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostMemories = 32;

fs::path memory_file(const AgentSite& site, const std::string& name) {
  return site.memory / content_hash(site.root.string() + '\0' + name);
}

std::string seal_of(std::string_view bytes) {
  return std::string("rcg agent 1 ") + store::analyser_fingerprint() + content_hash(bytes);
}

void forget_oldest(const fs::path& folder) {
  std::vector<std::pair<fs::file_time_type, fs::path>> files;
  std::error_code gone;
  for (const fs::directory_entry& file : fs::directory_iterator(folder))
    files.emplace_back(file.last_write_time(gone), file.path());
  std::ranges::sort(files, std::greater());
  for (std::size_t i = kMostMemories; i < files.size(); ++i) fs::remove(files[i].second, gone);
}

}  // namespace

std::optional<std::string> AgentSite::read(const std::string& path) const {
  try {
    // Enough of a larger file for it to be refused as too large.
    if (fs::file_size(root / path) > 2 * config::largest_file) return std::string(2 * config::largest_file, ' ');
    return read_project_file(root, path);
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

std::optional<std::string> AgentSite::recall(const std::string& name) const {
  std::ifstream file(memory_file(*this, name), std::ios::binary);
  std::string seal;
  std::getline(file, seal);
  std::ostringstream rest;
  rest << file.rdbuf();
  std::string bytes = std::move(rest).str();
  return seal == seal_of(bytes) ? std::optional(std::move(bytes)) : std::nullopt;
}

bool AgentSite::has_kept(const std::string& name) const {
  std::error_code unreadable;
  return fs::exists(memory_file(*this, name), unreadable);
}

void AgentSite::keep(const std::string& name, const std::string& bytes) const {
  try {
    const bool is_new = !has_kept(name);
    // It holds the text of files that may be personal.
    fs::create_directories(memory);
    fs::permissions(memory, fs::perms::owner_all);
    replace_file(memory_file(*this, name), seal_of(bytes) + '\n' + bytes);
    if (is_new) forget_oldest(memory);
  } catch (const std::exception&) {
    return;
  }
}

std::optional<AgentSite> site_around(const fs::path& place, const fs::path& agents_folder) {
  fs::path folder = place;
  while (!fs::is_directory(folder)) folder = folder.parent_path();
  if (const std::optional<WorkTreePlace> git = work_tree_around(folder))
    return AgentSite{git->top, git->git_dir / "rcg" / "agent", true};
  const std::optional<fs::path> cache = user_cache_folder();
  const bool is_project =
      agents_folder.has_relative_path() && agents_folder != fs::weakly_canonical(env_value("HOME").value_or("/"));
  if (!cache || !is_project || *place.lexically_relative(agents_folder).begin() == "..") return std::nullopt;
  return AgentSite{agents_folder, *cache / "rcg" / "agent"};
}

}  // namespace rcg::commands
