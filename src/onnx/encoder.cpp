#include "rcg/onnx/encoder.hpp"

#include <onnxruntime_cxx_api.h>

#include <array>
#include <list>
#include <numeric>
#include <optional>

#include "onnx/tokeniser.hpp"
#include "onnx/transformer.hpp"

namespace rcg::onnx {
namespace {

nlohmann::json json_file(const std::string& path) { return nlohmann::json::parse(MappedFile(path).bytes()); }

Ort::Env quiet_environment() {
  // Errors arrive as exceptions.
  Ort::Env environment(ORT_LOGGING_LEVEL_FATAL, "rcg");
  environment.DisableTelemetryEvents();
  return environment;
}

class RuntimeEncoder : public Encoder {
 public:
  RuntimeEncoder(const ModelFiles& files, bool classifier)
      : config_(json_file(files.config)), tokeniser_(json_file(files.tokeniser)) {
    Ort::SessionOptions options;
    options.SetIntraOpNumThreads(1);
    if (files.weights.ends_with(".onnx")) {
      session_ = Ort::Session(environment_, files.weights.c_str(), options);
    } else {
      const std::string model = transformer_model(config_, weights_.emplace(files.weights), classifier);
      session_ = Ort::Session(environment_, model.data(), model.size(), options);
    }
    const Ort::AllocatorWithDefaultOptions allocator;
    for (std::size_t i = 0; i < session_.GetInputCount(); ++i) {
      inputs_.emplace_back(session_.GetInputNameAllocated(i, allocator).get());
    }
    output_ = session_.GetOutputNameAllocated(0, allocator).get();
  }

  Tokens tokenise(const std::vector<std::string>& texts, std::size_t most_tokens) const override {
    return tokeniser_.tokenise(texts, most_tokens);
  }

  Output run(const Tokens& tokens) const override {
    std::list<std::vector<std::int64_t>> rows;
    std::vector<const char*> names;
    std::vector<Ort::Value> values;
    for (const std::string& name : inputs_) {
      names.push_back(name.c_str());
      if (weights_ && name == kWordTable) {
        values.push_back(view_of(weights_->at(name)));
        continue;
      }
      const std::vector<std::int64_t>& row = rows.emplace_back(input_row(name, tokens));
      const std::string_view bytes(reinterpret_cast<const char*>(row.data()), row.size() * sizeof(std::int64_t));
      values.push_back(view_of({Element::int64, {1, std::ssize(row)}, bytes}));
    }
    const std::array outputs{output_.c_str()};
    const Ort::Value result =
        std::move(session_.Run({}, names.data(), values.data(), values.size(), outputs.data(), 1).front());
    const auto info = result.GetTensorTypeAndShapeInfo();
    if (info.GetElementType() != ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT || info.GetShape().empty() ||
        info.GetElementCount() == 0)
      throw Error("its first output is no tensor of 32-bit floats");
    const auto* start = result.GetTensorData<float>();
    return {{start, start + info.GetElementCount()}, static_cast<std::size_t>(info.GetShape().back())};
  }

 private:
  std::vector<std::int64_t> input_row(const std::string& name, const Tokens& tokens) const {
    if (name == "input_ids") return tokens.ids;
    if (name == "token_type_ids") return tokens.types;
    if (name == "distance_rows") return distance_rows(config_, std::ssize(tokens.ids));
    std::vector<std::int64_t> row(tokens.ids.size(), 1);
    if (name == "attention_mask") return row;
    if (name != "position_ids") throw Error("it has an input that rcg does not know: " + name);
    std::iota(row.begin(), row.end(), 0);
    return row;
  }

  Ort::Value view_of(const Tensor& tensor) const {
    // The runtime never writes to an input.
    return Ort::Value::CreateTensor(memory_, const_cast<char*>(tensor.bytes.data()), tensor.bytes.size(),
                                    tensor.shape.data(), tensor.shape.size(),
                                    static_cast<ONNXTensorElementDataType>(tensor.element));
  }

  nlohmann::json config_;
  Tokeniser tokeniser_;
  std::optional<Weights> weights_;
  Ort::Env environment_ = quiet_environment();
  Ort::MemoryInfo memory_ = Ort::MemoryInfo::CreateCpu(OrtDeviceAllocator, OrtMemTypeDefault);
  mutable Ort::Session session_{nullptr};  // `Run` is thread-safe, though not const
  std::vector<std::string> inputs_;
  std::string output_;
};

}  // namespace
}  // namespace rcg::onnx

__attribute__((visibility("default"))) rcg::onnx::Encoder* rcg_open_encoder_1(const rcg::onnx::ModelFiles& files,
                                                                              bool classifier) {
  return new rcg::onnx::RuntimeEncoder(files, classifier);
}
