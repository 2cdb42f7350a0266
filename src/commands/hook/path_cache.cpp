#include "commands/hook/path_cache.hpp"

#include <fstream>

#include "commands/editing/project_files.hpp"
#include "rcg/store/fingerprint.hpp"
#include "rcg/support/error.hpp"

namespace rcg::commands {
namespace {

// Records end in NUL: this header, the commit, then one per input with its kind as the first byte, then "end".
std::string cache_header() { return std::string("rcg hook-inputs 1 ") + store::analyser_fingerprint(); }

std::filesystem::path cache_file(const std::filesystem::path& git_dir) { return git_dir / "rcg" / "hook-inputs"; }

}  // namespace

std::optional<PathCache> load_path_cache(const std::filesystem::path& git_dir) {
  std::ifstream stream(cache_file(git_dir), std::ios::binary);
  PathCache cache;
  std::string record;
  if (!std::getline(stream, record, '\0') || record != cache_header()) return std::nullopt;
  std::getline(stream, cache.commit, '\0');
  while (std::getline(stream, record, '\0')) {
    if (record == "end") return cache;
    if (record.starts_with('p')) {
      cache.paths.paths.insert(record.substr(1));
    } else if (record.starts_with('f')) {
      cache.paths.folders.insert(record.substr(1));
    } else if (record.starts_with('g')) {
      cache.paths.included.globs.push_back(record.substr(1));
    } else if (record == "r") {
      cache.paths.named.minds_manifests = true;
    } else if (record.starts_with('n')) {
      cache.paths.named.path_ends.insert(record.substr(1));
    } else if (record.starts_with('s')) {
      cache.paths.named.symbols.insert(record.substr(1));
    } else {
      break;
    }
  }
  return std::nullopt;
}

void save_path_cache(const std::filesystem::path& git_dir, const PathCache& cache) {
  std::string bytes = cache_header() + '\0' + cache.commit + '\0';
  for (const std::string& path : cache.paths.paths) bytes += 'p' + path + '\0';
  for (const std::string& folder : cache.paths.folders) bytes += 'f' + folder + '\0';
  for (const std::string& glob : cache.paths.included.globs) bytes += 'g' + glob + '\0';
  if (cache.paths.named.minds_manifests) bytes += std::string("r") + '\0';
  for (const std::string& name : cache.paths.named.path_ends) bytes += 'n' + name + '\0';
  for (const std::string& symbol : cache.paths.named.symbols) bytes += 's' + symbol + '\0';
  try {
    replace_file(cache_file(git_dir), bytes + "end");
  } catch (const Error&) {
    return;
  }
}

}  // namespace rcg::commands
