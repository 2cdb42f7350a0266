// Usage: model_probe embedder|classifier MODEL
// For a JSON list of inputs on stdin, each one text or two, prints their tokens and their vectors or logits.
#include <iostream>
#include <nlohmann/json.hpp>
#include <span>

#include "providers/local/local.hpp"
#include "providers/local/runtime.hpp"

int main(int argc, char** argv) try {
  const std::span arguments(argv, static_cast<std::size_t>(argc));
  if (arguments.size() != 3) throw std::invalid_argument("usage: model_probe embedder|classifier MODEL");
  const bool is_classifier = std::string_view(arguments[1]) == "classifier";
  rcg::providers::Network network(arguments[2], is_classifier);
  const auto embedder = is_classifier ? nullptr : rcg::providers::local_embedder(arguments[2]);
  nlohmann::json results;
  for (const std::vector<std::string> texts : nlohmann::json::parse(std::cin)) {
    const rcg::onnx::Tokens tokens = network.tokenise(texts, 512);
    results.push_back(
        {{"tokens", tokens.ids}, {"values", embedder ? embedder->embed(texts).front() : network.run(tokens).values}});
  }
  std::cout << results << '\n';
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
