#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "rcg/support/mapped_file.hpp"

namespace rcg::onnx {

// The numbers are those of ONNX.
enum class Element { float32 = 1, int64 = 7, float16 = 10, bfloat16 = 16 };

struct Tensor {
  Element element = Element::float32;
  std::vector<std::int64_t> shape;
  std::string_view bytes;
};

// The floating-point tensors of a .safetensors file. They live as long as this object.
class Weights {
 public:
  explicit Weights(const std::string& path);

  bool has(const std::string& name) const { return tensors_.contains(name); }
  // Throws Error if it is missing.
  const Tensor& at(const std::string& name) const;

 private:
  MappedFile file_;
  std::map<std::string, Tensor> tensors_;  // by name, less a first part that names the architecture
};

}  // namespace rcg::onnx
