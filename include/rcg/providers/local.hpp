#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

// The models that run in process: where they are kept, and how they get there.
namespace rcg::providers {

struct PulledModel {
  std::string name;      // OWNER/NAME on the hub
  std::string revision;  // its commit there
  std::filesystem::path folder;
  std::uint64_t bytes = 0;
};

struct Pull {
  PulledModel model;
  std::uint64_t bytes_downloaded = 0;
};

using PullProgress = std::function<void(std::string_view file, std::uint64_t done, std::uint64_t total)>;

// The embedder, then the judge.
std::vector<std::string> default_local_models();

// Fetches [local:]OWNER/NAME[@REVISION] from the hub, checking each file against its published digest. Sound files
// are kept, so a second pull is a check and a repair. Throws Error, and then leaves an earlier version usable.
Pull pull_model(std::string_view name, const PullProgress& progress);

std::vector<PulledModel> pulled_models();

// What keeps this installation from running local models, and how to mend that; empty if nothing does.
std::string local_runtime_problem();

}  // namespace rcg::providers
