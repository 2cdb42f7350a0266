#pragma once

#include <memory>
#include <string>

#include "rcg/providers/models.hpp"

namespace rcg::providers {

// Both are thread-safe.
std::unique_ptr<Embedder> local_embedder(const std::string& model);
std::unique_ptr<Judge> local_judge(const std::string& model);

}  // namespace rcg::providers
