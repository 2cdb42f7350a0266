#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "rcg/providers/models.hpp"

namespace rcg::providers {

class Service;
struct Connection;

// One source of models. Those that run in process set `embedder` and `judge`; a service sets the fields after them.
// Either way, the session adds the cache, progress and limits.
struct Provider {
  std::string_view name;
  // The defaults. Empty: the user must name one.
  std::string_view judge_model;
  std::string_view review_model;
  std::string_view embedding_model;

  std::unique_ptr<Embedder> (*embedder)(const std::string& model) = nullptr;
  std::unique_ptr<Judge> (*judge)(const std::string& model) = nullptr;

  std::unique_ptr<Service> (*service)(const Connection& connection) = nullptr;
  const char* endpoint_variable = nullptr;
  const char* key_variable = nullptr;
  std::size_t embedding_batch = 0;  // texts in one call; 0: it has no embeddings
  std::size_t jobs = 1;
  bool is_command = false;

  // Whether asking it counts as a call.
  bool is_outside() const { return service != nullptr || is_command; }
};

Provider anthropic_provider();
Provider bedrock_provider();
Provider local_provider();
Provider ollama_provider();
Provider openai_provider();

std::vector<std::string> provider_names();
// Throws Error, which lists the known names.
const Provider& find_provider(std::string_view name);

}  // namespace rcg::providers
