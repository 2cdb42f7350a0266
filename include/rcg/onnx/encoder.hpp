#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

// The interface of rcg-onnx.so, which links ONNX Runtime and SentencePiece so that rcg itself need not.
namespace rcg::onnx {

struct Tokens {
  std::vector<std::int64_t> ids;
  std::vector<std::int64_t> types;
  bool truncated = false;
};

// One row for each token, or a classifier's single row of logits.
struct Output {
  std::vector<float> values;
  std::size_t width = 0;
};

// A transformer encoder with its tokeniser. Thread-safe. An input runs alone and on the calling thread, so its result
// depends neither on a batch nor on the number of threads.
class Encoder {
 public:
  virtual ~Encoder() = default;
  // One text or two, with the model's special tokens. Text that spells a special token stays text.
  virtual Tokens tokenise(const std::vector<std::string>& texts, std::size_t most_tokens) const = 0;
  virtual Output run(const Tokens& tokens) const = 0;
};

struct ModelFiles {
  std::string config;
  std::string tokeniser;
  std::string weights;  // *.safetensors or *.onnx
};

// The number changes with this header, so that a library from another build is refused.
inline constexpr const char* kOpenEncoder = "rcg_open_encoder_1";

}  // namespace rcg::onnx

// The caller owns the result. Throws std::exception.
extern "C" rcg::onnx::Encoder* rcg_open_encoder_1(const rcg::onnx::ModelFiles& files, bool classifier);
