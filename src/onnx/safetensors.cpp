#include "onnx/safetensors.hpp"

#include <cstring>
#include <nlohmann/json.hpp>

namespace rcg::onnx {

Weights::Weights(const std::string& path) : file_(path) {
  const auto damaged = [] { return Error("model.safetensors is cut short, or is no such file (a Git LFS pointer?)"); };
  std::string_view bytes = file_.bytes();
  std::uint64_t header_size = 0;
  if (bytes.size() < sizeof header_size) throw damaged();
  std::memcpy(&header_size, bytes.data(), sizeof header_size);
  bytes.remove_prefix(sizeof header_size);
  if (header_size > bytes.size()) throw damaged();
  const auto header = nlohmann::json::parse(bytes.substr(0, header_size));
  bytes.remove_prefix(header_size);

  const std::map<std::string, Element> elements{
      {"F32", Element::float32}, {"F16", Element::float16}, {"BF16", Element::bfloat16}};
  for (const auto& [name, entry] : header.items()) {
    const auto element = elements.find(entry.value("dtype", ""));
    if (element == elements.end()) continue;
    const auto shape = entry.at("shape").get<std::vector<std::int64_t>>();
    const auto [begin, end] = entry.at("data_offsets").get<std::pair<std::size_t, std::size_t>>();
    const std::size_t element_size = element->second == Element::float32 ? 4 : 2;
    std::size_t size = element_size;
    for (const std::int64_t length : shape) size *= static_cast<std::size_t>(length);
    if (begin > end || end > bytes.size() || end - begin != size) throw damaged();
    const bool is_prefixed = name.starts_with("bert.") || name.starts_with("deberta.");
    tensors_[name.substr(is_prefixed ? name.find('.') + 1 : 0)] = {element->second, shape, bytes.substr(begin, size)};
  }
}

const Tensor& Weights::at(const std::string& name) const {
  const auto found = tensors_.find(name);
  if (found == tensors_.end()) throw Error("model.safetensors has no floating-point tensor " + name);
  return found->second;
}

}  // namespace rcg::onnx
