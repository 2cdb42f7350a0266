#include "rcg/facts/tree.hpp"

#include <algorithm>

#include "rcg/formats/file_types.hpp"
#include "rcg/formats/resolve.hpp"
#include "rcg/glob/glob.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/paths.hpp"
#include "rcg/support/utf8.hpp"
#include "rcg/support/wildcard.hpp"

namespace rcg::facts {
namespace {

// A `!` line is passed over, so this errs towards taking a path as ignored.
std::vector<std::string> globs_of_gitignore(std::string_view text, const std::string& folder) {
  std::vector<std::string> globs;
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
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

// "a.test.ts" and "a" have the same.
std::string_view stem_of(std::string_view name) { return name.substr(0, name.find('.', 1)); }

}  // namespace

Tree::QuickGlob::QuickGlob(std::string glob)
    : glob_(std::move(glob)),
      start_(glob_.substr(0, glob_.find_first_of("*?[\\"))),
      end_(glob_.substr(glob_.find_last_of("*?]\\/") + 1)) {}

bool Tree::QuickGlob::matches(std::string_view path) const {
  return path.starts_with(start_) && path.ends_with(end_) && glob::matches(glob_, path);
}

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

// All that have the stem of `name`, and a few others. Among 100,000 files, a table by name takes too long to build.
const std::vector<Tree::Named>& Tree::named_like(std::string_view name) {
  constexpr std::size_t kPathsPerBucket = 64;
  const auto bucket_of = [&](std::string_view any) -> std::vector<Named>& {
    return named_[std::hash<std::string_view>()(stem_of(any)) % named_.size()];
  };
  if (!named_.empty()) return bucket_of(name);
  named_.resize(paths().size() / kPathsPerBucket + 1);
  const auto add = [&](std::string_view path, bool is_folder) {
    const std::string_view last = name_of_file(path);
    bucket_of(last).push_back({last, path, is_folder});
  };
  std::string_view previous;
  for (const std::string_view path : paths()) {
    // The folders that it shares with the path before it are known.
    const auto shared = static_cast<std::size_t>(std::ranges::mismatch(path, previous).in1 - path.begin());
    for (auto slash = path.find('/', shared); slash != std::string_view::npos; slash = path.find('/', slash + 1))
      add(path.substr(0, slash), true);
    add(path, false);
    previous = path;
  }
  return bucket_of(name);
}

std::vector<std::string> Tree::paths_ending(std::string_view tail) {
  constexpr std::size_t kEnough = 64;
  if (tail.ends_with('/')) tail.remove_suffix(1);
  std::vector<std::string> found;
  for (const Named& named : named_like(name_of_file(tail))) {
    if (ends_in_path(named.path, tail)) found.emplace_back(named.path);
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
  const auto consider = [&](std::string_view name, std::string_view path) {
    if (name.starts_with(start) && fits_wildcards(pattern, name) && has(std::string(path))) found.emplace_back(path);
  };
  if (stem_of(start) == start) {
    for (const std::string& path : paths()) consider(name_of_file(path), path);
  } else {
    for (const Named& named : named_like(start)) {
      if (!named.is_folder) consider(named.name, named.path);
    }
  }
  return found;
}

const std::vector<Tree::QuickGlob>& Tree::ignored_in(const std::string& folder) {
  const auto [known, is_new] = ignored_.try_emplace(folder);
  if (const std::string file = in_folder(folder, ".gitignore"); is_new && has(file)) {
    // One that cannot be read may ignore anything.
    for (std::string& glob : globs_of_gitignore(read(file).value_or("*"), folder))
      known->second.emplace_back(std::move(glob));
  }
  return known->second;
}

// Whether files at or below `path` could be there unseen, by the fault of its last part.
bool Tree::may_hide_files(const std::string& path) {
  const auto [known, is_new] = may_hide_files_.try_emplace(path, true);
  if (!is_new) return known->second;
  const std::optional<FileEntry>& entry = find(path);
  if (name_of_file(path) == ".git" || (entry && entry->kind != EntryKind::folder)) return true;
  // `dist/*` and `dist/**` ignore a folder as `dist` does.
  const auto ignores = [&, inside = path + "/-"](const QuickGlob& glob) {
    return glob.matches(path) || (!entry && glob.ends_in_any_name() && glob.matches(inside));
  };
  for (std::string folder = path; !folder.empty();) {
    folder = folder_of(folder);
    if (has(folder) && std::ranges::any_of(ignored_in(folder), ignores)) return true;
  }
  return known->second = false;
}

bool Tree::surely_lacks(const std::string& path) {
  if (has(path)) return false;
  std::string walked;
  for (const std::string_view name : split(path, '/')) {
    walked = in_folder(walked, name);
    if (may_hide_files(walked)) return false;
  }
  return true;
}

bool Tree::surely_lacks_match(const std::string& glob) {
  const std::string start = glob.substr(0, glob.find_first_of("*?[\\"));
  if (start == glob && has(start)) return false;
  const QuickGlob quick(glob);
  for (auto path = std::ranges::lower_bound(paths(), start); path != paths().end() && path->starts_with(start);
       ++path) {
    if (quick.matches(*path) && has(*path)) return false;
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
