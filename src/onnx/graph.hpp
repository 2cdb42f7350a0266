#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "onnx/safetensors.hpp"

namespace rcg::onnx {

// Writes an ONNX model in memory. Each call returns the name of the value that it adds.
class Graph {
 public:
  using Integers = std::vector<std::int64_t>;
  using Attribute = std::pair<std::string, std::variant<int, float, Integers>>;

  std::string input(const std::string& name, Element element);
  std::string constant(const Tensor& tensor);
  std::string integers(const Integers& values);
  std::string number(float value);
  // An operator of ONNX, or with "com.microsoft." before its name, one of ONNX Runtime's own.
  std::string node(const std::string& op, const std::vector<std::string>& inputs,
                   const std::vector<Attribute>& attributes = {});

  // A serialised ModelProto.
  std::string model(const std::string& output) &&;

 private:
  std::string fresh_name() { return "v" + std::to_string(names_++); }

  std::string fields_;  // of the GraphProto
  std::size_t names_ = 0;
};

}  // namespace rcg::onnx
