#include "providers/registry.hpp"

#include <fmt/format.h>

#include "rcg/support/error.hpp"
#include "rcg/support/text.hpp"

namespace rcg::providers {
namespace {

const std::vector<Provider>& all_providers() {
  static const std::vector<Provider> providers{
      anthropic_provider(), bedrock_provider(), local_provider(), ollama_provider(), openai_provider(),
  };
  return providers;
}

}  // namespace

std::vector<std::string> provider_names() {
  std::vector<std::string> names;
  for (const Provider& provider : all_providers()) names.emplace_back(provider.name);
  return names;
}

const Provider& find_provider(std::string_view name) {
  for (const Provider& provider : all_providers()) {
    if (provider.name == ascii_lower(name)) return provider;
  }
  throw Error(fmt::format("unknown provider '{}'; a model is named PROVIDER[:MODEL], and the providers are {}", name,
                          join(provider_names(), ", ")));
}

}  // namespace rcg::providers
