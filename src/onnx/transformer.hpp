#pragma once

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "onnx/safetensors.hpp"

// BERT and DeBERTa-v3 as ONNX graphs, so that a model needs no export: most are published, and all are trained, as
// safetensors.
namespace rcg::onnx {

// This tensor, most of a model's bytes, is an input of the same name. Only the rows in use are then read from disk.
inline constexpr const char* kWordTable = "embeddings.word_embeddings.weight";

// The other inputs have one row: `input_ids`, `position_ids`, and `token_type_ids` for BERT or `distance_rows` for
// DeBERTa.
std::string transformer_model(const nlohmann::json& config, const Weights& weights, bool classifier);

// For each distance between two tokens, from 1 - tokens to tokens - 1, its row in DeBERTa's table of positions.
std::vector<std::int64_t> distance_rows(const nlohmann::json& config, std::int64_t tokens);

}  // namespace rcg::onnx
