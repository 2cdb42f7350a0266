#include "lint/project_tree.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "rcg/formats/file_types.hpp"
#include "rcg/formats/resolve.hpp"
#include "rcg/glob/glob.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/paths.hpp"

namespace rcg::lint {
namespace {

constexpr std::size_t kLargestProjectFile = std::size_t{1} << 20U;

// A `!` line is passed over, so this errs towards taking a path as ignored.
std::vector<std::string> globs_of_gitignore(std::string_view text, const std::string& folder) {
  std::vector<std::string> globs;
  for (std::string_view line : split(text, '\n')) {
    line = trim(line);
    if (line.ends_with('/')) line.remove_suffix(1);
    if (line.empty() || line.starts_with('#') || line.starts_with('!')) continue;
    const std::string base = glob::escape(folder);
    globs.push_back(
        in_folder(has_text(line, "/") ? base : in_folder(base, "**"), line.substr(line.starts_with('/') ? 1 : 0)));
  }
  return globs;
}

// Compares the fixed ends first, which spares parsing the glob for nearly every path.
bool fits_glob(const std::string& glob, std::string_view path) {
  const std::string_view text = glob;
  return path.starts_with(text.substr(0, text.find_first_of("*?[\\"))) &&
         path.ends_with(text.substr(text.find_last_of("*?]\\/") + 1)) && glob::matches(glob, path);
}

}  // namespace

const std::optional<FileEntry>& ProjectTree::find(const std::string& path) {
  const auto [known, is_new] = entries_.try_emplace(path);
  try {
    if (is_new) known->second = project_.files->find(path);
  } catch (const Error&) {
    // It may not be opened, but it is there.
    known->second = FileEntry{path, EntryKind::submodule};
  }
  return known->second;
}

std::optional<std::string> ProjectTree::read(const std::string& path) {
  const std::optional<FileEntry>& entry = find(path);
  try {
    return entry && entry->kind == EntryKind::file ? project_.files->read(*entry, kLargestProjectFile) : std::nullopt;
  } catch (const Error&) {
    // A partial clone may be offline, and advice is not worth failing for.
    return std::nullopt;
  }
}

// A listing would hash every file on disk, so the names are taken from what the filter is asked. Some may be gone.
const std::set<std::string>& ProjectTree::paths() {
  if (paths_) return *paths_;
  paths_.emplace();
  project_.files->list([&](std::string_view path, EntryKind) {
    paths_->emplace(path);
    return false;
  });
  return *paths_;
}

bool ProjectTree::has_path_ending(std::string_view tail) {
  if (tail.ends_with('/')) tail.remove_suffix(1);
  const std::string part = "/" + std::string(tail);
  return std::ranges::any_of(paths(), [&](const std::string& path) {
    const auto at = path.rfind(part);
    const auto end = at + part.size();
    return at != std::string::npos && (end == path.size() || path[end] == '/') && has(path);
  });
}

const std::vector<std::string>& ProjectTree::ignored_in(const std::string& folder) {
  const auto [known, is_new] = ignored_.try_emplace(folder);
  const std::string file = in_folder(folder, ".gitignore");
  // One that cannot be read may ignore anything.
  if (is_new && has(file)) known->second = globs_of_gitignore(read(file).value_or("*"), folder);
  return known->second;
}

bool ProjectTree::surely_lacks(const std::string& path) {
  if (has(path)) return false;
  std::vector<const std::vector<std::string>*> ignore_files{&ignored_in("")};
  std::string walked;
  for (const std::string_view name : split(path, '/')) {
    walked = in_folder(walked, name);
    const std::optional<FileEntry>& entry = find(walked);
    if (name == ".git" || (entry && entry->kind != EntryKind::folder)) return false;
    for (const std::vector<std::string>* globs : ignore_files) {
      // `dist/*` ignores a folder as `dist` does.
      const auto ignores = [&](const std::string& glob) {
        return fits_glob(glob, walked) || (!entry && glob.ends_with("/*") && fits_glob(glob, walked + "/-"));
      };
      if (std::ranges::any_of(*globs, ignores)) return false;
    }
    if (entry) ignore_files.push_back(&ignored_in(walked));
  }
  return true;
}

bool ProjectTree::surely_lacks_match(const std::string& glob) {
  const std::string whole = in_folder(glob::escape(corpus_root()), glob);
  const std::string start = whole.substr(0, whole.find_first_of("*?[\\"));
  if (has(start) && start == whole) return false;
  for (auto path = paths().lower_bound(start); path != paths().end() && path->starts_with(start); ++path) {
    if (fits_glob(whole, *path) && has(*path)) return false;
  }
  const std::optional<std::string> sample = glob::witness({whole}, {"**"});
  return !sample || surely_lacks(*sample);
}

bool ProjectTree::has_code() {
  const std::string root = corpus_root().empty() ? "" : corpus_root() + "/";
  const auto is_code = [&](const std::string& whole) {
    if (!whole.starts_with(root)) return false;
    const std::string path = whole.substr(root.size());
    return !extension_of(path).empty() && !formats::is_prose_file(path) && !path.starts_with('.') &&
           !has_text(path, "/.") && !formats::is_candidate(path);
  };
  if (!has_code_) has_code_ = std::ranges::any_of(paths(), is_code);
  return *has_code_;
}

std::optional<std::string> ProjectTree::new_place_of(const std::string& path, ProjectTree& before) {
  const std::string blob = before.find(path).value_or(FileEntry{}).blob;
  if (blob.empty()) return std::nullopt;
  std::vector<std::string> places;
  for (const std::string& other : paths()) {
    const bool is_near = name_of_file(other) == name_of_file(path) || folder_of(other) == folder_of(path);
    if (is_near && !before.has(other) && find(other).value_or(FileEntry{}).blob == blob) places.push_back(other);
  }
  return places.size() == 1 ? std::optional(places.front()) : std::nullopt;
}

const std::optional<std::set<std::string>>& ProjectTree::scripts() {
  if (std::exchange(has_read_scripts_, true)) return scripts_;
  for (const std::string& path : paths()) {
    // A submodule may be a package too.
    const bool is_package = name_of_file(path) == "package.json" && !has_text(path, "node_modules/");
    if (path == ".gitmodules") return scripts_ = std::nullopt;
    if (!is_package || !has(path)) continue;
    const std::optional<std::string> text = read(path);
    if (!text) return scripts_ = std::nullopt;
    // One that does not parse is a template or a fixture, unless it is the only one.
    const auto package = nlohmann::json::parse(*text, nullptr, false);
    if (!package.is_object()) continue;
    if (!scripts_) scripts_.emplace();
    const auto listed = package.value("scripts", nlohmann::json::object());
    for (const auto& script : listed.items()) scripts_->insert(script.key());
  }
  return scripts_;
}

}  // namespace rcg::lint
