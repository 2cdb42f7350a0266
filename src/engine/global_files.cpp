#include "engine/global_files.hpp"

#include <fstream>
#include <iterator>

#include "rcg/process/process.hpp"
#include "rcg/repo/file_set.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/paths.hpp"

namespace rcg::engine {
namespace {

namespace fs = std::filesystem;

constexpr GlobalFolder kGlobalFolders[] = {
    {"claude", ".claude", "CLAUDE_CONFIG_DIR", ".claude",
     ".claude/CLAUDE.md .claude/settings.json .claude/rules .claude/skills .claude/agents .claude/commands"},
    {"cline", "Documents/Cline/Rules", nullptr, ".clinerules", ".clinerules", true},
    {"codex", ".codex", "CODEX_HOME", ".codex", "AGENTS.md AGENTS.override.md .codex/rules .codex/skills", true},
    {"copilot", ".copilot", nullptr, ".github", ".github/copilot-instructions.md .github/instructions .github/skills"},
    {"gemini", ".gemini", nullptr, ".gemini", "GEMINI.md .gemini/settings.json .gemini/skills .gemini/agents", true},
    {"kiro", ".kiro", nullptr, ".kiro", ".kiro/steering", true},
    {"opencode", ".config/opencode", nullptr, ".opencode", "AGENTS.md opencode.json opencode.jsonc"},
    {"roo", ".roo", nullptr, ".roo", ".roo/rules", true},
};

// Bounds the walk, since a symlink may lead back up.
constexpr int kDeepestGlobalFolder = 5;

std::string within_folder(const GlobalFolder& folder, std::string_view path) {
  if (path == folder.in_project) return "";
  return is_below(path, folder.in_project) ? path_from(folder.in_project, path) : std::string(path);
}

// Only its places are walked: the same folder holds transcripts, caches and credentials.
class GlobalFileSet : public FileSet {
 public:
  GlobalFileSet(const GlobalFolder& folder, fs::path on_disk, std::vector<std::string> places)
      : folder_(folder), on_disk_(std::move(on_disk)), places_(std::move(places)) {}

  ObjectFormat object_format() const override { return ObjectFormat::sha1; }

  Listing list(const EntryFilter& filter, const std::string& folder, SubtreeMemo* /*memo*/) override {
    Listing listing;
    const auto consider = [&](const std::string& path) {
      if (!is_below(path, folder) || !filter(path, EntryKind::file)) return;
      if (auto entry = find(path)) listing.entries.push_back(std::move(*entry));
    };
    for (const std::string& place : places_) {
      consider(place);
      const fs::path top = path_on_disk(place);
      std::error_code error;
      fs::recursive_directory_iterator each(top, fs::directory_options::follow_directory_symlink, error);
      for (; !error && each != fs::recursive_directory_iterator(); each.increment(error)) {
        const std::string name = each->path().filename().string();
        if (name == ".git" || name == "node_modules" || each.depth() >= kDeepestGlobalFolder)
          each.disable_recursion_pending();
        consider(in_folder(place, each->path().lexically_relative(top).generic_string()));
      }
    }
    std::ranges::sort(listing.entries);
    return listing;
  }

  std::optional<FileEntry> find(const std::string& path) override {
    if (std::error_code error; !fs::is_regular_file(path_on_disk(path), error)) return std::nullopt;
    FileEntry entry{path};
    entry.blob = blob_id(read(entry, kLargestLoadedFile).value_or(path), object_format());
    return entry;
  }

  std::optional<std::string> read(const FileEntry& entry, std::size_t max_bytes) override {
    const fs::path file = path_on_disk(entry.path);
    std::ifstream stream(file, std::ios::binary);
    if (!stream) throw Error("cannot read " + file.string());
    if (fs::file_size(file) > max_bytes) return std::nullopt;
    return std::string(std::istreambuf_iterator<char>(stream), {});
  }

 private:
  fs::path path_on_disk(std::string_view path) const { return on_disk_ / within_folder(folder_, path); }

  const GlobalFolder& folder_;
  fs::path on_disk_;
  std::vector<std::string> places_;
};

// The way from `folder` to `path`, if it leads down. Dotfiles are often symlinks, so either spelling counts.
std::optional<std::string> way_down(const fs::path& folder, const fs::path& path) {
  std::error_code error;
  for (const fs::path& way : {fs::absolute(path).lexically_normal().lexically_relative(folder.lexically_normal()),
                              fs::relative(path, folder, error)}) {
    if (way.empty() || *way.begin() == "..") continue;
    const std::string plain = (way / "").parent_path().generic_string();
    return plain == "." ? "" : plain;
  }
  return std::nullopt;
}

// `part` is a path within the folder, or "" for all of it.
GlobalFiles files_of(const GlobalFolder& folder, const fs::path& on_disk, const std::string& part) {
  std::vector<std::string> places;
  std::string named = in_folder(folder.in_project, part);
  for (const std::string_view place : split_words(folder.places)) {
    const std::string own = within_folder(folder, place);
    if (own == part) named = place;
    if (part.empty()) places.emplace_back(place);
  }
  if (!part.empty()) places = {named};
  const bool is_file = !fs::is_directory(on_disk / part);
  return {&folder, std::make_shared<GlobalFileSet>(folder, on_disk, std::move(places)), is_file ? named : ""};
}

}  // namespace

std::string GlobalFolder::name_of(std::string_view path) const {
  return in_folder(from_home, within_folder(*this, path));
}

std::vector<GlobalFiles> global_files_at(const fs::path& path) {
  std::vector<GlobalFiles> found;
  const fs::path home = env_value("HOME").value_or("");
  if (home.empty()) return found;
  const bool is_home = way_down(home, path) == "";
  for (const GlobalFolder& folder : kGlobalFolders) {
    const std::string moved = folder.variable != nullptr ? env_value(folder.variable).value_or("") : "";
    const fs::path on_disk = moved.empty() ? home / folder.from_home : fs::path(moved);
    const std::optional<std::string> part = is_home ? "" : way_down(on_disk, path);
    if (part && fs::is_directory(on_disk)) found.push_back(files_of(folder, on_disk, *part));
  }
  return found;
}

}  // namespace rcg::engine
