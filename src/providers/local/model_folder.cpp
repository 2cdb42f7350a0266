#include "providers/local/model_folder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "rcg/onnx/architectures.hpp"
#include "rcg/process/user_folders.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/hash.hpp"
#include "rcg/support/mapped_file.hpp"
#include "rcg/support/text.hpp"

namespace rcg::providers {
namespace {

namespace fs = std::filesystem;

constexpr const char* kManifestFile = "rcg-model.json";

fs::path models_home() {
  if (const auto chosen = env_value("RCG_MODELS")) return fs::absolute(*chosen);
  if (const auto cache = user_cache_folder()) return *cache / "rcg" / "models";
  throw Error("there is nowhere to keep models: set RCG_MODELS to a folder");
}

// A bare OWNER/NAME is never a path, or a repository could supply the model by holding a folder of that name.
bool is_model_path(std::string_view name) {
  return name == "." || name.starts_with('/') || name.starts_with("./") || name.starts_with("../");
}

std::optional<PulledModel> read_manifest(const fs::path& folder) {
  std::ifstream file(folder / kManifestFile);
  const auto manifest = nlohmann::json::parse(file, nullptr, false);
  try {
    return PulledModel{manifest.at("name"), manifest.at("revision"), folder, manifest.at("bytes")};
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  }
}

}  // namespace

std::vector<std::string> default_local_models() {
  return {std::string(kDefaultEmbedder.name), std::string(kDefaultJudge.name)};
}

fs::path pulled_folder(std::string_view name) {
  const auto is_plain = [](std::string_view part) {
    return !part.empty() && is_alnum(part.front()) &&
           std::ranges::all_of(part, [](char c) { return is_alnum(c) || c == '-' || c == '_' || c == '.'; });
  };
  const auto parts = split(name, '/');
  if (parts.size() != 2 || !std::ranges::all_of(parts, is_plain)) {
    throw Error(
        fmt::format("'{}' is not a model's name, which is OWNER/NAME as on huggingface.co.\n"
                    "A folder needs no pull; name it as local:./FOLDER or local:/FOLDER",
                    name));
  }
  // The hub ignores letter case.
  return models_home() / ascii_lower(name);
}

void write_manifest(const PulledModel& model) {
  const nlohmann::json manifest{
      {"schema", 1}, {"name", model.name}, {"revision", model.revision}, {"bytes", model.bytes}};
  std::ofstream file(model.folder / kManifestFile);
  file << manifest.dump(2) << '\n' << std::flush;
  if (!file) throw Error("cannot write " + (model.folder / kManifestFile).string());
}

std::vector<PulledModel> pulled_models() {
  std::vector<PulledModel> models;
  std::error_code missing;
  for (const auto& owner : fs::directory_iterator(models_home(), missing)) {
    for (const auto& folder : fs::directory_iterator(owner, missing)) {
      if (auto model = read_manifest(folder)) models.push_back(std::move(*model));
    }
  }
  std::ranges::sort(models, {}, &PulledModel::name);
  return models;
}

ModelFolder::ModelFolder(std::string name) : name_(std::move(name)) {
  if (is_model_path(name_)) {
    path_ = name_;
    if (!fs::is_directory(path_)) throw Error(fmt::format("the model {} is not a folder", name_));
  } else {
    path_ = pulled_folder(name_);
    if (!read_manifest(path_)) {
      throw Error(fmt::format("the model {} has not been downloaded; run `rcg models pull{}`{}", name_,
                              contains(default_local_models(), name_) ? "" : " " + name_,
                              fs::is_directory(name_) ? ".\nFor the folder of that name, write local:./" + name_ : ""));
    }
  }
  for (const fs::path& needed : {file(kConfigFile), file(kTokeniserFile), weights()}) {
    if (!fs::is_regular_file(needed)) throw Error(fmt::format("the model {} lacks {}", name_, needed.string()));
  }
}

fs::path ModelFolder::weights() const {
  const bool needs_export = !onnx::is_built_in(json(kConfigFile));
  fs::path found = file(kWeightFiles[0]);
  for (const char* candidate : kWeightFiles) {
    if (!fs::exists(file(candidate))) continue;
    found = file(candidate);
    if (!needs_export || found.extension() == ".onnx") break;
  }
  return found;
}

nlohmann::json ModelFolder::json(const char* relative) const {
  if (!fs::exists(file(relative))) return nullptr;
  auto value = nlohmann::json::parse(MappedFile(file(relative)).bytes(), nullptr, false);
  if (!value.is_structured()) throw Error(fmt::format("{} is not valid JSON", file(relative).string()));
  return value;
}

std::string ModelFolder::digest() const {
  std::string digests;
  for (const fs::path& path :
       {weights(), file(kConfigFile), file(kTokeniserFile), file(kPoolingFile), file(kLengthFile)}) {
    if (fs::exists(path)) digests += content_hash(MappedFile(path).bytes());
  }
  return content_hash(digests);
}

}  // namespace rcg::providers
