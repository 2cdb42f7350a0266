#include "providers/local/runtime.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include "rcg/process/platform.hpp"
#include "rcg/process/process.hpp"
#include "rcg/support/error.hpp"

namespace rcg::providers {
namespace {

namespace fs = std::filesystem;

constexpr const char* kLibraryName = "rcg-onnx.so";
constexpr const char* kRemedy =
    "Run scripts/setup-semantic.sh in rcg's source folder, which installs ONNX Runtime and builds that library.\n"
    "Or use served models, as in --embedder ollama:MODEL --judge ollama:MODEL";

// Beside the program in a build folder, and under lib once installed.
fs::path runtime_library() {
  if (const auto chosen = env_value("RCG_ONNX_LIBRARY")) return fs::absolute(*chosen);
  const fs::path folder = running_program().parent_path();
  return fs::exists(folder / kLibraryName) ? folder / kLibraryName
                                           : folder.parent_path() / "lib" / "rcg" / kLibraryName;
}

// The library is never unloaded.
decltype(&rcg_open_encoder_1) load_runtime() {
#ifdef RCG_PORTABLE
  // The library's interface passes C++ objects, and a portable rcg has its own standard library.
  throw Error(fmt::format("local models need an rcg that was built from source.\n{}", kRemedy));
#endif
  const fs::path library = runtime_library();
  if (!fs::exists(library)) {
    throw Error(fmt::format("local models need ONNX Runtime, and {} is not installed.\n{}", library.string(), kRemedy));
  }
  void* handle = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* entry = handle != nullptr ? dlsym(handle, onnx::kOpenEncoder) : nullptr;
  // NOLINTNEXTLINE(concurrency-mt-unsafe): glibc keeps the message for each thread
  if (entry == nullptr) throw Error(fmt::format("cannot load {}: {}\n{}", kLibraryName, dlerror(), kRemedy));
  return reinterpret_cast<decltype(&rcg_open_encoder_1)>(entry);
}

}  // namespace

std::string local_runtime_problem() {
  try {
    load_runtime();
    return "";
  } catch (const Error& error) {
    return error.what();
  }
}

Network::Network(const std::string& model, bool classifier)
    : open_(load_runtime()), folder_(model), classifier_(classifier) {}

template <class Work>
auto Network::with_encoder(const Work& work) {
  try {
    if (const std::lock_guard lock(opening_); !encoder_) {
      encoder_.reset(open_({folder_.file(kConfigFile), folder_.file(kTokeniserFile), folder_.weights()}, classifier_));
    }
    return work(*encoder_);
  } catch (const std::exception& error) {
    throw Error(fmt::format("cannot run the model {}: {}", folder_.name(), error.what()));
  }
}

onnx::Tokens Network::tokenise(const std::vector<std::string>& texts, std::size_t most_tokens) {
  return with_encoder([&](const onnx::Encoder& encoder) { return encoder.tokenise(texts, most_tokens); });
}

onnx::Output Network::run(const onnx::Tokens& tokens) {
  return with_encoder([&](const onnx::Encoder& encoder) { return encoder.run(tokens); });
}

}  // namespace rcg::providers
