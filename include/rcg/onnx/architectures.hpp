#pragma once

#include <nlohmann/json.hpp>

namespace rcg::onnx {

// Whether rcg-onnx.so builds the network of this config.json from its safetensors. Any other needs an ONNX export.
inline bool is_built_in(const nlohmann::json& config) {
  return config.contains("model_type") && (config["model_type"] == "bert" || config["model_type"] == "deberta-v2");
}

}  // namespace rcg::onnx
