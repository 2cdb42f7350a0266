#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "rcg/engine/corpus_paths.hpp"

namespace rcg::commands {

// The inputs of some earlier commit, in a file of their own so that the hook need not open the store. They hold for
// HEAD as long as nothing that they cover has changed since, so a stale cache is never a wrong one.
struct PathCache {
  std::string commit;
  engine::CorpusPaths paths;
};

// Nothing if it is missing, damaged or another build's.
std::optional<PathCache> load_path_cache(const std::filesystem::path& git_dir);
// Where it cannot be written, the hook is only slower.
void save_path_cache(const std::filesystem::path& git_dir, const PathCache& cache);

}  // namespace rcg::commands
