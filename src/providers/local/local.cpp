#include "providers/local/local.hpp"

#include <algorithm>
#include <thread>

#include "providers/local/model_folder.hpp"
#include "providers/registry.hpp"

namespace rcg::providers {

Provider local_provider() {
  return {.name = "local",
          .judge_model = kDefaultJudge.name,
          .embedding_model = kDefaultEmbedder.name,
          .embedder = local_embedder,
          .judge = local_judge,
          .jobs = std::clamp(std::thread::hardware_concurrency(), 1U, 16U)};
}

}  // namespace rcg::providers
