#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "providers/local/model_folder.hpp"
#include "rcg/onnx/encoder.hpp"

namespace rcg::providers {

// A model's network, which is loaded by the first call, as the cache often has every answer. Thread-safe. Whatever
// goes wrong is thrown as an Error that names the model.
class Network {
 public:
  // Throws Error if ONNX Runtime or the model is missing.
  Network(const std::string& model, bool classifier);

  const ModelFolder& folder() const { return folder_; }
  onnx::Tokens tokenise(const std::vector<std::string>& texts, std::size_t most_tokens);
  onnx::Output run(const onnx::Tokens& tokens);

 private:
  template <class Work>
  auto with_encoder(const Work& work);

  decltype(&rcg_open_encoder_1) open_;
  ModelFolder folder_;
  bool classifier_;
  std::mutex opening_;
  std::unique_ptr<onnx::Encoder> encoder_;
};

}  // namespace rcg::providers
