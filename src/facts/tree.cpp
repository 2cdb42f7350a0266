#include "rcg/facts/tree.hpp"

#include <algorithm>

#include "rcg/formats/file_types.hpp"
#include "rcg/formats/resolve.hpp"
#include "rcg/glob/glob.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/paths.hpp"
#include "rcg/support/wildcard.hpp"

namespace rcg::facts {
namespace {

// A `!` line is passed over, so this errs towards taking a path as ignored.
std::vector<std::string> globs_of_gitignore(std::string_view text, const std::string& folder) {
  std::vector<std::string> globs;
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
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

const std::optional<FileEntry>& Tree::find(const std::string& path) {
  const auto [known, is_new] = entries_.try_emplace(path);
  try {
    if (is_new) known->second = files_->find(path);
  } catch (const Error&) {
    // It may not be opened, but it is there.
    known->second = FileEntry{path, EntryKind::submodule};
  }
  return known->second;
}

std::optional<std::string> Tree::read(const std::string& path) {
  const std::optional<FileEntry>& entry = find(path);
  if (!entry || entry->kind != EntryKind::file) return std::nullopt;
  try {
    return !at_hand_ || at_hand_(*entry) ? files_->read(*entry, kLargestProjectFile) : std::nullopt;
  } catch (const Error&) {
    // Advice is not worth failing for.
    return std::nullopt;
  }
}

// A listing would hash every file on disk, so the names are taken from what the filter is asked. Some may be gone.
const std::vector<std::string>& Tree::paths() {
  if (paths_) return *paths_;
  std::vector<std::string>& paths = paths_.emplace();
  files_->list([&](std::string_view path, EntryKind) {
    if (paths.empty() || paths.back() != path) paths.emplace_back(path);
    return false;
  });
  if (!std::ranges::is_sorted(paths)) std::ranges::sort(paths);
  paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
  return paths;
}

// Among 100,000 files a hash table takes longer to build than all the scans of these hashes together.
void Tree::hash_names() {
  if (!named_.empty()) return;
  const auto add = [&](std::string_view path) {
    name_hashes_.push_back(std::hash<std::string_view>()(name_of_file(path)));
    named_.push_back(path);
  };
  std::string_view previous;
  for (const std::string_view path : paths()) {
    // The folders that it shares with the path before it are known.
    const auto shared = static_cast<std::size_t>(std::ranges::mismatch(path, previous).in1 - path.begin());
    for (auto slash = path.find('/', shared); slash != std::string_view::npos; slash = path.find('/', slash + 1))
      add(path.substr(0, slash));
    add(path);
    previous = path;
  }
}

std::vector<std::string> Tree::paths_ending(std::string_view tail) {
  constexpr std::size_t kEnough = 64;
  if (tail.ends_with('/')) tail.remove_suffix(1);
  std::vector<std::string> found;
  hash_names();
  const std::size_t hash = std::hash<std::string_view>()(name_of_file(tail));
  for (std::size_t i = 0; i < named_.size(); ++i) {
    if (name_hashes_[i] == hash && ends_in_path(named_[i], tail)) found.emplace_back(named_[i]);
  }
  std::ranges::sort(found);
  std::vector<std::string> present;
  for (auto path = found.begin(); path != found.end() && present.size() < kEnough; ++path) {
    if (has(*path)) present.push_back(*path);
  }
  return present;
}

std::vector<std::string> Tree::files_named(std::string_view pattern) {
  if (!has_text(pattern, "*")) return paths_ending(pattern);
  const std::string_view start = pattern.substr(0, pattern.find('*'));
  std::vector<std::string> found;
  for (const std::string& path : paths()) {
    if (name_of_file(path).starts_with(start) && fits_wildcards(pattern, name_of_file(path)) && has(path))
      found.push_back(path);
  }
  return found;
}

const std::vector<std::string>& Tree::ignored_in(const std::string& folder) {
  const auto [known, is_new] = ignored_.try_emplace(folder);
  const std::string file = in_folder(folder, ".gitignore");
  // One that cannot be read may ignore anything.
  if (is_new && has(file)) known->second = globs_of_gitignore(read(file).value_or("*"), folder);
  return known->second;
}

bool Tree::surely_lacks(const std::string& path) {
  if (has(path)) return false;
  std::vector<const std::vector<std::string>*> ignore_files{&ignored_in("")};
  std::string walked;
  for (const std::string_view name : split(path, '/')) {
    walked = in_folder(walked, name);
    const std::optional<FileEntry>& entry = find(walked);
    if (name == ".git" || (entry && entry->kind != EntryKind::folder)) return false;
    for (const std::vector<std::string>* globs : ignore_files) {
      // `dist/*` and `dist/**` ignore a folder as `dist` does.
      const auto ignores = [&](const std::string& glob) {
        return fits_glob(glob, walked) ||
               (!entry && (glob.ends_with("/*") || glob.ends_with("/**")) && fits_glob(glob, walked + "/-"));
      };
      if (std::ranges::any_of(*globs, ignores)) return false;
    }
    if (entry) ignore_files.push_back(&ignored_in(walked));
  }
  return true;
}

bool Tree::surely_lacks_match(const std::string& glob) {
  const std::string start = glob.substr(0, glob.find_first_of("*?[\\"));
  if (start == glob && has(start)) return false;
  for (auto path = std::ranges::lower_bound(paths(), start); path != paths().end() && path->starts_with(start);
       ++path) {
    if (fits_glob(glob, *path) && has(*path)) return false;
  }
  const std::optional<std::string> sample = glob::witness({glob}, {"**"});
  return !sample || surely_lacks(*sample);
}

bool Tree::has_code(const std::string& folder) {
  const std::string root = folder.empty() ? "" : folder + "/";
  const auto is_code = [&](const std::string& whole) {
    if (!whole.starts_with(root)) return false;
    const std::string path = whole.substr(root.size());
    return !extension_of(path).empty() && !formats::is_prose_file(path) && !path.starts_with('.') &&
           !has_text(path, "/.") && !formats::is_candidate(path);
  };
  const auto [known, is_new] = has_code_.try_emplace(folder);
  if (is_new) known->second = std::ranges::any_of(paths(), is_code);
  return known->second;
}

}  // namespace rcg::facts
