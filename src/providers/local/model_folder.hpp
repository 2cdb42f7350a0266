#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "rcg/providers/local.hpp"

namespace rcg::providers {

struct HubModel {
  std::string_view name;
  std::string_view revision;
};

// Pinned, since the calibration and the published figures hold for these weights alone.
inline constexpr HubModel kDefaultEmbedder{"sentence-transformers/all-MiniLM-L6-v2",
                                           "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"};
inline constexpr HubModel kDefaultJudge{"MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
                                        "6f5cf0a2b59cabb106aca4c287eed12e357e90eb"};

inline constexpr const char* kConfigFile = "config.json";
inline constexpr const char* kTokeniserFile = "tokenizer.json";
// What sentence-transformers adds to an encoder.
inline constexpr const char* kModulesFile = "modules.json";
inline constexpr const char* kPoolingFile = "1_Pooling/config.json";
inline constexpr const char* kLengthFile = "sentence_bert_config.json";
// In order of preference.
inline constexpr const char* kWeightFiles[] = {"model.safetensors", "onnx/model.onnx", "model.onnx"};

// Where OWNER/NAME is kept once pulled. Throws Error if it is no such name.
std::filesystem::path pulled_folder(std::string_view name);
// Written last, so that a folder without it is an unfinished download.
void write_manifest(const PulledModel& model);

// The files of one model, in the layout that `transformers` saves.
class ModelFolder {
 public:
  // A pulled model's name, or a path that starts with `/`, `./` or `../`. Throws Error, saying how to get the model.
  explicit ModelFolder(std::string name);

  const std::string& name() const { return name_; }
  std::filesystem::path file(const char* relative) const { return path_ / relative; }
  std::filesystem::path weights() const;
  // Null if the file is missing.
  nlohmann::json json(const char* relative) const;
  // Changes with the content of any file that is read.
  std::string digest() const;

 private:
  std::string name_;
  std::filesystem::path path_;
};

}  // namespace rcg::providers
